#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "core/lanes.hpp"
#include "core/located.hpp"

namespace parlor {

/// Finds the points in a box. It is built afresh whenever they have moved: for a few thousand points that is
/// cheaper than keeping a tree up to date, and it leaves each node's points next to each other in memory.
class Quadtree {
 public:
  /// Starts again with no points. `add` them, then `build`.
  void clear();
  void add(Vec2 position, std::size_t id, std::uint32_t mark = 0) {
    entries_.push_back({position, static_cast<std::uint32_t>(id), mark});
  }
  void build();
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// The result is a span of `scratch`, which only grows. Its order depends on where all the other points
  /// are.
  std::span<Located> find(const Box& area, std::vector<Located>& scratch) const;

 private:
  /// Nodes are stored depth first, so a search needs no stack: it goes to the next node or skips to `after`.
  struct Node {
    Box bounds;
    std::uint32_t first = 0;
    std::uint32_t count = 0;  ///< Of entries, in a leaf; zero in a branch.
    std::uint32_t after = 0;
    std::uint32_t first_quad = 0;
  };
  /// The positions of four of a leaf's entries, which are tested at once. Spare lanes lie in no box.
  struct Quad {
    Lanes x;
    Lanes y;
  };

  void build_node(std::span<Located> entries);
  void add_quads(std::span<const Located> leaf);

  std::vector<Located> entries_;
  std::vector<Located> unsorted_;
  std::vector<Node> nodes_;
  std::vector<Quad> quads_;
};

}  // namespace parlor
