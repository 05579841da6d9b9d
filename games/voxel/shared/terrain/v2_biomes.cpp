// Chooses a site's biome by its warmth, wetness and height, and its blocks by its biome and slope. A site
// depends on no neighbour, so that the far view can ask for one alone.

#include "voxel/shared/terrain/v2_biomes.hpp"

#include "voxel/shared/terrain/geography.hpp"

namespace parlor::voxel::v2 {

namespace {

constexpr int spacing = 4;

std::uint32_t luck_at(int x, int z) { return hash_place(0, x >> 1, 0, z >> 1); }

Biome lowland_biome(const Fields& fields, float fray) {
  const float warmth = fields.warmth + fray;
  const float wetness = fields.wetness + fray;
  const float variety = fields.variety + 2 * fray;
  if (fields.badlands + 4 * fray > 0.3F) return Biome::badlands;
  if (warmth < -0.56F) return wetness > 0 ? Biome::snowy_taiga : Biome::tundra;
  if (warmth < -0.28F) return wetness > -0.25F ? Biome::taiga : Biome::meadow;
  if (warmth > 0.36F && wetness < 0) return Biome::desert;
  if (warmth > 0.28F) return wetness < 0.24F ? Biome::savanna : Biome::jungle;
  if (wetness > 0.45F && fields.height < 3.5F) return Biome::swamp;
  if (wetness > 0.08F)
    return variety > 0.25F ? Biome::birch_wood : variety < -0.35F ? Biome::dark_forest : Biome::forest;
  if (variety > 0.45F && wetness > -0.35F) return Biome::grove;
  return variety < -0.1F ? Biome::meadow : Biome::plains;
}

/// Above 1 there is snow.
float altitude_of(const Fields& fields, float height) {
  return (height + 9 * fields.patches) / std::max(90.0F, 172 + 70 * fields.warmth);
}

Biome biome_of(const Fields& fields, float height, float fray) {
  const float altitude = altitude_of(fields, height) + fray;
  if (altitude > 1) return Biome::peaks;
  const Biome lowland = lowland_biome(fields, fray);
  if (lowland == Biome::swamp && height > -3) return lowland;
  if (height < sea_level) return fields.height > 1 && fields.shore > 0 ? Biome::river : Biome::ocean;
  if (height < 2.4F + 20 * fray && fields.shore < 90) return Biome::beach;
  if (lowland == Biome::badlands || lowland == Biome::tundra) return lowland;
  if (altitude > 0.66F) return Biome::alpine;
  if (altitude > 0.42F && fields.warmth < 0.3F && lowland != Biome::snowy_taiga) return Biome::taiga;
  return lowland;
}

Material rock_of(const Fields& fields, Biome biome) {
  if (biome == Biome::badlands) return strata;
  if (biome == Biome::desert && fields.height < 60) return Material::sandstone;
  if (fields.sea_cliff < 9 || fields.height > 24 + 8 * fields.patches) return Material::stone;
  return fields.warmth < -0.28F ? Material::basalt : fields.warmth < 0.3F ? Material::chalk : Material::stone;
}

struct Cover {
  Material top;
  Material soil;
};

Cover mountain_cover(const Fields& fields, const Site& site, float slope) {
  const float altitude = altitude_of(fields, site.height);
  if (site.biome == Biome::peaks && slope < std::min(1.9F, 2.6F * altitude - 1.7F))
    return {Material::snow, Material::snow};
  if (slope > 0.95F || site.biome == Biome::peaks) return {Material::stone, Material::stone};
  if (slope + 3 * altitude > 3.25F) return {Material::gravel, Material::gravel};
  if (fields.warmth < -0.56F) return {Material::snowy_grass, Material::dirt};
  return {fields.warmth > 0.3F ? Material::dry_grass : Material::grass, Material::dirt};
}

Cover cover_of(const Fields& fields, const Site& site, float slope) {
  const auto all = [](Material material) { return Cover{material, material}; };
  const auto turf = [&](Material top) { return slope > 1.15F ? all(site.rock) : Cover{top, Material::dirt}; };
  switch (site.biome) {
    case Biome::ocean:
    case Biome::river:
      return all(site.height < -12 || fields.warmth < -0.28F ? Material::gravel : Material::sand);
    case Biome::beach: return all(fields.warmth < -0.28F ? Material::gravel : Material::sand);
    case Biome::desert: return slope > 0.8F ? all(site.rock) : Cover{Material::sand, Material::sandstone};
    case Biome::badlands:
      if (slope > 0.16F) return all(strata);
      return {site.height > 62 && fields.patches > -0.3F ? Material::dry_grass : Material::sand, strata};
    case Biome::swamp:
      return site.height < sea_level || fields.patches < -0.25F ? all(Material::silt) : turf(Material::grass);
    case Biome::savanna: return turf(Material::dry_grass);
    case Biome::snowy_taiga: return turf(Material::snowy_grass);
    case Biome::tundra:
      return turf(0.12F * fields.patches + 0.2F * fields.variety + fields.warmth > -0.66F
                      ? Material::dry_grass
                      : Material::snowy_grass);
    case Biome::jungle: return slope > 1.6F ? all(site.rock) : Cover{Material::grass, Material::dirt};
    case Biome::alpine:
    case Biome::peaks: return mountain_cover(fields, site, slope);
    default: return turf(Material::grass);
  }
}

/// `luck` is a hash of the place, which roughens the borders between biomes.
Site site_of(const Fields& fields, std::uint32_t luck) {
  const float height = height_of(fields);
  const float fray = static_cast<float>(luck & 255U) * (0.012F / 255) + 0.02F * fields.patches;
  Site site{.height = static_cast<std::int16_t>(floor_to_int(height)),
            .biome = biome_of(fields, height, fray),
            .frozen = fields.warmth + fray < -0.66F,
            .growth = static_cast<std::uint8_t>(std::clamp(175 + 230 * fields.patches, 0.0F, 255.0F))};
  // Only palms grow on a beach.
  if (site.biome == Biome::beach && fields.warmth < 0.15F) site.growth = 0;
  site.rock = rock_of(fields, site.biome);
  const Cover cover = cover_of(fields, site, fields.slope + 4 * fray);
  site.top = cover.top == strata ? stratum_at(site.height) : cover.top;
  site.soil = cover.soil;
  return site;
}

}  // namespace

Material stratum_at(int y) {
  using enum Material;
  static constexpr std::array bands{
      brown_rock,  red_rock,    brown_rock,  orange_rock, orange_rock, orange_rock, sandstone,   sandstone,
      orange_rock, orange_rock, red_rock,    orange_rock, orange_rock, orange_rock, orange_rock, sandstone,
      chalk,       sandstone,   sandstone,   orange_rock, orange_rock, brown_rock,  brown_rock,  red_rock,
      orange_rock, orange_rock, orange_rock, sandstone,   orange_rock, orange_rock, red_rock};
  return bands[(y - world_bottom) % bands.size()];
}

Site site_at(const Relief& relief, int x, int z) { return site_of(relief.sample(x, z), luck_at(x, z)); }

SiteMap::SiteMap(const Relief& relief, ColumnPos column) {
  constexpr int samples = side / spacing + 1;
  const BlockPos corner = chunk_at(column, 0).corner() - BlockPos{margin, 0, margin};
  const auto sample_row = [&](int z) {
    std::array<Fields, samples> row;
    for (int i = 0; i < samples; ++i) row[i] = relief.sample(corner.x + i * spacing, corner.z + z);
    return row;
  };
  const auto share = [](int step) { return static_cast<float>(step % spacing) / spacing; };
  auto south = sample_row(0);
  auto north = south;
  for (int z = 0; z < side; ++z) {
    if (z % spacing == 0) north = std::exchange(south, sample_row(z + spacing));
    Fields east = blend(north[0], south[0], share(z));
    Fields west;
    for (int x = 0; x < side; ++x) {
      if (x % spacing == 0)
        west = std::exchange(east, blend(north[x / spacing + 1], south[x / spacing + 1], share(z)));
      sites_[z * side + x] = site_of(blend(west, east, share(x)), luck_at(corner.x + x, corner.z + z));
    }
  }
}

}  // namespace parlor::voxel::v2
