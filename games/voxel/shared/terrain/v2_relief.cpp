// The height map of version 2. Continents and hills are octaves of noise. A range follows the line where a
// slow field crosses zero, and a river that of another, with the land scaled down toward it into a U-shaped
// valley or a canyon. All of this is done in dual numbers, so the slope is known, and gullies are then cut
// down it. Cliffs come last, a block at a time, as steps in the blended height. Every number in the files of
// version 2 is part of it, and worlds rely on none of them changing.

#include "voxel/shared/terrain/v2_relief.hpp"

#include <array>
#include <bit>

namespace parlor::voxel::v2 {

namespace {

constexpr float valley_floor = 2.2F;
constexpr float terrace_height = 26;

Dual mix(Dual from, Dual to, Dual share) { return from + (to - from) * share; }

/// Squeezes what is over y 280, so that no peak nears the top of the world.
float capped(float height) {
  const float over = std::max(0.0F, height - 280);
  return height - over + over * 80 / (80 + over);
}

}  // namespace

Fields blend(const Fields& from, const Fields& to, float share) {
  using Vectors = std::array<Lanes, sizeof(Fields) / sizeof(Lanes)>;
  auto blended = std::bit_cast<Vectors>(from);
  const auto ends = std::bit_cast<Vectors>(to);
  for (std::size_t i = 0; i < ends.size(); ++i) blended[i] += (ends[i] - blended[i]) * share;
  return std::bit_cast<Fields>(blended);
}

float height_of(const Fields& fields) {
  float height = fields.height;
  if (fields.terracing > 0) {
    const float steps = (height + fields.bedding) * (1 / terrace_height);
    height += fields.terracing * terrace_height * (0.5F - (steps - static_cast<float>(floor_to_int(steps))));
  }
  // A sea cliff has fallen rock at its foot, and in places a ledge.
  const float ledge = 12 * fields.patches - 2;
  height += fields.sea_cliff * (fields.shore < 0       ? 0.12F * ramp(fields.shore, -9, 0)
                                : fields.shore < ledge ? 0.6F
                                                       : 1);
  const float bed = std::min(height, -4.0F);
  return bed + (height - bed) * ramp(std::abs(fields.river), 0.002F, 0.024F);
}

Relief::Relief(std::uint32_t seed)
    : continents_(Random::stream(seed, "continents"), 3400, 6),
      islands_(Random::stream(seed, "islands"), 420, 2),
      spines_(Random::stream(seed, "spines"), 3600, 2, 0.35F),
      uplift_(Random::stream(seed, "uplift"), 3000, 1),
      peaks_(Random::stream(seed, "peaks"), 700, 2, 0.4F),
      horns_(Random::stream(seed, "horns"), 330, 1),
      hills_(Random::stream(seed, "hills"), 380, 3, 0.4F),
      mesas_(Random::stream(seed, "mesas"), 400, 4),
      towers_(Random::stream(seed, "towers"), 120, 2, 0.3F),
      rivers_(Random::stream(seed, "rivers"), 2100, 4, 0.42F),
      gullies_(Random::stream(seed, "gullies"), 170, 4, 0.5F),
      crags_(Random::stream(seed, "crags"), 800, 2),
      warmth_(Random::stream(seed, "warmth"), 3200, 3, 0.4F),
      wetness_(Random::stream(seed, "wetness"), 1500, 3),
      variety_(Random::stream(seed, "variety"), 760, 2),
      patches_(Random::stream(seed, "patches"), 44, 2) {}

Dual Relief::continent_at(int x, int z) const {
  const Dual continent = continents_.at(x, z) + 0.34F;
  if (continent.value >= 0) return continent;
  return continent + ramp(islands_.at(x, z), 0.25F, 1.15F) * ramp(continent, 0, -0.16F) * 0.75F;
}

Dual Relief::range_at(int x, int z) const {
  const Dual spine = ramp(soft_abs(spines_.at(x, z), 0.03F), 0.44F, -0.08F);
  return spine.value > 0 ? spine * ramp(uplift_.at(x, z), -0.65F, 0.15F) : Dual{};
}

Fields Relief::sample(int x, int z) const {
  const Dual continent = continent_at(x, z);
  const Dual warmth = warmth_.at(x, z);
  const Dual wetness = wetness_.at(x, z);
  const Dual variety = variety_.at(x, z);
  const Dual patches = patches_.at(x, z);
  const Dual crags = crags_.at(x, z);
  const Dual hills = hills_.at(x, z);
  const Dual river = rivers_.at(x, z);

  const Dual inland = ramp(continent, 0, 0.25F);
  const Dual range = range_at(x, z) * ramp(continent, -0.15F, 0.55F);

  const Dual arid =
      ramp(warmth, 0.26F, 0.38F) * ramp(wetness, 0.1F, -0.05F) * ramp(range, 0.35F, 0.05F) * inland;
  const Dual badlands = arid * ramp(variety + warmth * -0.5F, -0.5F, -0.3F);
  const Dual karst = ramp(warmth, 0.26F, 0.4F) * ramp(wetness, 0.22F, 0.4F) * ramp(range, 0.3F, 0.02F);
  const Dual swamp = ramp(wetness, 0.42F, 0.6F) * ramp(soft_abs(warmth + -0.05F, 0.01F), 0.3F, 0.18F) *
                     ramp(range, 0.1F, 0) * ramp(continent, -0.06F, 0);
  const float cliffs = ramp(crags.value, -0.1F, 0.3F) * (1 - swamp.value);

  Dual height = ramp(continent, -0.5F, 0.1F) * 34 + ramp(continent, -0.08F, 0.06F) * 5 +
                ramp(continent, 0, 0.9F) * 18 + -34.4F;
  height = height + (hills + 0.6F) * inland * (ramp(crags, -0.4F, 0.7F) * 24 + 9);
  if (range.value > 0) {
    const Dual ridge = soft_abs(peaks_.at(x, z), 0.1F) * -0.85F + 1.05F;
    // Where two ridges cross there is a summit.
    const Dual horn = soft_abs(horns_.at(x, z), 0.12F) * -1 + 1.1F;
    height = height + range * (ridge * ridge * (horn * 150 + variety * 40 + 105) + horn * 28 + 72);
  }
  if (badlands.value > 0) {
    const Dual mesa = mesas_.at(x, z);
    const Dual canyon = ramp(soft_abs(peaks_.at(x, z) + mesa * 0.15F, 0.01F), 0.02F, 0.2F);
    height = height + badlands * canyon * (ramp(mesa, -0.3F, 0.1F) * 54 + ramp(mesa, 0.45F, 0.7F) * 28);
  }
  if (arid.value > 0 || karst.value > 0) {
    const Dual towers = towers_.at(x, z);
    const Dual dunes = soft_abs(towers + patches * 0.12F, 0.04F) * -13 + 7;
    height = height + (arid - badlands) * dunes +
             karst * ramp(continent, -0.4F, -0.1F) * ramp(towers, 0.25F, 0.85F) * 78;
  }
  height = mix(height, patches * 1.1F + 0.4F, swamp);

  const Dual from_river = soft_abs(river, 0.001F);
  const float width = 0.17F + 0.3F * range.value - 0.1F * badlands.value;
  const Dual valley = ramp(from_river, 0.016F, width);
  if (height.value > valley_floor) height = mix(Dual{valley_floor}, height, valley);
  const float steepness = height.slope();
  const float erosion = ramp(range.value, 0, 0.3F) * ramp(height.value, 3, 90) * 0.125F;
  if (erosion > 0) {
    const Dual buttresses = soft_abs(towers_.at(x, z), 0.03F) * -1 + 0.4F;
    height =
        gullies_.erode(x, z, height, erosion) + buttresses * (190 * erosion * ramp(height.value, 30, 190));
  }
  height = height + patches * (0.7F + 3 * ramp(steepness, 0.3F, 1.6F));

  const float crag_bands = 0.55F * ramp(crags.value, 0, 0.5F) * ramp(range.value, 0.05F, 0.3F) *
                           ramp(height.value, 190, 120) * ramp(steepness, 0.3F, 1);
  const float terracing =
      std::max({0.68F * badlands.value, 0.6F * karst.value * ramp(steepness, 0.1F, 1), crag_bands}) *
      ramp(height.value, 4, 16);
  const float coast = ramp(continent.value, 0.42F, 0.06F) * cliffs;
  return {.height = capped(height.value - 4 * coast),
          .slope = height.slope() * (1 - terracing),
          .river = river.value,
          .shore = 900 * continent.value + 17 * patches.value,
          .sea_cliff = coast * (4 + (36 + 10 * hills.value) * ramp(from_river.value, 0.02F, 0.14F)),
          .terracing = terracing,
          .bedding = (1 - badlands.value) * 22 * hills.value,
          .badlands = badlands.value,
          .warmth = warmth.value,
          .wetness = wetness.value,
          .variety = variety.value,
          .patches = patches.value};
}

}  // namespace parlor::voxel::v2
