#include "royale/match.hpp"
#include "royale/sim/spawning.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

Layout with_a_squad_and_an_enemy(Layout layout) {
  layout.teams = {{middle, middle, middle}, {middle}};
  return layout;
}

struct Jump : TestWorld {
  explicit Jump(const Layout& layout = {}) : TestWorld(with_a_squad_and_an_enemy(layout)) {
    board_plane(world);
  }

  void choose(Seat seat, Vec2 place) {
    run(seat, {.action = {.verb = Verb::ping, .place = world.map->tile_of(place)}});
  }
  void land() { wait(30 * a_second); }
};

TEST(Flight, APlayerLandsWhereTheyChoseBesideTheirStartingLoot) {
  for (const Vec2 place : {Vec2{550, 550}, {5450, 850}, {3050, 3050}, {750, 5350}}) {
    Jump jump;
    jump.choose(fourth, place);
    jump.land();
    EXPECT_EQ(jump[fourth].position, place);
    EXPECT_EQ(jump[fourth].air, Air::ground);
    EXPECT_GE(jump.snapshot(fourth).piles.size(), 3U);
  }
}

TEST(Flight, SomebodyWhoDoesNothingLandsToo) {
  Jump jump;
  jump.wait(jump.world.flight.arrives - Tick{} - 1);
  EXPECT_EQ(jump[fourth].air, Air::aboard);
  jump.land();
  EXPECT_EQ(jump[fourth].air, Air::ground);
}

TEST(Flight, ASquadFollowsItsLeaderButForOneWhoChoosesForThemself) {
  Jump jump;
  jump.choose(first, {1050, 1050});
  jump.choose(third, {5050, 5050});
  jump.land();
  EXPECT_LT(distance(jump[second].position, jump[first].position), 250);
  EXPECT_EQ(jump[third].position, (Vec2{5050, 5050}));
}

TEST(Flight, AGlideIsSteeredByHandAndEndedWithADive) {
  Jump jump;
  jump.run(first, doing(Verb::interact));
  EXPECT_EQ(jump[first].air, Air::aboard) << "the plane has not left";
  jump.wait(9 * a_second);
  jump.run(first, doing(Verb::interact));
  const Vec2 start = jump[first].position;
  jump.run(first, walking(east), a_second);
  EXPECT_NEAR(jump[first].position.x - start.x, 700, 10);
  jump.run(first, doing(Verb::interact));
  jump.wait(a_second + 5);
  EXPECT_EQ(jump[first].air, Air::ground);
  EXPECT_EQ(jump[second].air, Air::ground);
  EXPECT_LT(distance(jump[second].position, jump[first].position), 400);
}

TEST(Flight, NobodyLandsOnARoofOrInWater) {
  for (const Vec2 place : {indoors, Vec2{1000, 3000}}) {
    Jump jump({.sites = {cottage()}, .rivers = {{{1000, 0}, {1000, 6000}}}});
    jump.choose(fourth, place);
    jump.land();
    EXPECT_TRUE(jump.world.map->is_landing_ground(jump.world.map->tile_of(jump[fourth].position)));
    EXPECT_LT(distance(jump[fourth].position, place), 400);
  }
}

TEST(Flight, AGliderIsSeenAndCannotBeHit) {
  TestWorld test(duel({300, 0}));
  parachute(test.world, test.world[second]);
  arm(test[first], "sniper");
  test.shoot(first);
  EXPECT_EQ(test[second].health, 100);
  EXPECT_EQ(test.snapshot(first).players.at(0).appearance.air, Air::gliding);
  EXPECT_TRUE(test.snapshot(second).players.empty());
}

TEST(Flight, APersonLeadsTheBotsOfTheirSquad) {
  RoyaleMatch match(create_world({4, 4, 1, 1}, default_rules()).value(), Difficulty::normal);
  const Seat seat = match.join({.team = 2}).value();
  match.connect(seat);
  Buffer message;
  const Command choice{.action = {.verb = Verb::ping, .place = {20, 20}}};
  encode_commands({&choice, 1}, message);
  ASSERT_TRUE(match.input(seat, message));
  const World& world = match.world();
  while (world[seat].body.airborne()) match.step();
  for (const Seat mate : world.squad_of(world[seat]))
    EXPECT_LT(distance(world[mate].body.position, {2050, 2050}), 900);
}

TEST(Flight, BotsSpreadOverTheWholeIsland) {
  RoyaleMatch match(create_world({100, 1, 1, 1}, default_rules()).value(), Difficulty::normal);
  const World& world = match.world();
  for (int tick = 0; tick < a_second; ++tick) match.step();
  const Landscape& island = world.map->landscape();
  for (const Place& place : island.places) {
    const auto lands_here = [&](const Player& one) { return island.place_at(one.glide.landing) == &place; };
    EXPECT_GE(std::ranges::count_if(world.players, lands_here), 2) << place.name;
    EXPECT_LE(std::ranges::count_if(world.players, lands_here), 20) << place.name;
  }
}

}  // namespace
}  // namespace parlor::royale
