#pragma once

#include <cstdint>

#include "royale/sim/snapshot_builder.hpp"

namespace parlor::royale {

/// Room to work in. Every stream of a match uses the same, which keeps it in the processor's cache.
struct ViewWorkspace {
  Vision vision;
  Snapshot snapshot;
  News news;
};

/// The views of one connection: it remembers what was last sent, and writes what has changed.
class ViewStream {
 public:
  ViewStream(const World& world, Seat seat);

  /// Whether the world is at a view tick that has not been written.
  [[nodiscard]] bool due(const World& world) const {
    return world.is_view_tick() && world.tick != written_at_;
  }
  void write(const World& world, Terrain& memory, ViewWorkspace& workspace, std::uint32_t commands_done,
             Buffer& out);
  /// Prefetches what `write` will read.
  void get_ready(const World& world) const;
  /// When loot and obstacles were last looked at.
  [[nodiscard]] Tick surveyed_at() const { return surveyed_at_; }

 private:
  void chart(const Terrain& memory, const Box& view, News& news);

  Seat seat_;
  Tick written_at_ = long_ago;
  Tick surveyed_at_ = long_ago;
  Snapshot sent_;
  std::size_t downings_told_;
  Grid<bool> charted_;
  TileRect chunks_in_view_{{0, 0}, {-1, -1}};
};

}  // namespace parlor::royale
