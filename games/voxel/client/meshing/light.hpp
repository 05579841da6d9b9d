// Flood-fill lighting, done as a breadth-first search on bit sets. Light falls by one level with each block,
// so a column is lit only from within 15 blocks, and one of its rows with a margin of 16 on each side is one
// 64-bit word. The search starts with the blocks in direct sun as its frontier, at level 15. Each lower level
// is the frontier grown by one block in all six directions, masked by what is open and still dark: a few
// shifts and ORs for two whole rows at a time. A lamp joins the frontier at its own level. Sky light and lamp
// light are spread separately, and each is stored as four bit planes. A column is always lit from scratch, so
// removing a light needs no second algorithm.

#pragma once

#include <vector>

#include "voxel/client/meshing/prepared.hpp"

namespace parlor::voxel {

constexpr int brightest = 15;
/// What is left of the sun at any depth of water that is open to it.
constexpr int deep_water_light = 4;

/// The light in a chunk and one block beyond it on every side. Sky light is in the low byte and lamp light in
/// the high one, so that both can be summed at once.
struct ChunkLight {
  static constexpr int side = chunk_side + 2;
  /// A row has room to be written eight at a time.
  static constexpr int row_length = 40;

  /// Coordinates are from -1.
  static constexpr int place(BlockPos at) { return ((at.y + 1) * side + at.z + 1) * row_length + at.x + 1; }

  std::array<std::uint16_t, std::size_t{side} * side * row_length> levels;
};

class ColumnLight {
 public:
  void compute(const Neighbourhood& around);

  /// Whether any light is in the chunk or next to it.
  [[nodiscard]] bool reaches(int level) const;
  void read(int level, ChunkLight& out) const;

 private:
  static constexpr int margin = 16;
  static constexpr int side = chunk_side + 2 * margin;
  /// The rows of one y, by z, with an empty one at each end.
  using Layer = std::array<std::uint64_t, side + 2>;

  /// Levels as four planes of bits, by layer. A layer that is not `lit` holds nothing of use.
  struct Levels {
    std::vector<std::array<Layer, 4>> planes;
    std::vector<bool> lit;
  };
  struct Source {
    int layer = 0;
    int row = 0;
    int bit = 0;
    int glow = 0;
  };

  void find_open_space(const Neighbourhood& around);
  [[nodiscard]] static std::vector<Source> find_lamps(const Neighbourhood& around);
  /// Spreads from `frontier_`, which is at full brightness, and from the lamps.
  void spread(Levels& levels, std::span<const Source> lamps);
  void grow_frontier();
  void add_underwater_sun();
  void record_frontier(Levels& levels, int level);

  /// These count from the bottom of the world, plus one. Layers from `top_` up are in the open sky.
  int top_ = 0;
  std::vector<Layer> open_;
  std::vector<Layer> dark_;
  /// What the last level reached. Only layers that are `in_frontier_` hold anything.
  std::vector<Layer> frontier_;
  std::vector<Layer> next_;
  std::vector<bool> in_frontier_;
  /// What the sun reaches through water, in layers that have any.
  std::vector<std::pair<int, Layer>> underwater_sun_;
  Levels sky_;
  Levels lamps_;
};

}  // namespace parlor::voxel
