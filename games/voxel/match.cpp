#include "voxel/match.hpp"

#include <type_traits>
#include <utility>

namespace parlor::voxel {

namespace {

using namespace std::chrono_literals;

/// No honest page has this many edits waiting.
constexpr std::size_t absurd_pending_edits = 2000;

StoreOpener new_memory_world(std::uint64_t seed, const Blocks& blocks) {
  const Landscape landscape{.seed = static_cast<std::uint32_t>(seed)};
  return [landscape, &blocks] { return make_memory_store(new_world({}, landscape, blocks)); };
}

}  // namespace

VoxelMatch::VoxelMatch(const Rules& rules, const Blocks& blocks, const MatchSetup& setup, Services& services,
                       StoreOpener open)
    : SeatedMatch(seating_for(rules), {StandInPolicy::When::never}),
      rules_(rules),
      workers_(services),
      file_(setup.world_file),
      owner_(setup.maker),
      random_(Random::stream(setup.seed, "themes")),
      world_(blocks, services, file_ != nullptr ? static_cast<JobQueue&>(*file_) : services,
             open ? std::move(open) : new_memory_world(setup.seed, blocks), [this] { on_world_loaded(); }),
      water_(world_, rules.water_cells_per_step,
             [this](BlockPos from, BlockPos to) {
               if (world_.is_scratch(chunk_of(from)) || world_.is_scratch(chunk_of(to)))
                 return arena_->is_in_a_plot(to);
               const Plot* plot = community().plot_at(to);
               return plot == nullptr || plot->area.contains(from);
             }),
      summaries_(world_, services) {
  hash_.add(setup.seed);
  allow_growth(true);
}

void VoxelMatch::allow_growth(bool allowed) {
  may_grow_ = allowed;
  world_.limit_history(std::int64_t{rules_.history_mb} << 20, allowed);
}

/// Seat numbers are not reused, so the result of a job for a guest who has just left cannot reach a newcomer.
/// They run past the number of seats, so `is_player` does not apply, and they skip the watchers' numbers.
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
  spawn(players_.emplace(seat, Player{seat, entrant.name, entrant.person, entrant.leads, Editor(rules_)})
            .first->second);
}

/// A newcomer starts where the owner is, or was last, and with the same hotbar.
void VoxelMatch::spawn(Player& player) {
  if (!world_.is_open() || player.id != RecordId::none) return;
  const WorldInfo& info = world_.info();
  const bool owns = owner_ && player.person == owner_;
  const WorldRole guests = info.guests_build ? WorldRole::builder : WorldRole::visitor;
  std::set<RecordId> present;
  for (const auto& [seat, other] : players_) present.insert(other.id);
  player.id = community().admit({player.name, file_ != nullptr ? file_->host_id() : "", player.person,
                                 owns ? WorldRole::owner : guests, info.stance, info.player_data},
                                present);
  PlayerRecord& record = community().players.at(player.id);
  if (owns) {
    record.stance = info.stance;
    record.player_data = info.player_data;
  }
  player.stance = record.stance;
  ++directory_revision_;
}

void VoxelMatch::on_disconnect(Seat seat) {
  if (!is_playing(seat)) return;
  for (PendingEdit& next : players_.at(seat).pending) next.needs_ack = false;
}

void VoxelMatch::on_leave(Seat seat) {
  const auto gone = players_.extract(seat);
  if (!gone || !world_.is_open()) return;
  if (battle_) battle_->leave(gone.mapped().id);
  // It has their last place.
  ++directory_revision_;
}

bool VoxelMatch::input(Seat seat, Bytes message) {
  const auto request = decode_request(message, world_.blocks());
  if (!request) return false;
  if (!is_playing(seat)) {
    if (ClientState* client = client_at(seat)) handle_watcher(*client, *request);
    return true;
  }
  Player& player = players_.at(seat);
  if (player.pending.size() >= absurd_pending_edits) return false;
  if (player.id != RecordId::none && client_at(seat) != nullptr)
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

bool VoxelMatch::may_build(const Player& player) const {
  return role_of(player) >= WorldRole::builder || battle_plot_of(player);
}

void VoxelMatch::on_world_loaded() {
  if (directory_revision_ == 0) {
    directory_revision_ = 1;
    community().set_owner(file_ != nullptr ? file_->host_id() : "", owner_);
    water_.resume(world_.info().unsettled);
  }
  for (auto& entry : players_) {
    spawn(entry.second);
    apply_pending_edits(entry.second);
  }
}

/// It stands still while nobody is there, so that the world can be closed, and while it could not be saved.
void VoxelMatch::flow_water() {
  if (any_player_connected() && may_grow_ && !cannot_save()) publish(water_.step());
  world_.info().unsettled = water_.unsettled();
}

void VoxelMatch::on_step() {
  ++step_;
  for (auto& entry : players_) apply_pending_edits(entry.second);
  for (const auto& [seat, request] : std::exchange(clips_waiting_, {})) save_clip(seat, request);
  flow_water();
  step_battle();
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

void VoxelMatch::shut_down() {
  world_.info().unsettled = water_.unsettled();
  world_.save_now();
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

Standing VoxelMatch::standing(Seat seat) const {
  if (!is_playing(seat)) return {};
  const Player& player = players_.at(seat);
  return {.tallies = {{"placed", player.placed}, {"removed", player.removed}}};
}

}  // namespace parlor::voxel
