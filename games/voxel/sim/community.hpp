// What a world keeps about the people who share it, and the rules for who may change that.

#pragma once

#include <map>
#include <set>
#include <span>
#include <utility>

#include "engine/seat.hpp"
#include "voxel/shared/messages.hpp"

namespace parlor::voxel {

struct PlayerRecord {
  std::string name;
  std::string host;  ///< On which `person` is them. On any other host, this record is nobody's.
  std::optional<PersonId> person;
  WorldRole role = WorldRole::builder;
  Stance stance;
  PlayerData player_data;
  RecordId last_came{};  ///< Higher for whoever came later.

  friend bool operator==(const PlayerRecord&, const PlayerRecord&) = default;
};

struct Waypoint {
  std::string name;
  BlockPos at;
  RecordId by{};

  friend bool operator==(const Waypoint&, const Waypoint&) = default;
};

/// It outlives its block, so that an undo or a rollback brings the text back too.
struct Sign {
  BlockPos at;
  std::string text;
  RecordId by{};
  BlockId block{};  ///< What is at that place now.

  friend bool operator==(const Sign&, const Sign&) = default;
};

struct Plot {
  BlockBox area;  ///< From the bottom of the world to its top.
  RecordId holder{};
  std::set<RecordId> invited;

  [[nodiscard]] bool admits(RecordId player) const { return player == holder || invited.contains(player); }
  friend bool operator==(const Plot&, const Plot&) = default;
};

/// The store keeps the chunks of each one that is listed.
struct Snapshot {
  std::string name;
  std::int64_t taken_at = 0;  ///< In Unix seconds.

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

struct Community {
  static constexpr std::size_t max_players = 500;
  static constexpr std::size_t max_waypoints = 100;
  static constexpr std::size_t max_signs = 2000;
  static constexpr std::size_t max_plots = 200;
  static constexpr std::size_t max_snapshots = 20;
  static constexpr std::size_t name_length = 60;
  static constexpr std::size_t sign_length = 100;

  RecordId new_id() { return last_id = RecordId{std::to_underlying(last_id) + 1}; }

  /// For a world that has just been opened. It may have been given away, or come from another host.
  void set_owner(const std::string& host, std::optional<PersonId> owner);
  /// The record that they have, or else `newcomer` as a new one. When there are too many, it forgets whoever
  /// came longest ago, and spares those who are `present`, moderate or hold a plot while it can.
  RecordId admit(PlayerRecord newcomer, const std::set<RecordId>& present);
  [[nodiscard]] WorldRole role_of(RecordId player) const;
  /// Null if there is none.
  [[nodiscard]] const Plot* plot_at(BlockPos at) const;

  // Each of these is asked for by the player `by`, and changes nothing unless it returns `Refusal::none`.
  Refusal set_role(RecordId by, const SetRole& request);
  Refusal add_waypoint(RecordId by, std::string_view name, BlockPos at);
  Refusal write_sign(Sign sign);
  Refusal claim_plot(RecordId by, BlockBox area, const Rules& rules);
  Refusal invite(RecordId by, const InviteToPlot& request);
  Refusal take_snapshot(RecordId by, std::string_view name, std::int64_t now);
  Refusal remove(RecordId by, RecordId record);

  /// Whether any of them is at a sign's place.
  bool update_signs(std::span<const Change> changes, const Blocks& blocks);

  friend bool operator==(const Community&, const Community&) = default;

  std::map<RecordId, PlayerRecord> players;
  std::map<RecordId, Waypoint> waypoints;
  std::map<RecordId, Sign> signs;
  std::map<RecordId, Plot> plots;
  std::map<RecordId, Snapshot> snapshots;
  RecordId last_id{};
};

/// At most so many characters of UTF-8, with no control character but a line break.
std::string plain_text(std::string_view typed, std::size_t length);

}  // namespace parlor::voxel
