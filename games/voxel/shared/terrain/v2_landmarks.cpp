// Where landmarks stand, and of what kind. v2_ruins.cpp builds them.

#include "voxel/shared/terrain/v2_landmarks.hpp"

#include "voxel/shared/terrain/geography.hpp"

namespace parlor::voxel::v2 {

namespace {

using Kind = Landmark::Kind;

std::optional<Kind> kind_for(Biome biome, Random& random) {
  const auto one_of = [&](float odds, std::initializer_list<Kind> kinds) {
    return random.chance(odds) ? std::optional(kinds.begin()[random.below(kinds.size())]) : std::nullopt;
  };
  switch (biome) {
    case Biome::river:
    case Biome::peaks: return std::nullopt;
    case Biome::ocean:
    case Biome::beach: return one_of(0.2F, {Kind::arch});
    case Biome::badlands: return one_of(0.5F, {Kind::arch});
    case Biome::desert: return one_of(0.35F, {Kind::pyramid, Kind::temple, Kind::arch, Kind::wall});
    case Biome::jungle: return one_of(0.45F, {Kind::pyramid, Kind::temple});
    case Biome::swamp:
    case Biome::taiga:
    case Biome::snowy_taiga: return one_of(0.35F, {Kind::hut, Kind::hut, Kind::tower});
    case Biome::tundra:
    case Biome::alpine: return one_of(0.35F, {Kind::stone_circle, Kind::tower});
    default:
      return one_of(0.3F,
                    {Kind::tower, Kind::tower, Kind::wall, Kind::temple, Kind::hut, Kind::stone_circle});
  }
}

/// A ruin needs dry ground that is about level. An arch may stand in shallow water.
bool fits(const Relief& relief, const Landmark& landmark) {
  const bool is_arch = landmark.kind == Kind::arch;
  const int lowest = is_arch ? sea_level - 9 : sea_level;
  const int leeway = is_arch || landmark.kind == Kind::wall ? 8 : 4;
  const BlockPos reach = landmark.reach();
  const auto suits = [&](BlockPos step) {
    const BlockPos at =
        landmark.origin + BlockPos{step.x * ((reach.x + 3) / 4 * 4), 0, step.z * ((reach.z + 3) / 4 * 4)};
    const int height = site_at(relief, at.x, at.z).height;
    return height >= lowest && std::abs(height - landmark.origin.y) <= leeway;
  };
  return landmark.site.height >= lowest &&
         std::ranges::all_of(
             std::array{BlockPos{-1, 0, -1}, BlockPos{1, 0, -1}, BlockPos{-1, 0, 1}, BlockPos{1, 0, 1}},
             suits);
}

}  // namespace

BlockPos Landmark::reach() const {
  constexpr std::array<BlockPos, 7> reaches{
      {{7, 0, 7}, {26, 0, 3}, {12, 0, 9}, {5, 0, 4}, {14, 0, 14}, {9, 0, 9}, {28, 0, 9}}};
  const BlockPos own = reaches[index(kind)];
  return turned ? BlockPos{own.z, 0, own.x} : own;
}

bool Landmark::is_within(int margin, BlockPos of) const {
  return std::abs(of.x - origin.x) <= reach().x + margin && std::abs(of.z - origin.z) <= reach().z + margin;
}

std::optional<Landmark> find_landmark(const Relief& relief, std::uint32_t seed, ColumnPos column) {
  // This leaves room for the longest landmark, and for a tree that it keeps away.
  constexpr int border = 40;
  const BlockPos corner = chunk_at(column, 0).corner();
  const int west = floor_divide(corner.x, Landmark::square) * Landmark::square;
  const int north = floor_divide(corner.z, Landmark::square) * Landmark::square;
  Random random(hash_place(seed, west, 6, north));
  const auto inside = [&] { return border + 4 * random.between(0, (Landmark::square - 2 * border) / 4 - 1); };
  const BlockPos place{west + inside(), 0, north + inside()};
  const Site site = site_at(relief, place.x, place.z);
  const auto kind = kind_for(site.biome, random);
  if (!kind) return std::nullopt;
  const Landmark landmark{*kind,
                          {place.x, site.height, place.z},
                          random.chance(0.5F),
                          site,
                          static_cast<std::uint32_t>(random.next())};
  return fits(relief, landmark) ? std::optional(landmark) : std::nullopt;
}

}  // namespace parlor::voxel::v2
