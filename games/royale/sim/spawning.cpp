// Spawn placement, by rejection sampling. Each team gets a random free tile of a random region, and a tile is
// rejected if the team would see, or be seen by, one that is already placed. After a few failed attempts the
// planner tries the most sheltered tiles first, and lets teams share a region. If the rules limit the search
// and it has run out, the remaining teams are only kept apart, and may see each other.

#include "royale/sim/spawning.hpp"

#include <algorithm>
#include <array>

#include "royale/errors.hpp"
#include "royale/sim/arena.hpp"
#include "royale/sim/goals.hpp"
#include "royale/sim/loot.hpp"
#include "royale/sim/systems.hpp"
#include "royale/sim/vision.hpp"

namespace parlor::royale {

namespace {

constexpr int most_spawn_attempts = 60;
/// After so many, the planner gives up variety for shelter, and lets teams share a region.
constexpr int strict_attempts = 3;
constexpr int most_groups_in_a_region = 3;
/// A limited search's budget, which the built-in rules stay within. Judging one tile costs 1.
constexpr int most_effort = 10'000;
constexpr int effort_of_attempt = 100;

using SpawnGroup = std::vector<Vec2>;

/// A team stands round the centre of one tile.
SpawnGroup group_at(Vec2 centre, int team_size, const Rules& rules) {
  if (team_size == 1) return {centre};
  constexpr std::array<Vec2, max_squad_size> corners{{{-1, -1}, {1, 1}, {1, -1}, {-1, 1}}};
  SpawnGroup group;
  for (int i = 0; i < team_size; ++i)
    group.push_back(centre + corners[i] * (1.3F * rules.player.body_radius));
  return group;
}

bool has_space(const Terrain& terrain, TilePos tile, int team_size) {
  for (const TilePos near : TileRect{tile, tile}.grown(team_size > 1 ? 1 : 0)) {
    if (!terrain.is_open(near)) return false;
  }
  // A building's loot would be a head start.
  for (const TilePos near : TileRect{tile, tile}.grown(2)) {
    if (terrain.map().building_on(near) != nullptr) return false;
  }
  return terrain.map().canopy_touching(tile) == ObstacleId::none && !terrain.map().is_waterside(tile);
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

  /// `count` groups, or fewer if this attempt ran out of hidden places.
  std::vector<SpawnGroup> plan(std::vector<TileRect> regions, int count) {
    groups_.clear();
    ++attempts_;
    effort_ += effort_of_attempt;
    random_.shuffle(regions);
    for (int round = 0; round < (is_relaxed() ? most_groups_in_a_region : 1); ++round) {
      for (const TileRect& region : regions) {
        if (std::ssize(groups_) < count) settle_in(region);
      }
    }
    return groups_;
  }

  [[nodiscard]] bool is_spent() const { return world_.rules.map.limits_search && effort_ > most_effort; }

 private:
  [[nodiscard]] bool is_relaxed() const { return attempts_ > strict_attempts || is_spent(); }

  void settle_in(const TileRect& region) {
    std::vector<TilePos> tiles;
    for (const TilePos tile : region) {
      if (has_space(world_.terrain, tile, team_size_)) tiles.push_back(tile);
    }
    random_.shuffle(tiles);
    if (is_relaxed() && !is_spent()) put_sheltered_first(tiles);
    for (const TilePos tile : tiles) {
      ++effort_;
      SpawnGroup group = group_at(world_.map->centre_of(tile), team_size_, world_.rules);
      if (std::ranges::all_of(
              groups_, [&](const SpawnGroup& other) { return hidden_from_each_other(group, other); })) {
        groups_.push_back(std::move(group));
        return;
      }
    }
  }

  void put_sheltered_first(std::vector<TilePos>& tiles) {
    effort_ += static_cast<int>(tiles.size()) / 4;
    for (const TilePos tile : tiles) {
      if (exposure_[tile] == 0)
        exposure_[tile] = exposure_at(world_.map->centre_of(tile), *world_.map, world_.rules);
    }
    std::ranges::stable_sort(tiles, {}, [this](TilePos tile) { return exposure_[tile]; });
  }

  bool hidden_from_each_other(const SpawnGroup& one, const SpawnGroup& other) {
    if (!Box::around(one[0], sight_reach(world_.rules)).contains(other[0])) return true;
    // Not so close that an enemy's first loot is as near as one's own.
    if (within(one[0], other[0], world_.rules.loot.start_reach)) return false;
    return is_spent() || (!sees_any(one, other) && !sees_any(other, one));
  }

  bool sees_any(const SpawnGroup& eyes, const SpawnGroup& targets) {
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
  int effort_ = 0;
  Vision vision_;
  std::vector<SpawnGroup> groups_;
};

/// False if the map has too few places that are out of each other's sight.
bool spawn_in_hiding(World& world, const std::vector<TileRect>& regions, const WorldParams& params) {
  Random random = Random::stream(params.seed, "spawns");
  SpawnPlanner planner(world, params.team_size, random);
  std::vector<SpawnGroup> groups;
  for (int attempt = 0; std::ssize(groups) < params.teams; ++attempt) {
    const bool is_last = attempt + 1 == most_spawn_attempts || planner.is_spent();
    groups = planner.plan(regions, params.teams);
    if (is_last && std::ssize(groups) < params.teams) return false;
  }
  // Shuffled, because the first to be placed get the best spots.
  random.shuffle(groups);
  for (const SpawnGroup& group : groups) add_team(world, group);
  return true;
}

/// The plane or the goal then puts them in their places.
void add_teams(World& world, const WorldParams& params) {
  constexpr int dummies = 5;
  const auto add = [&](int size, std::size_t squad_size) { add_team(world, SpawnGroup(size), squad_size); };
  if (params.goal == Goal::infection || params.goal == Goal::practice) {
    add(params.teams * params.team_size, 1);
    add(params.goal == Goal::practice ? dummies : 0, 1);
    return;
  }
  for (int team = 0; team < params.teams; ++team) add(params.team_size, max_squad_size);
}

}  // namespace

Expected<World> create_world(const WorldParams& params, const Rules& rules) {
  const auto arena = generate_arena(params.teams * params.team_size, params.map_seed, rules);
  if (!arena) return std::unexpected(arena.error());
  World world(rules, arena->map, params.seed);
  world.goal = params.goal;
  if (rules.map.island || params.goal != Goal::survive) {
    add_teams(world, params);
    if (!has_respawns(params.goal)) board_plane(world);
  } else if (!spawn_in_hiding(world, arena->regions, params)) {
    return std::unexpected(errors::too_few_spawns());
  }
  start_goal(world);
  if (params.goal != Goal::gun_game) lay_out_loot(world);
  if (!has_respawns(params.goal)) park_cars(world);
  open_zone(world);
  index_players(world);
  index_world(world);
  return world;
}

}  // namespace parlor::royale
