#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "voxel/shared/space.hpp"

namespace parlor::voxel {

/// The blocks that terrain is made of, small enough to work on a byte at a time. Their numbers are in the
/// pinned hashes, so a new one goes at the end.
enum class Material : std::uint8_t {
  air,
  water,
  oak_leaves,
  birch_leaves,
  spruce_leaves,
  acacia_leaves,
  jungle_leaves,
  dark_oak_leaves,
  oak_log,
  birch_log,
  spruce_log,
  acacia_log,
  jungle_log,
  dark_oak_log,
  cactus,
  stone,
  gravel,
  dirt,
  grass,
  dry_grass,
  snowy_grass,
  snow,
  ice,
  sand,
  sandstone,
  clay,
  coal,
  copper,
  iron,
  emerald,
  lapis,
  gold,
  diamond,
  tuft,
  fern,
  dead_bush,
  dandelion,
  poppy,
  allium,
  daisy,
  cornflower,
  pink_tulip,
  lily,
  // Only version 2 has the rest.
  orchid,
  azure,
  red_tulip,
  white_tulip,
  mangrove_leaves,
  blossom,
  mangrove_log,
  silt,
  basalt,
  chalk,
  orange_rock,
  red_rock,
  brown_rock,
  cobblestone,
  stone_brick,
  mossy_brick,
  marble,
  oak_plank,
  spruce_plank,
  amber_lamp,
  sea_lamp,
};

constexpr auto material_names = std::to_array<std::string_view>({
    "air",
    "water",
    "leaf[type=oak]",
    "leaf[type=birch]",
    "leaf[type=spruce]",
    "leaf[type=acacia]",
    "leaf[type=jungle]",
    "leaf[type=dark_oak]",
    "log[type=oak,axis=y]",
    "log[type=birch,axis=y]",
    "log[type=spruce,axis=y]",
    "log[type=acacia,axis=y]",
    "log[type=jungle,axis=y]",
    "log[type=dark_oak,axis=y]",
    "cactus",
    "rock[type=stone]",
    "rock[type=gravel]",
    "soil[type=dirt]",
    "soil[type=grass]",
    "turf[type=dry]",
    "turf[type=snow]",
    "snow",
    "ice",
    "sand",
    "sandstone",
    "soil[type=clay]",
    "ore[type=coal]",
    "ore[type=copper]",
    "ore[type=iron]",
    "ore[type=emerald]",
    "ore[type=lapis]",
    "ore[type=gold]",
    "ore[type=diamond]",
    "plant[type=grass]",
    "plant[type=fern]",
    "dead_bush",
    "plant[type=dandelion]",
    "plant[type=poppy]",
    "plant[type=allium]",
    "plant[type=oxeye_daisy]",
    "plant[type=cornflower]",
    "plant[type=pink_tulip]",
    "plant[type=lily_of_the_valley]",
    "plant[type=blue_orchid]",
    "plant[type=azure]",
    "plant[type=red_tulip]",
    "plant[type=white_tulip]",
    "leaf[type=mangrove]",
    "wool[color=pink]",
    "log[type=mangrove,axis=y]",
    "soil[type=silt]",
    "soil[type=basalt]",
    "concrete[color=white]",
    "concrete[color=orange]",
    "concrete[color=red]",
    "concrete[color=brown]",
    "rock[type=cobblestone]",
    "brick[type=stone]",
    "brick[type=mossy_stone]",
    "brick[type=quartz]",
    "plank[type=oak]",
    "plank[type=spruce]",
    "lamp[type=amber]",
    "lamp[type=sea]",
});
static_assert(material_names.size() == index(Material::sea_lamp) + 1);

/// A chunk while it is being made.
struct ChunkDraft {
  BlockPos corner;
  std::array<Material, chunk_volume> voxels;

  /// Null outside the chunk.
  Material* find(BlockPos block) {
    return chunk_of(block) == chunk_of(corner) ? &voxels[voxel_of(block)] : nullptr;
  }
};

}  // namespace parlor::voxel
