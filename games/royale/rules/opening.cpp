#include "royale/rules/opening.hpp"

#include <algorithm>
#include <array>

#include "royale/rules/arena.hpp"
#include "royale/rules/loot.hpp"
#include "royale/rules/vision.hpp"
#include "royale/rules/zone.hpp"

namespace parlor::royale {

namespace {

constexpr int most_spawn_attempts = 60;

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
  return terrain.map().canopy_touching(tile) == ObstacleId::none;
}

class SpawnPlanner {
 public:
  SpawnPlanner(const World& world, int team_size, Random& random)
      : world_(world), team_size_(team_size), random_(random) {}

  /// One camp in each of `count` regions, or fewer if this attempt ran out of hidden places.
  std::vector<Camp> plan(std::vector<TileRect> regions, int count) {
    camps_.clear();
    random_.shuffle(regions);
    for (const TileRect& region : regions) {
      if (std::ssize(camps_) < count) settle_in(region);
    }
    return camps_;
  }

 private:
  void settle_in(const TileRect& region) {
    std::vector<TilePos> tiles;
    for (const TilePos tile : region) {
      if (has_elbow_room(world_.terrain, tile, team_size_)) tiles.push_back(tile);
    }
    random_.shuffle(tiles);
    for (const TilePos tile : tiles) {
      Camp camp = camp_at(world_.map->centre_of(tile), team_size_, world_.rules);
      if (std::ranges::all_of(camps_,
                              [&](const Camp& other) { return hidden_from_each_other(camp, other); })) {
        camps_.push_back(std::move(camp));
        return;
      }
    }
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
  Vision vision_;
  std::vector<Camp> camps_;
};

}  // namespace

OrProblem<World> open_world(const Opening& opening, const Rules& rules) {
  const auto arena = generate_arena(opening.teams * opening.team_size, opening.map_seed, rules);
  if (!arena) return std::unexpected(arena.error());
  World world(rules, arena->map, opening.seed);

  Random random = Random::stream(opening.seed, "spawns");
  SpawnPlanner planner(world, opening.team_size, random);
  std::vector<Camp> camps;
  for (int attempt = 0; std::ssize(camps) < opening.teams; ++attempt) {
    if (attempt == most_spawn_attempts)
      return problem(
          "the map has too few places out of each other's sight; raise map.size, or lower map.opening or "
          "loot.start_reach");
    camps = planner.plan(arena->regions, opening.teams);
  }
  // The first to be placed had the pick of the map.
  random.shuffle(camps);
  for (const Camp& camp : camps) add_team(world, camp);

  lay_out_loot(world);
  open_zone(world);
  index_players(world);
  index_world(world);
  return world;
}

}  // namespace parlor::royale
