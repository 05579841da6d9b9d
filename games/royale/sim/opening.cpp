#include "royale/sim/opening.hpp"

#include <algorithm>
#include <array>

#include "royale/errors.hpp"
#include "royale/sim/arena.hpp"
#include "royale/sim/cars.hpp"
#include "royale/sim/loot.hpp"
#include "royale/sim/vision.hpp"
#include "royale/sim/zone.hpp"

namespace parlor::royale {

namespace {

constexpr int most_spawn_attempts = 60;
/// After so many, the planner gives up variety for shelter, and lets teams share a region.
constexpr int carefree_attempts = 3;
constexpr int most_camps_in_a_region = 3;

using Camp = std::vector<Vec2>;

/// A team stands round the centre of one tile.
Camp camp_at(Vec2 centre, int team_size, const Rules& rules) {
  if (team_size == 1) return {centre};
  constexpr std::array<Vec2, max_team_size> corners{{{-1, -1}, {1, 1}, {1, -1}, {-1, 1}}};
  Camp camp;
  for (int i = 0; i < team_size; ++i) camp.push_back(centre + corners[i] * (1.3F * rules.player.body_radius));
  return camp;
}

bool has_elbow_room(const Terrain& terrain, TilePos tile, int team_size) {
  for (const TilePos near : TileRect{tile, tile}.grown(team_size > 1 ? 1 : 0)) {
    if (!terrain.is_open(near)) return false;
  }
  // A building's loot would be a head start.
  for (const TilePos near : TileRect{tile, tile}.grown(2)) {
    if (terrain.map().building_on(near) != nullptr) return false;
  }
  return terrain.map().canopy_touching(tile) == ObstacleId::none && !terrain.map().is_riverside(tile);
}

/// How much ground is in sight from a point, roughly.
float exposure_at(Vec2 point, const Map& map, const Rules& rules) {
  constexpr int rays = 16;
  float area = 0;
  for (int i = 0; i < rays; ++i) {
    const Ray ray{point, Angle::from_units(i * Angle::full_turn / rays).direction()};
    const float range = map.range_to_wall(ray, rules.view.size.x / 2);
    area += range * range;
  }
  return area;
}

class SpawnPlanner {
 public:
  SpawnPlanner(const World& world, int team_size, Random& random)
      : world_(world),
        team_size_(team_size),
        random_(random),
        exposure_(world.map->walls().width(), world.map->walls().height()) {}

  /// `count` camps, or fewer if this attempt ran out of hidden places.
  std::vector<Camp> plan(std::vector<TileRect> regions, int count) {
    camps_.clear();
    ++attempts_;
    random_.shuffle(regions);
    for (int round = 0; round < (is_desperate() ? most_camps_in_a_region : 1); ++round) {
      for (const TileRect& region : regions) {
        if (std::ssize(camps_) < count) settle_in(region);
      }
    }
    return camps_;
  }

 private:
  [[nodiscard]] bool is_desperate() const { return attempts_ > carefree_attempts; }

  void settle_in(const TileRect& region) {
    std::vector<TilePos> tiles;
    for (const TilePos tile : region) {
      if (has_elbow_room(world_.terrain, tile, team_size_)) tiles.push_back(tile);
    }
    random_.shuffle(tiles);
    if (is_desperate()) put_sheltered_first(tiles);
    for (const TilePos tile : tiles) {
      Camp camp = camp_at(world_.map->centre_of(tile), team_size_, world_.rules);
      if (std::ranges::all_of(camps_,
                              [&](const Camp& other) { return hidden_from_each_other(camp, other); })) {
        camps_.push_back(std::move(camp));
        return;
      }
    }
  }

  void put_sheltered_first(std::vector<TilePos>& tiles) {
    for (const TilePos tile : tiles) {
      if (exposure_[tile] == 0)
        exposure_[tile] = exposure_at(world_.map->centre_of(tile), *world_.map, world_.rules);
    }
    std::ranges::stable_sort(tiles, {}, [this](TilePos tile) { return exposure_[tile]; });
  }

  bool hidden_from_each_other(const Camp& one, const Camp& other) {
    if (!Box::around(one[0], sight_reach(world_.rules)).contains(other[0])) return true;
    // Not so close that an enemy's first loot is as near as one's own.
    if (within(one[0], other[0], world_.rules.loot.start_reach)) return false;
    return !sees_any(one, other) && !sees_any(other, one);
  }

  bool sees_any(const Camp& eyes, const Camp& targets) {
    return std::ranges::any_of(eyes, [&](Vec2 eye) {
      vision_.look(world_.terrain, world_.rules, {.position = eye});
      return std::ranges::any_of(
          targets, [&](Vec2 at) { return vision_.sees({at, world_.rules.player.body_radius}); });
    });
  }

  const World& world_;
  int team_size_;
  Random& random_;
  Grid<float> exposure_;
  int attempts_ = 0;
  Vision vision_;
  std::vector<Camp> camps_;
};

}  // namespace

Expected<World> open_world(const Opening& opening, const Rules& rules) {
  const auto arena = generate_arena(opening.teams * opening.team_size, opening.map_seed, rules);
  if (!arena) return std::unexpected(arena.error());
  World world(rules, arena->map, opening.seed);

  Random random = Random::stream(opening.seed, "spawns");
  SpawnPlanner planner(world, opening.team_size, random);
  std::vector<Camp> camps;
  for (int attempt = 0; std::ssize(camps) < opening.teams; ++attempt) {
    if (attempt == most_spawn_attempts) return std::unexpected(errors::too_few_spawns());
    camps = planner.plan(arena->regions, opening.teams);
  }
  // The first to be placed had the pick of the map.
  random.shuffle(camps);
  for (const Camp& camp : camps) add_team(world, camp);

  lay_out_loot(world);
  park_cars(world);
  open_zone(world);
  index_players(world);
  index_world(world);
  return world;
}

}  // namespace parlor::royale
