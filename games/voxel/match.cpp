#include "voxel/match.hpp"

#include <utility>

#include "voxel/shared/building.hpp"

namespace parlor::voxel {

namespace {

using namespace std::chrono_literals;

/// Past this many waiting edits, a player's next are refused; past ten times that, no honest page is sending
/// them.
constexpr std::size_t most_waiting = 200;
/// A target's centre is further off than the side that was touched.
constexpr double reach_slack = 2;
/// An edit of more blocks than this takes a step to itself.
constexpr std::size_t bulk = 4096;
/// While saves fail. The host keeps back enough of its disk to save this many.
constexpr std::size_t most_unsaved = 256;

bool places_or_pastes(const Edit& edit) {
  if (const auto* touch = std::get_if<Touch>(&edit)) return touch->verb == Touch::Verb::place;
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
    : rules_(rules),
      owner_(setup.maker),
      world_(blocks, services,
             setup.world_file != nullptr ? static_cast<JobQueue&>(*setup.world_file) : services,
             open ? std::move(open) : new_memory_world(setup.seed, blocks), [this] { on_world_loaded(); }) {
  hash_.add(setup.seed);
}

std::optional<Seat> VoxelMatch::join(const Entrant& entrant) {
  if (entrant.role != Role::player || std::ssize(players_) >= rules_.max_players) return std::nullopt;
  while (players_.contains(Seat{next_seat_})) ++next_seat_;
  const Seat seat{next_seat_++};
  const Person person{
      .seat = std::to_underlying(seat), .name = entrant.name, .owns = owner_ && entrant.person == owner_};
  arrive(
      players_.emplace(seat, Player{.person = person, .workbench = Workbench(rules_), .id = entrant.person})
          .first->second);
  return seat;
}

/// A guest arrives where the owner is, or was last.
void VoxelMatch::arrive(Player& player) {
  if (!world_.is_open() || std::exchange(player.arrived, true)) return;
  const WorldInfo& info = world_.info();
  const auto permit = player.id ? permits_.find(*player.id) : permits_.end();
  player.person.stance = info.stance;
  player.person.builds =
      player.person.owns || (permit != permits_.end() ? permit->second : info.guests_build);
  player.belongings = info.belongings;
}

void VoxelMatch::connect(Seat seat) {
  disconnect(seat);
  players_.at(seat).screen.emplace();
}

void VoxelMatch::disconnect(Seat seat) {
  Player& player = players_.at(seat);
  player.screen.reset();
  for (Asked& asked : player.asked) asked.awaited = false;
}

bool VoxelMatch::input(Seat seat, Bytes message) {
  const auto request = decode_request(message, world_.blocks());
  Player& player = players_.at(seat);
  if (!request || player.asked.size() >= 10 * most_waiting) return false;
  if (player.arrived && player.screen) std::visit([&](const auto& one) { hear(player, one); }, *request);
  return true;
}

void VoxelMatch::hear(Player& player, const PlayerPosition& player_position) {
  player.person.stance = player_position.stance;
  if (player.person.owns) world_.info().stance = player_position.stance;
  player.screen->look_from(chunk_of(player_position.stance.feet.block()).column(),
                           std::min(player_position.view_distance, rules_.view_distance));
}

void VoxelMatch::hear(Player& player, const Belongings& belongings) {
  player.belongings = belongings;
  if (player.person.owns) world_.info().belongings = belongings;
}

void VoxelMatch::hear(Player& player, const Clock& clock) {
  if (player.person.builds) world_.info().clock = clock;
}

void VoxelMatch::hear(Player& player, const Permit& permit) {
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

void VoxelMatch::hear(Player& player, const Edit& edit) {
  const auto* touch = std::get_if<Touch>(&edit);
  const Point eye = player.person.stance.feet + Point{0, rules_.eye_height, 0};
  Refusal refusal = Refusal::none;
  if (touch != nullptr && length(floor_of(touch->target) - eye) > rules_.reach + reach_slack)
    refusal = Refusal::too_far;
  if (player.asked.size() >= most_waiting) refusal = Refusal::too_fast;
  if (!player.person.builds && (touch == nullptr || touch->verb != Touch::Verb::use))
    refusal = Refusal::visitor;
  player.asked.push_back({edit, refusal});
  work_for(player);
}

void VoxelMatch::work_for(Player& player) {
  for (; !player.asked.empty(); player.asked.pop_front()) {
    const Asked& asked = player.asked.front();
    const auto result = asked.refusal != Refusal::none ? asked.refusal : try_edit(player, asked.edit);
    if (!result) return;
    if (asked.awaited) player.screen->note_done(*result);
  }
}

/// Nothing if it has to wait.
std::optional<Refusal> VoxelMatch::try_edit(Player& player, const Edit& edit) {
  if (const Refusal refusal = player.workbench.check(edit); refusal != Refusal::none) return refusal;
  const bool is_touch = std::holds_alternative<Touch>(edit);
  if (!is_touch && worked_in_bulk_at_ == step_) return std::nullopt;
  bool ready = true;
  std::size_t edited = world_.edited_chunks();
  for (const ChunkPos at : player.workbench.needs(edit)) {
    const World::Presence presence = world_.require(at);
    if (presence == World::Presence::damaged) return Refusal::damaged;
    ready = ready && presence == World::Presence::here;
    edited += world_.is_edited(at) ? 0 : 1;
  }
  if (edited > WorldStore::most_chunks) return Refusal::world_full;
  if (!ready) return std::nullopt;
  if (const Refusal refusal = check_space(player.workbench, edit); refusal != Refusal::none) {
    // Looking through a box is as much work as filling it.
    if (!is_touch) worked_in_bulk_at_ = step_;
    return refusal;
  }

  const std::vector<Change> changes = player.workbench.apply(edit, world_);
  if (changes.size() > bulk || std::holds_alternative<BoxEdit>(edit)) worked_in_bulk_at_ = step_;
  for (auto& entry : players_) {
    if (auto& screen = entry.second.screen) screen->note(changes);
  }
  for (const auto& [at, block] : changes) hash_.add(at.x, at.y, at.z, block);
  if (is_touch && !changes.empty()) {
    player.placed += std::get<Touch>(edit).verb == Touch::Verb::place ? 1 : 0;
    player.removed += std::get<Touch>(edit).verb == Touch::Verb::remove ? 1 : 0;
  }
  return Refusal::none;
}

Refusal VoxelMatch::check_space(const Workbench& workbench, const Edit& edit) const {
  if (may_grow_ && !cannot_save()) return Refusal::none;
  if (!may_grow_ && places_or_pastes(edit)) return Refusal::out_of_space;
  std::size_t newly_unsaved = 0;
  for (const ChunkPos at : workbench.would_change(edit, world_)) {
    if (!may_grow_ && !world_.is_edited(at)) return Refusal::out_of_space;
    newly_unsaved += world_.is_unsaved(at) ? 0 : 1;
  }
  const bool piles_up = newly_unsaved > 0 && world_.unsaved_chunks() + newly_unsaved > most_unsaved;
  return cannot_save() && piles_up ? Refusal::cannot_save : Refusal::none;
}

void VoxelMatch::on_world_loaded() {
  for (auto& entry : players_) {
    arrive(entry.second);
    work_for(entry.second);
  }
}

void VoxelMatch::step() {
  if (!next_step()) return;
  ++step_;
  for (auto& entry : players_) work_for(entry.second);
  // Pages move the sun between tellings, and a clock that changed at every step would be sent at every step.
  Clock& clock = world_.info().clock;
  if (clock.running && step_ % steps_a_second == 0) {
    seconds_owed_ += Clock::seconds_a_day / rules_.day_seconds;
    clock.second = (clock.second + floor_to_int(seconds_owed_)) % Clock::seconds_a_day;
    seconds_owed_ -= static_cast<float>(floor_to_int(seconds_owed_));
  }
  world_.tend();
}

std::optional<Duration> VoxelMatch::next_step() const {
  const auto is_busy = [](const auto& entry) { return entry.second.screen || !entry.second.asked.empty(); };
  const bool at_rest = std::ranges::none_of(players_, is_busy) && world_.saving() == Saving::done;
  if (!world_.is_open() || at_rest) return std::nullopt;
  return Duration(1s) / steps_a_second;
}

Status VoxelMatch::status_for(const Player& player) const {
  Status status{.clock = world_.info().clock,
                .guests_build = world_.info().guests_build,
                .saving = world_.saving(),
                .can_undo = player.workbench.can_undo(),
                .can_redo = player.workbench.can_redo(),
                .copied = player.workbench.copied()};
  for (const auto& [seat, other] : players_) {
    if (!other.screen) continue;
    status.people.push_back(other.person);
    if (&other == &player) status.people.back().stance = {};
  }
  return status;
}

std::optional<Update> VoxelMatch::next_update(Player& player) {
  ClientState& screen = *player.screen;
  if (!world_.is_open() && !world_.load_error()) return std::nullopt;
  if (!std::exchange(screen.has_match_info, true)) {
    if (world_.load_error()) return LoadError{*world_.load_error()};
    return MatchInfo{world_.blocks(),         rules_,
                     world_.info().landscape, player.person.stance,
                     player.belongings,       player.person.seat};
  }
  if (world_.load_error()) return std::nullopt;
  if (auto changes = screen.changes(world_)) return std::move(*changes);
  if (Status status = status_for(player); status != screen.status)
    return screen.status.emplace(std::move(status));
  if (auto chunk_update = screen.chunk_update(world_)) return std::move(*chunk_update);
  return std::nullopt;
}

bool VoxelMatch::write_view(Seat seat, Buffer& out) {
  Player& player = players_.at(seat);
  const auto update = player.screen ? next_update(player) : std::nullopt;
  if (update) encode(*update, out);
  return update.has_value();
}

Standing VoxelMatch::standing(Seat seat) const {
  const Player& player = players_.at(seat);
  return {.tallies = {{"placed", player.placed}, {"removed", player.removed}}};
}

}  // namespace parlor::voxel
