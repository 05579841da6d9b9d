// What each client is sent, in order of urgency.

#include <utility>

#include "engine/error_json.hpp"
#include "voxel/match.hpp"
#include "voxel/sim/reports.hpp"

namespace parlor::voxel {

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
    const Player& player = players_.at(other.seat);
    const WorldRole role = role_of(player);
    status.people.push_back({std::to_underlying(other.seat), player.name,
                             other.seat == seat ? Stance{} : player.stance, may_build(player),
                             player.last_edit, player.id, role});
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
    info.stance = players_.at(seat).stance;
    info.player_data = community().players.at(players_.at(seat).id).player_data;
  }
  encode(Update(std::move(info)), out);
  return true;
}

std::optional<Report> VoxelMatch::next_report(Seat seat, ClientState& client) {
  if (std::exchange(client.battle_at, step_) != step_ && (battle_ || !client.battle.empty())) {
    const RecordId viewer = is_playing(seat) ? players_.at(seat).id : RecordId::none;
    Report report = battle_report(battle_ ? &*battle_ : nullptr, community(), viewer);
    if (std::exchange(client.battle, battle_ ? report.table : Buffer()) != report.table) return report;
  }
  if (client.centre()) {
    const std::pair wanted{*client.centre(), signs_revision_};
    const bool has_signs = signs_revision_ > 0 || !community().signs.empty();
    if (has_signs && std::exchange(client.signs_sent, wanted) != wanted)
      return signs_report(community(), world_.blocks(), wanted.first);
  }
  if (!is_playing(seat) ||
      std::exchange(client.directory_revision, directory_revision_) == directory_revision_)
    return std::nullopt;
  if (directory_.first != directory_revision_)
    directory_ = {directory_revision_, directory_report(community(), rules_)};
  return directory_.second;
}

std::optional<Update> VoxelMatch::next_update(Seat seat, ClientState& client) {
  if (world_.load_error()) return std::nullopt;
  // The clipboard goes before the answer to the copy, so that a page with no edits waiting has the latest.
  if (is_playing(seat)) {
    const Editor& editor = players_.at(seat).editor;
    if (std::exchange(client.copies, editor.copies()) != editor.copies()) return editor.clipboard();
  }
  if (!client.answers.empty()) {
    Update first = std::move(client.answers.front());
    client.answers.pop_front();
    return first;
  }
  if (auto changes = client.changes(world_)) {
    // With the answer to an edit goes the news that it has yet to be saved.
    if (changes->edits_done > 0) client.status_at = -1;
    return std::move(*changes);
  }
  // This is asked after every message from anybody, and a status lists everybody.
  if (std::exchange(client.status_at, step_) != step_) {
    if (auto update = client.status_update(status_for(seat))) return update;
  }
  if (auto report = next_report(seat, client)) return std::move(*report);
  if (auto chunk_update = client.chunk_update(world_)) return std::move(*chunk_update);
  if (auto builds = client.summaries.next(summaries_)) return std::move(*builds);
  return std::nullopt;
}

bool VoxelMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  const auto update = next_update(seat, client);
  if (update) encode(*update, out);
  return update.has_value();
}

}  // namespace parlor::voxel
