// The shape of each species of tree. Worlds rely on none of them changing.

#include "voxel/shared/terrain/trees.hpp"

#include "voxel/shared/blocks.hpp"
#include "voxel/shared/terrain/noise.hpp"

namespace parlor::voxel {

namespace {

/// Air, water and leaves.
bool yields_to_trunk(Material material) {
  return material < Material::oak_log || material == Material::mangrove_leaves ||
         material == Material::blossom;
}

class TreeBuilder {
 public:
  TreeBuilder(ChunkDraft& draft, const Tree& tree) : draft_(draft), tree_(tree), random_(tree.seed) {}

  void grow() {
    switch (tree_.species) {
      case Species::oak: return round_tree(Material::oak_log, Material::oak_leaves, random_.between(4, 6), 3);
      case Species::dark_oak:
        return round_tree(Material::dark_oak_log, Material::dark_oak_leaves, random_.between(5, 7), 4);
      case Species::birch: return birch();
      case Species::spruce: return spruce();
      case Species::acacia: return acacia();
      case Species::jungle: return jungle();
      case Species::saguaro: return trunk({}, random_.between(2, 4), Material::cactus);
      case Species::great_oak:
        return forked_tree(Material::oak_log, Material::oak_leaves, random_.between(7, 9));
      case Species::cherry:
        return forked_tree(Material::dark_oak_log, Material::blossom, random_.between(5, 6));
      case Species::tall_birch: return tall_birch();
      case Species::pine: return pine();
      case Species::snowy_spruce: return snowy_spruce();
      case Species::mangrove: return mangrove();
      case Species::palm: return palm();
      case Species::bush: return bush();
      case Species::boulder: return crown({0, -1, 0}, {4, random_.between(3, 5), 2}, Material::cobblestone);
    }
  }

 private:
  void trunk(BlockPos from, int height, Material log) {
    for (int y = 0; y < height; ++y) {
      Material* there = draft_.find(tree_.root + from + BlockPos{0, y, 0});
      if (there != nullptr && yields_to_trunk(*there)) *there = log;
    }
  }

  /// A level disc of leaves with a ragged edge. `area` is its radius squared.
  void disc(BlockPos centre, int area, Material leaves) {
    centre = centre + tree_.root;
    if (chunk_of(centre).y != chunk_of(draft_.corner).y) return;
    int radius = 0;
    while ((radius + 1) * (radius + 1) <= area) ++radius;
    for (int z = -radius; z <= radius; ++z) {
      for (int x = -radius; x <= radius; ++x) {
        const int from_centre = x * x + z * z;
        Material* there = from_centre <= area ? draft_.find(centre + BlockPos{x, 0, z}) : nullptr;
        if (there == nullptr || *there != Material::air) continue;
        const bool on_edge = from_centre > 2 && from_centre > area - radius;
        if (!on_edge || hash_place(tree_.seed, x, centre.y, z) % 3 != 0) *there = leaves;
      }
    }
  }

  void round_tree(Material log, Material leaves, int height, int radius) {
    trunk({}, height, log);
    const int area = radius * radius;
    for (int y = height - 2; const int tenths : {6, 10, 9, 5, 2})
      disc({0, y++, 0}, area * tenths / 10, leaves);
  }

  void birch() {
    const int height = random_.between(6, 8);
    trunk({}, height, Material::birch_log);
    for (int y = height - 3; const int area : {2, 5, 5, 4, 2, 0})
      disc({0, y++, 0}, area, Material::birch_leaves);
  }

  void spruce() {
    const int height = random_.between(7, 12);
    trunk({}, height, Material::spruce_log);
    for (int down = 0; down < height; ++down) {
      const int area = down == 0 ? 0 : down % 2 == 1 ? down + down / 3 : down / 3;
      disc({0, height + 1 - down, 0}, std::min(area, 11), Material::spruce_leaves);
    }
  }

  void acacia() {
    const int height = random_.between(3, 4);
    const BlockPos lean = step_to(compass[random_.below(compass.size())]);
    trunk({}, height, Material::acacia_log);
    BlockPos tip{0, height - 1, 0};
    for (int step = 0; step < 2; ++step)
      trunk(tip = tip + lean + BlockPos{0, step, 0}, 2, Material::acacia_log);
    disc(tip + BlockPos{0, 2, 0}, 13, Material::acacia_leaves);
    disc(tip + BlockPos{0, 3, 0}, 5, Material::acacia_leaves);
  }

