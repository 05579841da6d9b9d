#include "voxel/match.hpp"

#include <set>
#include <type_traits>
#include <utility>

#include "engine/error_json.hpp"
#include "voxel/shared/building.hpp"

namespace parlor::voxel {

namespace {

using namespace std::chrono_literals;

/// Past this many waiting edits, a player's next are refused; past ten times that, no honest page is sending
/// them.
constexpr std::size_t max_pending_edits = 200;
/// Added to the reach, since a target's centre is further away than the face that was touched.
constexpr double reach_slack = 2;
/// An edit of more blocks than this takes a step to itself.
constexpr std::size_t bulk = 4096;
/// The limit while saves are failing. The host reserves enough disk space to save this many.
constexpr std::size_t max_unsaved_chunks = 256;

bool places_or_pastes(const Edit& edit) {
  if (const auto* touch = std::get_if<BlockAction>(&edit)) return touch->verb == BlockAction::Verb::place;
  const auto* boxed = std::get_if<BoxEdit>(&edit);
  return boxed != nullptr && boxed->verb == BoxEdit::Verb::paste;
}

StoreOpener new_memory_world(std::uint64_t seed, const Blocks& blocks) {
  const Landscape landscape{.seed = static_cast<std::uint32_t>(seed)};
  return [landscape, &blocks] { return make_memory_store(new_world({}, landscape, blocks)); };
}

}  // namespace

VoxelMatch::VoxelMatch(const Rules& rules, const Blocks& blocks, const MatchSetup& setup, Services& services,
                       StoreOpener open)
    : SeatedMatch(seating_for(rules), {StandInPolicy::When::never}),
      rules_(rules),
      owner_(setup.maker),
      world_(blocks, services,
             setup.world_file != nullptr ? static_cast<JobQueue&>(*setup.world_file) : services,
             open ? std::move(open) : new_memory_world(setup.seed, blocks), [this] { on_world_loaded(); }),
      summaries_(world_, services) {
  hash_.add(setup.seed);
}

/// Seat numbers are not reused, so a permit for a guest who has just left cannot reach a newcomer. They run
/// past the number of seats, so `is_player` does not apply, and they skip the watchers' numbers.
std::optional<Seat> VoxelMatch::choose_seat(const Entrant& /*entrant*/) {
  if (std::ssize(players_) >= rules_.max_players) return std::nullopt;
  const Seating seating = seating_for(rules_);
  const auto is_for_watchers = [&](int seat) {
    return seat >= seating.seats && seat < seating.seats + seating.watchers;
  };
  while (is_taken(Seat{next_seat_}) || is_for_watchers(next_seat_)) ++next_seat_;
  return Seat{next_seat_++};
}

void VoxelMatch::on_join(Seat seat, const Entrant& entrant) {
  const Person person{
      .seat = std::to_underlying(seat), .name = entrant.name, .owns = owner_ && entrant.person == owner_};
  spawn(players_.emplace(seat, Player{.person = person, .editor = Editor(rules_), .id = entrant.person})
            .first->second);
}

/// A guest spawns where the owner is, or was last.
void VoxelMatch::spawn(Player& player) {
  if (!world_.is_open() || std::exchange(player.spawned, true)) return;
  const WorldInfo& info = world_.info();
  const auto permit = player.id ? permits_.find(*player.id) : permits_.end();
  player.person.stance = info.stance;
  player.person.builds =
      player.person.owns || (permit != permits_.end() ? permit->second : info.guests_build);
  player.player_data = info.player_data;
}

void VoxelMatch::on_disconnect(Seat seat) {
  if (!is_playing(seat)) return;
  for (PendingEdit& next : players_.at(seat).pending) next.needs_ack = false;
}

bool VoxelMatch::input(Seat seat, Bytes message) {
  const auto request = decode_request(message, world_.blocks());
  if (!request) return false;
  if (!is_playing(seat)) {
    if (ClientState* client = client_at(seat)) handle_watcher(*client, *request);
    return true;
  }
  Player& player = players_.at(seat);
  if (player.pending.size() >= 10 * max_pending_edits) return false;
  if (player.spawned && client_at(seat) != nullptr)
    std::visit([&](const auto& one) { handle(player, one); }, *request);
  return true;
}

void VoxelMatch::set_view(ClientState& client, const PlayerPosition& position) const {
  client.set_view(chunk_of(position.stance.feet.block()).column(),
                  std::min(position.view_distance, rules_.view_distance));
}

/// A watcher only chooses which chunks they are sent. An edit is answered, as every edit is.
void VoxelMatch::handle_watcher(ClientState& client, const Request& request) const {
  const auto handle_one = [&]<class Kind>(const Kind& one) {
    if constexpr (std::is_same_v<Kind, PlayerPosition>) set_view(client, one);
    if constexpr (std::is_constructible_v<Edit, Kind>) client.acknowledge_edit(Refusal::visitor);
  };
  std::visit(handle_one, request);
}

void VoxelMatch::handle(Player& player, const PlayerPosition& position) {
  player.person.stance = position.stance;
  if (player.person.owns) world_.info().stance = position.stance;
  set_view(*client_at(Seat{player.person.seat}), position);
}

void VoxelMatch::handle(Player& player, const PlayerData& player_data) {
  player.player_data = player_data;
  if (player.person.owns) world_.info().player_data = player_data;
}

void VoxelMatch::handle(Player& player, const Clock& clock) {
  if (player.person.builds) world_.info().clock = clock;
}

void VoxelMatch::handle(Player& player, const BuildPermission& permit) {
  if (!player.person.owns) return;
  if (!permit.seat) {
    world_.info().guests_build = permit.builds;
    permits_.clear();
  }
  for (auto& [seat, guest] : players_) {
    if (guest.person.owns || (permit.seat && Seat{*permit.seat} != seat)) continue;
    guest.person.builds = permit.builds;
    if (permit.seat && guest.id) permits_[*guest.id] = permit.builds;
  }
}

void VoxelMatch::handle(Player& player, const Edit& edit) {
  const auto* touch = std::get_if<BlockAction>(&edit);
  const Point eye = player.person.stance.feet + Point{0, rules_.eye_height, 0};
  Refusal refusal = Refusal::none;
  if (touch != nullptr && length(floor_of(touch->target) - eye) > rules_.reach + reach_slack)
    refusal = Refusal::too_far;
  if (player.pending.size() >= max_pending_edits) refusal = Refusal::too_fast;
  if (!player.person.builds && (touch == nullptr || touch->verb != BlockAction::Verb::use))
    refusal = Refusal::visitor;
  player.pending.push_back({edit, refusal});
  apply_pending_edits(player);
}

void VoxelMatch::apply_pending_edits(Player& player) {
  for (; !player.pending.empty(); player.pending.pop_front()) {
    const PendingEdit& next = player.pending.front();
    const auto result = next.refusal != Refusal::none ? next.refusal : try_edit(player, next.edit);
    if (!result) return;
    if (next.needs_ack) client_at(Seat{player.person.seat})->acknowledge_edit(*result);
  }
}

/// Nothing if it has to wait.
std::optional<Refusal> VoxelMatch::try_edit(Player& player, const Edit& edit) {
  if (const Refusal refusal = player.editor.check(edit); refusal != Refusal::none) return refusal;
  const bool is_touch = std::holds_alternative<BlockAction>(edit);
  if (!is_touch && last_bulk_step_ == step_) return std::nullopt;
  bool ready = true;
  std::size_t edited = world_.edited_chunks();
  for (const ChunkPos at : player.editor.chunks_needed(edit)) {
    const World::LoadState state = world_.require(at);
    if (state == World::LoadState::damaged) return Refusal::damaged;
    ready = ready && state == World::LoadState::loaded;
    edited += world_.is_edited(at) ? 0 : 1;
  }
  if (edited > WorldStore::max_chunks) return Refusal::world_full;
  if (!ready) return std::nullopt;
  const std::vector<Change> changes = player.editor.plan_for(edit, world_);
  if (const Refusal refusal = check_space(edit, changes); refusal != Refusal::none) {
    // Planning a box edit is as much work as making it.
    if (!is_touch) last_bulk_step_ = step_;
    return refusal;
  }

  const Refusal answer = player.editor.meets_others_work(edit) ? Refusal::changed_since : Refusal::none;
  apply(player, edit, changes);
  return answer;
}

void VoxelMatch::apply(Player& player, const Edit& edit, std::span<const Change> changes) {
  if (const auto record = player.editor.apply(edit, changes, EditId{++edits_made_}, world_)) {
    for (auto& [seat, other] : players_) {
      if (&other != &player) other.editor.history.note_edit_by_other(*record, world_.blocks());
    }
  }
  if (changes.size() > bulk || std::holds_alternative<BoxEdit>(edit)) last_bulk_step_ = step_;
  for_each_client([&](Seat /*seat*/, ClientState& client) { client.add_changes(changes); });
  for (const auto& [at, block] : changes) hash_.add(at.x, at.y, at.z, block);
  if (changes.empty()) return;
  const auto* action = std::get_if<BlockAction>(&edit);
  if (action == nullptr || action->verb != BlockAction::Verb::use) player.person.last_edit = edits_made_;
  if (action != nullptr) {
    player.placed += action->verb == BlockAction::Verb::place ? 1 : 0;
    player.removed += action->verb == BlockAction::Verb::remove ? 1 : 0;
  }
}

Refusal VoxelMatch::check_space(const Edit& edit, std::span<const Change> changes) const {
  if (may_grow_ && !cannot_save()) return Refusal::none;
  if (!may_grow_ && places_or_pastes(edit)) return Refusal::out_of_space;
  std::set<ChunkPos> chunks;
  for (const Change& change : changes) chunks.insert(chunk_of(change.at));
  std::size_t newly_unsaved = 0;
  for (const ChunkPos at : chunks) {
    if (!may_grow_ && !world_.is_edited(at)) return Refusal::out_of_space;
    newly_unsaved += world_.is_unsaved(at) ? 0 : 1;
  }
  const bool over_limit = newly_unsaved > 0 && world_.unsaved_chunks() + newly_unsaved > max_unsaved_chunks;
  return cannot_save() && over_limit ? Refusal::cannot_save : Refusal::none;
}

void VoxelMatch::on_world_loaded() {
  for (auto& entry : players_) {
    spawn(entry.second);
    apply_pending_edits(entry.second);
  }
}

void VoxelMatch::on_step() {
  ++step_;
  for (auto& entry : players_) apply_pending_edits(entry.second);
  // Update the clock once a second, since each change is sent. Clients move the sun in between.
  Clock& clock = world_.info().clock;
  if (clock.running && step_ % steps_a_second == 0 && is_in_use()) {
    clock_remainder_ += Clock::seconds_a_day / rules_.day_seconds;
    clock.second = (clock.second + floor_to_int(clock_remainder_)) % Clock::seconds_a_day;
    clock_remainder_ -= static_cast<float>(floor_to_int(clock_remainder_));
  }
  world_.update();
  summaries_.update();
}

bool VoxelMatch::is_in_use() const {
  const auto has_edits = [](const auto& entry) { return !entry.second.pending.empty(); };
  return any_player_connected() || std::ranges::any_of(players_, has_edits) || has_unsaved_work();
}

std::optional<Duration> VoxelMatch::next_step() const {
  // It steps for a lone watcher too, so that the chunks that were loaded for them are evicted.
  const auto is_connected = [](const Participant& one) { return one.client.has_value(); };
  const bool busy = is_in_use() || std::ranges::any_of(participants(), is_connected);
  if (!world_.is_open() || !busy) return std::nullopt;
  return Duration(1s) / steps_a_second;
}

Status VoxelMatch::status_for(Seat seat) const {
  Status status{
      .clock = world_.info().clock, .guests_build = world_.info().guests_build, .saving = world_.saving()};
  // Time stands still for a lone watcher, so their page must not move the sun.
  status.clock.running = status.clock.running && is_in_use();
  if (is_playing(seat)) {
    const History& history = players_.at(seat).editor.history;
    status.can_undo = history.next({.redo = false}) != nullptr;
    status.can_redo = history.next({.redo = true}) != nullptr;
  }
  for (const Participant& other : participants()) {
    if (!other.client || !is_playing(other.seat)) continue;
    status.people.push_back(players_.at(other.seat).person);
    if (other.seat == seat) status.people.back().stance = {};
  }
  return status;
}

bool VoxelMatch::write_match_info(Seat seat, ClientState& /*client*/, Buffer& out) {
  if (world_.load_error()) {
    encode(Update(LoadError{error_json_text(*world_.load_error())}), out);
    return true;
  }
  if (!world_.is_open()) return false;
  MatchInfo info{.blocks = world_.blocks(),
                 .rules = rules_,
                 .landscape = world_.info().landscape,
                 .stance = world_.info().stance,
                 .seat = std::to_underlying(seat),
                 .watching = !is_playing(seat)};
  if (!info.watching) {
    info.stance = players_.at(seat).person.stance;
    info.player_data = players_.at(seat).player_data;
  }
  encode(Update(std::move(info)), out);
  return true;
}

std::optional<Update> VoxelMatch::next_update(Seat seat, ClientState& client) {
  if (world_.load_error()) return std::nullopt;
  // The clipboard goes before the answer to the copy, so that a page with no edits waiting has the latest.
  if (is_playing(seat)) {
    const Editor& editor = players_.at(seat).editor;
    if (std::exchange(client.copies, editor.copies()) != editor.copies()) return editor.clipboard();
  }
  if (auto changes = client.changes(world_)) return std::move(*changes);
  if (Status status = status_for(seat); status != client.status)
    return client.status.emplace(std::move(status));
  if (auto chunk_update = client.chunk_update(world_)) return std::move(*chunk_update);
  if (auto builds = client.summaries.next(summaries_)) return std::move(*builds);
  return std::nullopt;
}

bool VoxelMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  const auto update = next_update(seat, client);
  if (update) encode(*update, out);
  return update.has_value();
}

Standing VoxelMatch::standing(Seat seat) const {
  if (!is_playing(seat)) return {};
  const Player& player = players_.at(seat);
  return {.tallies = {{"placed", player.placed}, {"removed", player.removed}}};
}

}  // namespace parlor::voxel
