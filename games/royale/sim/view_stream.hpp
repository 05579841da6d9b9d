#pragma once

#include <cstdint>

#include "royale/sim/snapshot_builder.hpp"

namespace parlor::royale {

/// Scratch buffers. Every stream of a match shares them, which keeps them in the processor's cache.
struct ViewWorkspace {
  Vision vision;
  Snapshot snapshot;
  ViewEvents news;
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
  void prefetch_state(const World& world) const;
  [[nodiscard]] const Snapshot& last_sent() const { return sent_; }
  /// When loot and obstacles were last looked at.
  [[nodiscard]] Tick scenery_checked_at() const { return scenery_checked_at_; }

 private:
  void send_chunks(const Terrain& memory, const Box& view, ViewEvents& news);

  Seat seat_;
  Tick written_at_ = long_ago;
  Tick scenery_checked_at_ = long_ago;
  Snapshot sent_;
  std::size_t downings_told_;
  Grid<bool> known_terrain_;
  TileRect chunks_in_view_{{0, 0}, {-1, -1}};
};

}  // namespace parlor::royale
