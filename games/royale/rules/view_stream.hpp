#pragma once

#include <array>
#include <cstdint>

#include "royale/rules/perceive.hpp"

namespace parlor::royale {

/// The views of one connection: it remembers what was last sent, and writes what has changed.
class ViewStream {
 public:
  ViewStream(const World& world, Seat seat);

  /// Whether the world is at a view tick that has not been written.
  [[nodiscard]] bool due(const World& world) const {
    return world.is_view_tick() && world.tick != written_at_;
  }
  void write(const World& world, Terrain& memory, Vision& vision, std::uint32_t commands_done, Buffer& out);

 private:
  void chart(const Terrain& memory, const Box& view);

  Seat seat_;
  Tick written_at_ = long_ago;
  std::array<Percept, 2> percepts_;  ///< The last one sent and room for the next, turn about.
  std::size_t last_sent_ = 0;
  News news_;
  std::size_t downings_told_;
  Grid<bool> charted_;
  TileRect chunks_in_view_{{0, 0}, {-1, -1}};
};

}  // namespace parlor::royale
