// What a world has besides its blocks.

#pragma once

#include <array>
#include <cstdint>

#include "core/angle.hpp"
#include "voxel/shared/blocks.hpp"

namespace parlor::voxel {

enum class Land : std::uint8_t { natural, flat, empty };

/// All that the ground is made from.
struct Landscape {
  /// What a version makes of a seed never changes. Better terrain is a new version, beside the old.
  static constexpr int latest_version = 2;

  Land land = Land::natural;
  int version = latest_version;
  std::uint32_t seed = 0;

  friend bool operator==(const Landscape&, const Landscape&) = default;
};

struct Stance {
  Point feet;
  Angle yaw;  ///< Zero faces +z, and a quarter turn +x.
  Angle pitch;  ///< Positive is up.
  bool flying = false;

  friend bool operator==(const Stance&, const Stance&) = default;
};

constexpr std::size_t hotbar_slots = 9;

struct PlayerData {
  std::array<BlockId, hotbar_slots> hotbar{};
  BlockPos home;

  friend bool operator==(const PlayerData&, const PlayerData&) = default;
};

struct Clock {
  static constexpr int seconds_a_day = 24 * 60 * 60;

  int second = 9 * 60 * 60;  ///< Of the world's day, from midnight.
  bool running = true;

  friend bool operator==(const Clock&, const Clock&) = default;
};

/// The numbers of data/rules.toml.
struct Rules {
  int max_players = 0;
  float day_seconds = 0;
  int view_distance = 0;
  float width = 0;
  float height = 0;
  float eye_height = 0;
  float step_height = 0;
  float reach = 0;
  float walking_speed = 0;
  float flying_speed = 0;
  float haste = 0;
  float jump_height = 0;
  float gravity = 0;
  int box_side = 0;
  int box_volume = 0;
  int history_steps = 0;
  int history_blocks = 0;
  int history_mb = 0;
  int plots_each = 0;
  int plot_side = 0;
  int water_cells_per_step = 0;
  int gathering_seconds = 0;
  int visit_seconds = 0;
  std::vector<std::string> themes;

  [[nodiscard]] bool allows(const BlockBox& box) const {
    const BlockPos size = box.size();
    return std::max({size.x, size.y, size.z}) <= box_side && box.volume() <= box_volume;
  }
};

}  // namespace parlor::voxel
