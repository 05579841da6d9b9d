#include "royale/sim/arena.hpp"

#include <set>
#include <utility>

#include "royale/shared/join_codec.hpp"
#include "royale/sim/spawning.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

World opened(const WorldParams& opening, const Rules& rules = default_rules()) {
  return create_world(opening, rules).value();
}

Grid<bool> flood(const Terrain& terrain, TilePos from) {
  Grid<bool> reached(terrain.map().walls().width(), terrain.map().walls().height());
  for (std::vector<TilePos> edge{from}; !edge.empty();) {
    const TilePos tile = edge.back();
    edge.pop_back();
    if (!terrain.is_open(tile) || std::exchange(reached[tile], true)) continue;
    for (const TilePos side : {TilePos{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) edge.push_back(tile + side);
  }
  return reached;
}

void expect_connected(const World& world) {
  const Map& map = *world.map;
  const Grid<bool> reached =
      flood(world.terrain, map.tile_of(map.landing_ground_near(world[first].body.position)));
  for (const TilePos tile : reached.bounds()) ASSERT_EQ(reached[tile], world.terrain.is_open(tile));
  for (const Player& player : world.players)
    ASSERT_TRUE(player.body.airborne() || reached[map.tile_of(player.body.position)]);
  for (const Pile& pile : world.piles) ASSERT_EQ(world.terrain.settle({pile.position, 29}), pile.position);
}

void expect_fair(const World& world, std::uint64_t map_seed) {
  const auto regions = generate_arena(static_cast<int>(world.seats.size()), map_seed, world.rules)->regions;
  std::set<std::ptrdiff_t> regions_used;
  Vision vision;
  Snapshot snapshot;
  Terrain memory = world.terrain;
  for (const Seat seat : world.seats) {
    const Vec2 spawn = world[seat].body.position;
    const auto region = std::ranges::find_if(
        regions, [&](const TileRect& one) { return one.contains(world.map->tile_of(spawn)); });
    ASSERT_NE(region, regions.end());
    regions_used.insert(region - regions.begin());

    build_snapshot(world, seat, memory, vision, snapshot);
    ASSERT_TRUE(std::ranges::all_of(snapshot.players,
                                    [](const SeenPlayer& one) { return one.appearance.mate != 0; }));
    ASSERT_EQ(snapshot.players.size() + 1, snapshot.team.size()) << "teammates start together";

    std::set<std::string> near;
    for (const Pile& pile : world.piles) {
      if (within(pile.position, spawn, world.rules.loot.start_reach)) near.insert(world.rules[pile.item].id);
    }
    for (const char* needed : {"pistol", "pistol_ammo", "bandage"})
      ASSERT_TRUE(near.contains(needed)) << needed;
    for (const char* gun : {"shotgun", "sniper", "smg", "rifle"}) ASSERT_FALSE(near.contains(gun)) << gun;
  }
  if (&world.rules == &classic_rules()) ASSERT_EQ(regions_used.size(), world.teams.size());
}

TEST(Arena, AHundredSeedsOfEachRuleSetAreConnectedAndFair) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const World world = opened({.teams = 100, .map_seed = seed, .seed = seed},
                               seed % 2 == 0 ? inland_rules() : classic_rules());
    expect_connected(world);
    expect_fair(world, seed);
  }
}

TEST(Arena, EverySizeOfMatchIsConnectedAndFair) {
  for (const Rules* rules : {&inland_rules(), &classic_rules()}) {
    for (const int team_size : {1, 2, 4}) {
      for (int teams = 2; teams * team_size <= 100; teams += 1 + teams / 20) {
        SCOPED_TRACE(testing::Message() << teams << " teams of " << team_size);
        const World world = opened({teams, team_size, static_cast<std::uint64_t>(teams), 5}, *rules);
        expect_connected(world);
        expect_fair(world, teams);
      }
    }
  }
}

