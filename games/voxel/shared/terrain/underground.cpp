#include "voxel/shared/terrain/underground.hpp"

namespace parlor::voxel {

namespace {

constexpr int cell_side = 4;
constexpr int cells = chunk_side / cell_side;
constexpr float bore = 0.085F;
constexpr int cavern_ceiling = -32;
/// Near water a cave keeps this much over it, since water does not flow.
constexpr int sea_bed = 7;

Lanes lowest_of(Lanes a, Lanes b) { return a < b ? a : b; }
Lanes highest_of(Lanes a, Lanes b) { return a > b ? a : b; }

/// The corners of a cell, by y, z and x.
using Corners = std::array<Lanes, 8>;

/// A blend lies between its corners, so most cells are known to be solid without looking inside.
bool may_have_cave(const Corners& corners) {
  Lanes low = corners[0];
  Lanes high = corners[0];
  for (const Lanes corner : corners) {
    low = lowest_of(low, corner);
    high = highest_of(high, corner);
  }
  return high[2] > 0 || (low[0] < bore && high[0] > -bore && low[1] < bore && high[1] > -bore);
}

void carve_cell(ChunkDraft& draft, const CaveCeilings& ceilings, BlockPos origin, const Corners& corners) {
  constexpr Lanes eastward{0, 0.25F, 0.5F, 0.75F};
  const auto between = [](Lanes from, Lanes to, int step) {
    return from + (to - from) * (static_cast<float>(step) / cell_side);
  };
  for (int y = 0; y < cell_side; ++y) {
    for (int z = 0; z < cell_side; ++z) {
      const Lanes west = between(between(corners[0], corners[4], y), between(corners[2], corners[6], y), z);
      const Lanes east = between(between(corners[1], corners[5], y), between(corners[3], corners[7], y), z);
      const auto row = [&](int field) { return west[field] + (east[field] - west[field]) * eastward; };
      const LaneMask hollow = (row(0) * row(0) + row(1) * row(1) < bore * bore) | (row(2) > 0);
      if (!any(hollow)) continue;
      for (int x = 0; x < cell_side; ++x) {
        const BlockPos at = origin + BlockPos{x, y, z};
        const int ceiling = ceilings[at.z * chunk_side + at.x];
        const int height = draft.corner.y + at.y;
        if (hollow[x] != 0 && height <= ceiling && height > world_bottom)
          draft.voxels[voxel_of(at)] = Material::air;
      }
    }
  }
}

}  // namespace

CaveCeilings ceilings_under(const HeightMap& surface) {
  CaveCeilings ceilings;
  for (int i = 0; i < chunk_side * chunk_side; ++i) {
    const int ground = surface(i % chunk_side, i / chunk_side).height;
    ceilings[i] = static_cast<std::int16_t>(ground > sea_level + 3 ? ground : ground - sea_bed);
  }
  return ceilings;
}

Underground::Underground(std::uint32_t seed) : Underground(seed, Random::stream(seed, "caves")) {}

Underground::Underground(std::uint32_t seed, Random random)
    : seed_(seed), first_(random, 88), second_(random, 104), caverns_(random, 96), roughness_(random, 15) {}

Lanes Underground::sample(BlockPos block) const {
  // Squeezing y keeps most tunnels level enough to walk.
  const auto [x, y, z] = block;
  const float rough = 0.045F * roughness_.at(x, y, z);
  const float shallow = std::max(0.0F, static_cast<float>(y - cavern_ceiling + 24) / 24);
  const float cavern = y < cavern_ceiling ? caverns_.at(x, 2 * y, z) + 2 * rough - 0.6F - shallow : -2;
  return Lanes{first_.at(x, y * 3 / 2, z) + rough, second_.at(x, y * 3 / 2, z) - rough, cavern, 0};
}

bool Underground::may_be_hollow(BlockPos block) const {
  const Lanes fields = sample(block);
  return fields[0] * fields[0] + fields[1] * fields[1] < 3 * bore * bore;
}

void Underground::carve(ChunkDraft& draft, const CaveCeilings& ceilings, int highest) const {
  using Layer = std::array<std::array<Lanes, cells + 1>, cells + 1>;
  const auto sample_layer = [&](int y) {
    Layer layer;
    for (int z = 0; z <= cells; ++z) {
      for (int x = 0; x <= cells; ++x)
        layer[z][x] = sample(draft.corner + BlockPos{x * cell_side, y, z * cell_side});
    }
    return layer;
  };
  if (draft.corner.y > highest) return;
  Layer lower = sample_layer(0);
  for (int y = 0; y < chunk_side && draft.corner.y + y <= highest; y += cell_side) {
    const Layer upper = sample_layer(y + cell_side);
    for (int z = 0; z < cells; ++z) {
      for (int x = 0; x < cells; ++x) {
        const Corners corners{lower[z][x], lower[z][x + 1], lower[z + 1][x], lower[z + 1][x + 1],
                              upper[z][x], upper[z][x + 1], upper[z + 1][x], upper[z + 1][x + 1]};
        if (may_have_cave(corners)) carve_cell(draft, ceilings, {x * cell_side, y, z * cell_side}, corners);
      }
    }
    lower = upper;
  }
}

/// A chunk has one common ore and one rare. With stone and air that makes four, which two bits can number.
void Underground::seed_ores(ChunkDraft& draft) const {
  constexpr int veins = 20;
  constexpr std::array common{Material::coal, Material::coal, Material::copper, Material::iron};
  constexpr std::array rare{Material::iron, Material::emerald, Material::lapis, Material::gold,
                            Material::diamond};
  const ChunkPos chunk = chunk_of(draft.corner);
  Random random(hash_place(seed_, chunk.x, chunk.y, chunk.z));
  const Material plentiful = common[random.below(common.size())];
  const Material scarce = rare[random.below(std::clamp(2 - chunk.y, 2, static_cast<int>(rare.size())))];
  for (int vein = 0; vein < veins; ++vein) {
    const bool is_scarce = vein % 4 == 0;
    BlockPos at = draft.corner + offset_of(static_cast<int>(random.below(chunk_volume)));
    for (int left = is_scarce ? 6 : 14; left > 0; --left) {
      at = at + step_to(all_sides[random.below(all_sides.size())]);
      if (Material* there = draft.find(at); there != nullptr && *there == Material::stone)
        *there = is_scarce ? scarce : plentiful;
    }
  }
}

}  // namespace parlor::voxel
