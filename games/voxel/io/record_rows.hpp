// A world's `records` table: a row of JSON for each player, waypoint, sign, plot and snapshot.

#pragma once

#include "voxel/sim/world_store.hpp"

namespace parlor::voxel {

struct RecordRow {
  std::int64_t id = 0;
  std::string kind;  ///< Empty for a row that is to be deleted.
  std::string info;
};

constexpr std::size_t longest_record = 40'000;
constexpr std::size_t max_record_rows = 1 + Community::max_players + Community::max_waypoints +
                                        Community::max_signs + Community::max_plots +
                                        Community::max_snapshots;

/// What has to be written to a table that holds `before`.
std::vector<RecordRow> changed_records(const WorldInfo& before, const WorldInfo& now);
/// The rows are untrusted. Those that cannot be read are left out, and so it returns false.
bool read_records(std::span<const RecordRow> rows, WorldInfo& info);

}  // namespace parlor::voxel