TEST(Arena, ClassicIs10000SquareFor100PlayersOn100PxTilesAndSmallerForFewer) {
  EXPECT_EQ(opened({.teams = 100}, classic_rules()).map->size(), 10'000);
  EXPECT_EQ(opened({.teams = 100}, classic_rules()).map->walls().width(), 100);
  EXPECT_EQ(opened({.teams = 25}, classic_rules()).map->size(), 5000);
  EXPECT_EQ(opened({.teams = 2}, classic_rules()).map->size(), 3000);
}

TEST(Island, HasTwelveNamedPlacesEachWithItsLandmarkAndTwentyKindsOfBuilding) {
  const World world = opened({.teams = 100});
  const Landscape& island = world.map->landscape();
  std::set<std::string> names;
  std::set<LootTable> loot;
  for (const Place& place : island.places) {
    names.insert(place.name);
    const BuildingKindId landmark = world.rules[place.land].landmark.value();
    loot.insert(world.rules[landmark].loot);
    const auto built = std::ranges::find(world.map->buildings(), landmark,
                                         [](const Building& one) { return one.site.kind; });
    ASSERT_NE(built, world.map->buildings().end()) << place.name;
    EXPECT_EQ(island.place_at(built->roof.centre()), &place) << place.name;
  }
  std::set<BuildingKindId> kinds;
  for (const Site& site : island.sites) kinds.insert(site.kind);
  EXPECT_EQ(names.size(), 12U);
  EXPECT_EQ(loot.size(), 12U);
  EXPECT_EQ(kinds.size(), 20U);
  EXPECT_EQ(island.roads.size(), 16U);
  EXPECT_GE(island.lakes.size(), 9U);
  EXPECT_EQ(island.beacons.size(), 12U);
  EXPECT_EQ(world.cars.size(), 20U);
}

TEST(Island, TheSeaAndLakesAreWetAndRoadsAndFloorsDry) {
  const World world = opened({.teams = 100});
  const Map& map = *world.map;
  for (const Vec2 edge : {Vec2{50, 6000}, {13'400, 6000}, {6000, 50}, {6000, 13'400}})
    EXPECT_TRUE(map.is_water(edge));
  for (const Circle& lake : map.landscape().lakes) EXPECT_TRUE(map.is_water(lake.centre));
  for (const Course& road : map.landscape().roads) {
    for (const Vec2 point : road)
      EXPECT_TRUE(!map.is_water(point) && world.terrain.is_open(map.tile_of(point)));
  }
  for (const Building& building : map.buildings()) {
    for (const Vec2 spot : building.loot_spots) EXPECT_FALSE(map.is_water(spot));
  }
}

TEST(Island, AtFullSizeOnlyItsRuinsAndObstaclesChangeWithTheSeed) {
  const World one = opened({.teams = 100, .map_seed = 1});
  const World other = opened({.teams = 100, .map_seed = 2});
  EXPECT_EQ(one.map->landscape().roads, other.map->landscape().roads);
  EXPECT_TRUE(
      std::ranges::equal(one.map->buildings(), other.map->buildings(), {}, &Building::plot, &Building::plot));
  EXPECT_NE(one.map->walls(), other.map->walls());
  EXPECT_NE(opened({.teams = 16, .map_seed = 1}).map->landscape().coast,
            opened({.teams = 16, .map_seed = 2}).map->landscape().coast);
}

/// A client that joins learns just what a replay stores.
void expect_sendable(const World& world) {
  const MatchInfo sent{world.rules, world.map->landscape(), 2, world.goal, world.flight};
  const auto received = decode_join(encode_join(sent));
  ASSERT_TRUE(received);
  EXPECT_EQ(encode_match_info(*received), encode_match_info(sent));
}

TEST(Island, EverySizeIsConnectedAndCanBeSentToAClient) {
  for (int players = 2; players <= 130; ++players) {
    SCOPED_TRACE(players);
    const World world =
        opened({.teams = std::min(players, 100), .map_seed = static_cast<std::uint64_t>(players)});
    expect_connected(world);
    expect_sendable(world);
  }
}

TEST(Island, AnyReleasedSettingOfTheMapMakesOne) {
  Random random(1);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Rules rules = default_rules();
    rules.map.size = rules.map.min_size = random.between(2000.0F, 7000.0F);
    rules.map.tile = static_cast<float>(random.between(100, 200));
    rules.map.scale = random.between(1.0F, 1.5F);
    rules.map.place_size = random.chance(0.2F) ? 1000 : random.between(20, 40);
    rules.river = {random.between(0, 2), random.between(100.0F, 500.0F), 0.6F, random.between(6, 30)};
    SCOPED_TRACE(seed);
    expect_sendable(opened({4, 2, seed, seed, static_cast<Goal>(seed % 4)}, rules));
  }
}

