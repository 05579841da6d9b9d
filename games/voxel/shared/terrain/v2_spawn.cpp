// Finds where a player starts. Open places are tried at random, and from each a ray is marched over the
// height map in several directions. The best view has ground that falls away, water in sight, and peaks
// behind.

#include "voxel/shared/terrain/v2_terrain.hpp"

namespace parlor::voxel::v2 {

namespace {

struct View {
  BlockPos ground;
  Angle yaw;
  float worth = 0;
};

BlockPos lattice_point(BlockPos from, Angle yaw, float distance) {
  const Vec2 way = yaw.direction() * (distance / 4);
  return from + BlockPos{4 * round_to_int(way.y), 0, 4 * round_to_int(way.x)};
}

bool is_pleasant(const Site& site) {
  const bool is_open =
      site.biome == Biome::plains || site.biome == Biome::meadow || site.biome == Biome::savanna;
  return is_open && site.soil == Material::dirt && site.height >= 12;
}

float worth_of(const Relief& relief, BlockPos ground, Angle yaw) {
  float skyline = -1;
  float worth = 0;
  bool sees_water = false;
  for (const float distance : {12.0F, 32.0F, 64.0F, 110.0F, 170.0F, 250.0F, 380.0F, 540.0F, 760.0F}) {
    const BlockPos at = lattice_point(ground, yaw, distance);
    const Site site = site_at(relief, at.x, at.z);
    const Canopy canopy = canopy_over(site);
    const int top = std::max<int>(site.height, sea_level) + (canopy.cover > 30 ? canopy.height : 0);
    const float rise = static_cast<float>(top - ground.y - 2) / distance;
    if (distance < 200) worth -= 12 * std::max(rise + 0.05F, 0.0F);
    if (distance < 70 && site.height < sea_level) worth -= 3;
    if (rise < skyline) continue;
    skyline = rise;
    worth += site.biome == Biome::peaks ? 1.2F : 0.5F;
    sees_water = sees_water || (site.height < sea_level && distance < 400);
  }
  return worth + 14 * std::clamp(skyline, 0.0F, 0.3F) + (sees_water ? 2.0F : 0.0F);
}

View best_view_from(const Relief& relief, BlockPos ground) {
  constexpr int directions = 10;
  View best;
  for (int turn = 0; turn < directions; ++turn) {
    const Angle yaw = Angle::from_units(turn * Angle::full_turn / directions);
    const float worth = worth_of(relief, ground, yaw);
    if (turn == 0 || worth > best.worth) best = {ground, yaw, worth};
  }
  return best;
}

}  // namespace

/// Whether it is free of caves and landmarks, with no tree close by or just ahead.
bool Terrain::is_clear(BlockPos ground, Angle yaw) const {
  const auto landmark = find_landmark(relief_, seed_, chunk_of(ground).column());
  if (underground_.may_be_hollow(ground) || (landmark && landmark->is_within(6, ground))) return false;
  return std::ranges::all_of(std::array{0.0F, 10.0F, 20.0F}, [&](float distance) {
    const BlockPos at = lattice_point(ground, yaw, distance);
    const ColumnPos column = chunk_of(at).column();
    return std::ranges::none_of(find_trees(seed_, column, SiteMap(relief_, column)), [&](const Tree& tree) {
      return std::max(std::abs(tree.root.x - at.x), std::abs(tree.root.z - at.z)) <= Tree::spread;
    });
  });
}

Stance Terrain::spawn() const {
  constexpr std::size_t compared = 60;
  Random random = Random::stream(seed_, "spawn");
  for (int tries = 0;;) {
    std::vector<View> views;
    for (; views.size() < compared; ++tries) {
      // The search widens, and in the end accepts any dry ground.
      const int range = 400 + tries / 2;
      const BlockPos at{4 * random.between(-range, range), 0, 4 * random.between(-range, range)};
      const Site site = site_at(relief_, at.x, at.z);
      if ((is_pleasant(site) && relief_.sample(at.x, at.z).slope < 0.25F) ||
          (tries > 5000 && site.height > sea_level))
        views.push_back(best_view_from(relief_, {at.x, site.height, at.z}));
    }
    std::ranges::stable_sort(views, std::greater(), &View::worth);
    for (const auto& [ground, yaw, worth] : views) {
      if (is_clear(ground, yaw)) return {.feet = floor_of(ground + BlockPos{0, 1, 0}), .yaw = yaw};
    }
  }
}

}  // namespace parlor::voxel::v2