  void jungle() {
    const int height = random_.between(10, 16);
    const BlockPos bough = step_to(compass[random_.below(compass.size())]) + BlockPos{0, height - 5, 0};
    trunk({}, height, Material::jungle_log);
    trunk(bough, 1, Material::jungle_log);
    disc(bough + BlockPos{bough.x, 1, bough.z}, 5, Material::jungle_leaves);
    for (int y = height - 1; const int area : {20, 16, 6}) disc({0, y++, 0}, area, Material::jungle_leaves);
  }

  /// Discs of these areas, from the bottom up.
  void crown(BlockPos from, std::initializer_list<int> areas, Material leaves) {
    for (const int area : areas) {
      disc(from, area, leaves);
      ++from.y;
    }
  }

  /// A crown on the trunk, and a smaller one on each of two boughs.
  void forked_tree(Material log, Material leaves, int height) {
    trunk({}, height, log);
    const BlockPos way = step_to(compass[random_.below(compass.size())]);
    for (const int sign : {1, -1}) {
      const BlockPos out{sign * way.x, 0, sign * way.z};
      const BlockPos fork = out + BlockPos{0, height - random_.between(3, 4), 0};
      trunk(fork, 1, log);
      trunk(fork + out, 2, log);
      crown(fork + out + out + BlockPos{0, 1, 0}, {5, 8, 4}, leaves);
    }
    crown({0, height - 1, 0}, {10, 13, 9, 2}, leaves);
  }

  void tall_birch() {
    const int height = random_.between(9, 12);
    trunk({}, height, Material::birch_log);
    crown({0, height - 5, 0}, {2, 5, 5, 5, 4, 2, 1}, Material::birch_leaves);
  }

  void pine() {
    const int height = random_.between(12, 17);
    trunk({}, height, Material::spruce_log);
    crown({0, height - 8, 0}, {9, 5, 2, 8, 4, 1, 4, 1, 1, 0}, Material::spruce_leaves);
  }

  void snowy_spruce() {
    const int height = random_.between(8, 10);
    trunk({}, height, Material::spruce_log);
    for (int y = height - 6; const int area : {10, 5, 2}) {
      disc({0, y++, 0}, area, Material::spruce_leaves);
      disc({0, y++, 0}, area / 2, Material::snow);
    }
    disc({0, height, 0}, 0, Material::snow);
  }

  /// It stands on roots, and its leaves hang down.
  void mangrove() {
    const int height = random_.between(6, 8);
    trunk({}, height, Material::mangrove_log);
    for (const Side side : compass) {
      const BlockPos out = step_to(side);
      trunk(out - BlockPos{0, 1, 0}, random_.between(2, 3), Material::mangrove_log);
      for (int y = height - random_.between(3, 4); y < height; ++y)
        disc({3 * out.x, y, 3 * out.z}, 0, Material::mangrove_leaves);
    }
    crown({0, height - 1, 0}, {17, 13, 5}, Material::mangrove_leaves);
  }

  void palm() {
    const int height = random_.between(6, 9);
    const BlockPos lean = step_to(compass[random_.below(compass.size())]);
    trunk({}, height / 2 + 1, Material::jungle_log);
    trunk(lean + BlockPos{0, height / 2, 0}, height - height / 2, Material::jungle_log);
    const BlockPos top = lean + BlockPos{0, height, 0};
    crown(top, {2, 0}, Material::jungle_leaves);
    for (const Side side : compass) {
      const BlockPos out = step_to(side);
      for (const auto& [far, y] : {std::pair(2, 0), {3, 0}, {3, -1}, {4, -1}})
        disc(top + BlockPos{far * out.x, y, far * out.z}, 0, Material::jungle_leaves);
    }
  }

  void bush() {
    trunk({}, 1, Material::oak_log);
    crown({}, {4, 2}, Material::oak_leaves);
  }

  ChunkDraft& draft_;
  const Tree& tree_;
  Random random_;
};

}  // namespace

void grow(ChunkDraft& draft, const Tree& tree) {
  if (tree.root.y < draft.corner.y + chunk_side && tree.root.y + Tree::tallest >= draft.corner.y)
    TreeBuilder(draft, tree).grow();
}

}  // namespace parlor::voxel
