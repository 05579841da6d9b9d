// The height map: octaves of Perlin noise for continents, hills and ranges, with valleys cut where a further
// field crosses zero, and a biome chosen by warmth and wetness. Every number in this folder is part of
// version 1 of the generator, which worlds rely on never changing.

#include "voxel/shared/terrain/geography.hpp"

#include <algorithm>

namespace parlor::voxel {

namespace {

constexpr int spacing = 4;
constexpr int foothills = 46;
constexpr int tree_line = 68;
constexpr int snow_line = 92;

/// From 0 at `from` to 1 at `to`, smoothly.
float ramp(float value, float from, float to) {
  const float t = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

float mix(float from, float to, float share) { return from + (to - from) * share; }
float magnitude(float value) { return std::max(value, -value); }

Biome climate(float warmth, float wetness) {
  if (warmth < -0.42F) return Biome::snow;
  if (warmth > 0.36F && wetness < 0.05F) return Biome::desert;
  if (warmth > 0.3F && wetness > 0.25F) return Biome::jungle;
  if (warmth > 0.3F) return Biome::savanna;
  return wetness > 0.1F ? Biome::forest : Biome::plains;
}

void cover(Ground& ground, int slope, int scatter) {
  const auto lay = [&](Material top, Material under) {
    ground.top = top;
    ground.under = under;
  };
  const int height = ground.height + scatter;
  const bool cliff = slope >= (ground.biome == Biome::mountains ? 2 : 3);
  switch (ground.biome) {
    case Biome::ocean:
    case Biome::river:
      if (height < -14) return lay(Material::gravel, Material::clay);
      return lay(Material::sand, Material::sand);
    case Biome::beach:
    case Biome::desert: return lay(cliff ? Material::sandstone : Material::sand, Material::sandstone);
    default:
      if (height > snow_line && slope < 4) return lay(Material::snow, Material::stone);
      if (cliff || height > tree_line) return lay(Material::stone, Material::stone);
      if (ground.frozen) return lay(Material::snowy_grass, Material::dirt);
      return lay(ground.biome == Biome::savanna ? Material::dry_grass : Material::grass, Material::dirt);
  }
}

}  // namespace

Geography::Geography(std::uint32_t seed)
    : seed_(seed),
      continents_(Random::stream(seed, "continents"), 1100, 5),
      relief_(Random::stream(seed, "relief"), 640, 2),
      hills_(Random::stream(seed, "hills"), 150, 4),
      ridges_(Random::stream(seed, "ridges"), 330, 5),
      rivers_(Random::stream(seed, "rivers"), 900, 4),
      warmth_(Random::stream(seed, "warmth"), 1000, 4),
      wetness_(Random::stream(seed, "wetness"), 520, 4) {}

Lanes Geography::sample(int x, int z) const {
  const float continent = continents_.at(x, z) + 0.3F;
  const float inland = ramp(continent, 0.02F, 0.4F);
  const float relief = relief_.at(x, z);
  float height =
      continent < 0 ? -34 * ramp(-continent, -0.12F, 0.6F) + 3 : 0.5F + 16 * std::min(continent, 0.9F);
  height += hills_.at(x, z) * (2 + inland * (4 + 12 * ramp(relief, -0.3F, 0.5F)));
  if (const float range = inland * ramp(relief, 0.2F, 0.75F); range > 0) {
    const float ridge = std::max(0.0F, 1 - magnitude(ridges_.at(x, z)));
    height += range * (22 + 108 * ridge * ridge);
  }
  return Lanes{height, rivers_.at(x, z), warmth_.at(x, z), wetness_.at(x, z)};
}

Ground Geography::shape(Lanes fields, int x, int z) const {
  const float land = fields[0];
  const float river = magnitude(fields[1]);
  // A river lies at the level of the sea all the way, and the land bends down to it: gently, where that is
  // far.
  const float valley =
      mix(std::min(land, 1.8F), land, ramp(river, 0.02F, 0.15F + 0.003F * std::max(land, 0.0F)));
  const float height = mix(std::min(valley, -3.6F), valley, ramp(river, 0.004F, 0.034F));
  // This roughens the borders between climates.
  const float fray = static_cast<float>(hash_place(seed_, x, 0, z) & 255U) * (0.016F / 255);
  const float warmth = fields[2] + fray;

  Ground ground{static_cast<std::int16_t>(floor_to_int(height)), climate(warmth, fields[3] + fray)};
  ground.frozen = ground.biome == Biome::snow;
  if (ground.height < sea_level) {
    ground.biome = land > 0 ? Biome::river : Biome::ocean;
    ground.frozen = warmth < -0.55F;
  } else if (ground.height == sea_level || land < 2.2F) {
    ground.biome = ground.frozen ? Biome::snow : Biome::beach;
  } else if (height + 400 * fray > foothills) {
    ground.biome = Biome::mountains;
  }
  return ground;
}

Ground Geography::covered(Ground ground, int x, int z, int slope) const {
  cover(ground, slope, static_cast<int>(hash_place(seed_, x >> 1, 1, z >> 1) % 5));
  return ground;
}

HeightMap Geography::height_map(ColumnPos column) const {
  constexpr int samples = HeightMap::side / spacing + 1;
  const BlockPos corner = chunk_at(column, 0).corner();
  std::array<std::array<Lanes, samples>, samples> grid{};
  for (int row = 0; row < samples; ++row) {
    for (int i = 0; i < samples; ++i)
      grid[row][i] =
          sample(corner.x - HeightMap::margin + i * spacing, corner.z - HeightMap::margin + row * spacing);
  }

  HeightMap surface;
  const auto between = [](Lanes from, Lanes to, int step) {
    return from + (to - from) * (static_cast<float>(step % spacing) / spacing);
  };
  for (int row = 0; row < HeightMap::side; ++row) {
    const auto& north = grid[row / spacing];
    const auto& south = grid[row / spacing + 1];
    for (int i = 0; i < HeightMap::side; ++i) {
      const int west = i / spacing;
      const Lanes fields =
          between(between(north[west], south[west], row), between(north[west + 1], south[west + 1], row), i);
      const int x = i - HeightMap::margin;
      const int z = row - HeightMap::margin;
      surface(x, z) = shape(fields, corner.x + x, corner.z + z);
    }
  }

  for (int z = 1 - HeightMap::margin; z < chunk_side + HeightMap::margin - 1; ++z) {
    for (int x = 1 - HeightMap::margin; x < chunk_side + HeightMap::margin - 1; ++x) {
      const int lowest = std::min({surface(x - 1, z).height, surface(x + 1, z).height,
                                   surface(x, z - 1).height, surface(x, z + 1).height});
      surface(x, z) = covered(surface(x, z), corner.x + x, corner.z + z, surface(x, z).height - lowest);
    }
  }
  return surface;
}

}  // namespace parlor::voxel
