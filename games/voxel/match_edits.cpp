// How the host checks and makes an edit. It works out the result itself, and then asks whether the player may
// change each block of it, and whether there is space.

#include <utility>

#include "voxel/match.hpp"

namespace parlor::voxel {

namespace {

/// Past this many waiting edits, a player's next are refused.
constexpr std::size_t max_pending_edits = 200;
/// Added to the reach, since a target's centre is further away than the face that was touched.
constexpr double reach_slack = 2;
/// An edit of more blocks than this takes a step to itself.
constexpr std::size_t bulk = 4096;
/// The limit while saves are failing. The host reserves enough disk space to save this many.
constexpr std::size_t max_unsaved_chunks = 256;

bool is_action(const Edit& edit, BlockAction::Verb verb) {
  const auto* action = std::get_if<BlockAction>(&edit);
  return action != nullptr && action->verb == verb;
}

bool only_adds_blocks(const Edit& edit) {
  const auto* boxed = std::get_if<BoxEdit>(&edit);
  return is_action(edit, BlockAction::Verb::place) ||
         (boxed != nullptr && (boxed->verb == BoxEdit::Verb::paste || boxed->verb == BoxEdit::Verb::stack));
}

}  // namespace

void VoxelMatch::handle(Player& player, const Edit& edit) {
  const auto* touch = std::get_if<BlockAction>(&edit);
  const Point eye = player.stance.feet + Point{0, rules_.eye_height, 0};
  Refusal refusal = Refusal::none;
  if (touch != nullptr && length(floor_of(touch->target) - eye) > rules_.reach + reach_slack)
    refusal = Refusal::too_far;
  if (player.pending.size() >= max_pending_edits) refusal = Refusal::too_fast;
  if (!may_build(player) && !is_action(edit, BlockAction::Verb::use)) refusal = Refusal::visitor;
  player.pending.push_back({edit, refusal});
  apply_pending_edits(player);
}

void VoxelMatch::apply_pending_edits(Player& player) {
  for (; !player.pending.empty(); player.pending.pop_front()) {
    const PendingEdit& next = player.pending.front();
    const auto result = next.refusal != Refusal::none ? next.refusal : try_edit(player, next.edit);
    if (!result) return;
    if (next.needs_ack) client_at(player.seat)->acknowledge_edit(*result);
  }
}

/// Nothing while they are loading.
std::optional<Refusal> VoxelMatch::load_chunks(std::span<const ChunkPos> chunks) {
  bool ready = true;
  for (const ChunkPos at : chunks) {
    const World::LoadState state = world_.require(at);
    if (state == World::LoadState::damaged) return Refusal::damaged;
    ready = ready && state == World::LoadState::loaded;
  }
  return ready ? std::optional(Refusal::none) : std::nullopt;
}

/// Nothing if it has to wait.
std::optional<Refusal> VoxelMatch::try_edit(Player& player, const Edit& edit) {
  if (const Refusal refusal = player.editor.check(edit); refusal != Refusal::none) return refusal;
  const bool is_touch = std::holds_alternative<BlockAction>(edit);
  if (!is_touch && last_bulk_step_ == step_) return std::nullopt;
  const std::vector<ChunkPos> chunks = player.editor.chunks_needed(edit);
  const auto unedited = std::ranges::count_if(chunks, [this](ChunkPos at) { return !world_.is_edited(at); });
  if (world_.edited_chunks() + unedited > WorldStore::max_chunks) return Refusal::world_full;
  if (const auto loaded = load_chunks(chunks); loaded != Refusal::none) return loaded;
  if (const auto* sign = std::get_if<WriteSign>(&edit)) return write_sign(player, *sign);

  std::vector<Change> changes = player.editor.plan_for(edit, world_);
  // Planning a box edit is as much work as making it.
  if (changes.size() > bulk || std::holds_alternative<BoxEdit>(edit)) last_bulk_step_ = step_;
  const Refusal rights = check_rights(player, edit, changes);
  if (rights != Refusal::none && !std::holds_alternative<UndoRedo>(edit)) return rights;
  if (const Refusal refusal = check_space(edit, changes); refusal != Refusal::none) return refusal;
  const Refusal answer = player.editor.meets_others_work(edit) ? Refusal::changed_since : rights;
  apply(player, edit, changes);
  return answer;
}

Refusal VoxelMatch::check_place(const Player& player, BlockPos at) const {
  if (world_.is_scratch(chunk_of(at))) {
    const auto own = battle_plot_of(player);
    return own && own->contains(at) ? Refusal::none : Refusal::outside_own_plot;
  }
  if (battle_plot_of(player) && is_in_arena(at)) return Refusal::outside_own_plot;
  return role_of(player) == WorldRole::visitor ? Refusal::visitor : Refusal::none;
}

Refusal VoxelMatch::check_rights(const Player& player, const Edit& edit, std::vector<Change>& changes) const {
  if (is_action(edit, BlockAction::Verb::use) || changes.empty()) return Refusal::none;
  if (player.editor.is_rollback(edit) && role_of(player) >= WorldRole::moderator) return Refusal::none;
  if (std::holds_alternative<ApplyRollback>(edit)) return Refusal::not_allowed;
  // A battle's builds are made on the spot.
  if (const auto source = player.editor.source_of(edit); source && is_in_arena(changes.back().at)) {
    const auto own = battle_plot_of(player);
    if (own && !own->overlaps(*source)) return Refusal::outside_own_plot;
  }
  BlockBox bounds{changes[0].at, changes[0].at};
  for (const Change& change : changes)
    bounds = {BlockBox::between(bounds.min, change.at).min, BlockBox::between(bounds.max, change.at).max};
  std::vector<BlockBox> closed;
  for (const auto& [id, plot] : community().plots) {
    if (plot.area.overlaps(bounds) && !plot.admits(player.id)) closed.push_back(plot.area);
  }
  if (closed.empty() && role_of(player) != WorldRole::visitor &&
      !(arena_ && arena_->surroundings().overlaps(bounds)))
    return Refusal::none;

  Refusal first = Refusal::none;
  std::erase_if(changes, [&, read = world_.reader()](const Change& change) {
    if (!is_other_build(read(change.at), change.block, world_.blocks())) return false;
    const auto holds = [&](const BlockBox& area) { return area.contains(change.at); };
    const bool is_closed = !world_.is_scratch(chunk_of(change.at)) && std::ranges::any_of(closed, holds);
    const Refusal refusal = is_closed ? Refusal::in_plot : check_place(player, change.at);
    if (first == Refusal::none) first = refusal;
    return refusal != Refusal::none;
  });
  return first;
}

Refusal VoxelMatch::write_sign(const Player& player, const WriteSign& request) {
  const BlockId block = world_.at(request.at);
  if (!world_.blocks()[block].writable) return Refusal::changed_since;
  if (const Refusal refusal = check_place(player, request.at); refusal != Refusal::none) return refusal;
  if (const Plot* plot = community().plot_at(request.at); plot != nullptr && !plot->admits(player.id))
    return Refusal::in_plot;
  // The history has no text, so a sign is rewritten only by its writer or a moderator.
  const auto is_anothers = [&](const auto& sign) {
    return sign.second.at == request.at && sign.second.by != player.id;
  };
  if (role_of(player) < WorldRole::moderator && std::ranges::any_of(community().signs, is_anothers))
    return Refusal::not_allowed;
  if (!may_grow_) return Refusal::out_of_space;
  ++signs_revision_;
  return community().write_sign({request.at, request.text, player.id, block});
}

void VoxelMatch::apply(Player& player, const Edit& edit, std::span<const Change> changes) {
  std::vector<Sign> signs = player.editor.signs_carried_by(edit, community());
  const auto record = player.editor.apply(edit, changes, EditId{++edits_made_}, world_);
  if (!record) return;
  for (auto& [seat, other] : players_) {
    if (&other != &player) other.editor.history.note_edit_by_other(*record, world_.blocks());
  }
  world_.log(player.id, record->deltas);
  water_.disturb(changes);
  publish(changes);

  // A sign that is put up by hand is blank.
  if (is_action(edit, BlockAction::Verb::place) && world_.blocks()[changes[0].block].writable)
    signs.push_back({.at = changes[0].at});
  for (Sign& sign : signs) {
    sign.block = world_.at(sign.at);
    if (world_.blocks()[sign.block].writable) community().write_sign(sign);
  }
  if (community().update_signs(changes, world_.blocks()) || !signs.empty()) ++signs_revision_;

  if (!is_action(edit, BlockAction::Verb::use)) player.last_edit = edits_made_;
  player.placed += is_action(edit, BlockAction::Verb::place) ? 1 : 0;
  player.removed += is_action(edit, BlockAction::Verb::remove) ? 1 : 0;
}

void VoxelMatch::publish(std::span<const Change> changes) {
  for_each_client([&](Seat /*seat*/, ClientState& client) { client.add_changes(changes); });
  for (const auto& [at, block] : changes) hash_.add(at.x, at.y, at.z, block);
}

Refusal VoxelMatch::check_space(const Edit& edit, std::span<const Change> changes) const {
  if (may_grow_ && !cannot_save()) return Refusal::none;
  std::set<ChunkPos> chunks;
  for (const Change& change : changes) chunks.insert(chunk_of(change.at));
  if (std::erase_if(chunks, [this](ChunkPos at) { return world_.is_scratch(at); }) > 0 && chunks.empty())
    return Refusal::none;
  if (!may_grow_ && only_adds_blocks(edit)) return Refusal::out_of_space;
  std::size_t newly_unsaved = 0;
  for (const ChunkPos at : chunks) {
    if (!may_grow_ && !world_.is_edited(at)) return Refusal::out_of_space;
    newly_unsaved += world_.is_unsaved(at) ? 0 : 1;
  }
  const bool over_limit = newly_unsaved > 0 && world_.unsaved_chunks() + newly_unsaved > max_unsaved_chunks;
  return cannot_save() && over_limit ? Refusal::cannot_save : Refusal::none;
}

}  // namespace parlor::voxel