TEST(Arena, RoomsAreCutDownToTheMinimumAndNoWallIsTooLong) {
  const MapRules& rules = classic_rules().map;
  const Arena arena = generate_arena(100, 3, classic_rules()).value();
  for (const TileRect& region : arena.regions) {
    EXPECT_GE(std::min(region.width(), region.height()), rules.min_room);
    EXPECT_LE(std::min(region.width(), region.height()), 2 * rules.min_room);
  }
  // Two arms meet at a hub, and may butt against an older wall's arms in line with them.
  for (const Box& wall : arena.map->wall_boxes()) {
    const float tiles = std::max(wall.max.x - wall.min.x, wall.max.y - wall.min.y) / rules.tile;
    if (tiles < 100) EXPECT_LE(tiles, 4 * (rules.longest_wall + 1) + 1);
  }
}

TEST(Arena, ObstaclesKeepTheirRatiosAndAMarginFromWalls) {
  const auto map = generate_arena(100, 4, classic_rules())->map;
  const Land& maze = classic_rules()[classic_rules().map.lands.at(0)];
  std::vector<float> counts(3);
  for (const Obstacle& obstacle : map->obstacles()) {
    ++counts[index(obstacle.kind)];
    for (const TilePos tile : obstacle.footprint().grown(1)) ASSERT_FALSE(map->is_wall(tile));
  }
  const auto total = static_cast<float>(map->obstacles().size());
  EXPECT_NEAR(total, 100 * maze.obstacles_per_100_tiles, 1);
  for (std::size_t kind = 0; kind < 3; ++kind)
    EXPECT_NEAR(100 * counts[kind] / total, maze.obstacle_ratios[kind], 1);
}

TEST(Arena, PistolAmmunitionIsTheCommonestFindInClassic) {
  const World world = opened({.teams = 100}, classic_rules());
  std::vector<int> piles(world.rules.items.size());
  for (const Pile& pile : world.piles) ++piles[index(pile.item)];
  EXPECT_EQ(std::ranges::max_element(piles) - piles.begin(), index(item("pistol_ammo")));
  EXPECT_GT(piles[index(item("pistol_ammo"))], 2 * piles[index(item("shotgun_ammo"))]);
}

TEST(Arena, TheMapSeedFixesTheTerrainAndNothingElse) {
  const World one = opened({.teams = 50, .map_seed = 9, .seed = 1});
  const World other = opened({.teams = 50, .map_seed = 9, .seed = 2});
  EXPECT_EQ(one.map->walls(), other.map->walls());
  EXPECT_TRUE(std::ranges::equal(one.map->obstacles(), other.map->obstacles(), {}, &Obstacle::corner,
                                 &Obstacle::corner));
  EXPECT_NE(one[first].body.position, other[first].body.position);
  EXPECT_NE(one.piles.front().position, other.piles.front().position);
  EXPECT_NE(one.zone.schedule.to, other.zone.schedule.to);
  EXPECT_NE(one.map->walls(), opened({.teams = 50, .map_seed = 10, .seed = 1}).map->walls());
}

}  // namespace
}  // namespace parlor::royale
