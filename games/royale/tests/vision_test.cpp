#include "royale/sim/spawning.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

bool sees(Vec2 offset, Layout layout = {}, std::string_view gun = "pistol") {
  layout.teams = duel(offset).teams;
  TestWorld game(layout);
  arm(game[first], gun);
  return !game.snapshot(first).players.empty();
}

TEST(Vision, TheViewBoxIs2400By1350) {
  EXPECT_TRUE(sees({1200 + 29, 675 + 29}));
  EXPECT_FALSE(sees({1200 + 31, 0}));
  EXPECT_FALSE(sees({0, -675 - 31}));
}

TEST(Vision, HoldingTheSniperMakesItAQuarterLarger) {
  EXPECT_TRUE(sees({1500 + 29, 843 + 29}, {}, "sniper"));
  EXPECT_FALSE(sees({1500 + 31, 0}, {}, "sniper"));
  EXPECT_FALSE(sees({0, 844 + 31}, {}, "sniper"));
}

TEST(Vision, ACanopyOfRadius150HidesAWholePlayerBesideTheTrunk) {
  const Layout tree{.obstacles = {{"tree", {36, 30}}}};
  EXPECT_FALSE(sees({600 - 80, 0}, tree));
  EXPECT_FALSE(sees({600 - 120, 0}, tree));
  EXPECT_TRUE(sees({600 - 121, 0}, tree));
}

TEST(Vision, ACanopyHidesNothingFromThoseUnderItOrOnceItIsFelled) {
  EXPECT_TRUE(sees({100, 90}, {.obstacles = {{"tree", {31, 30}}}}));
  Layout layout = duel({520, 0});
  layout.obstacles = {{"tree", {36, 30}}};
  TestWorld game(layout);
  EXPECT_EQ(game.snapshot(second).players.size(), 1U) << "and those under it see out";
  game.world.terrain.set(ObstacleId{}, Condition::gone);
  EXPECT_EQ(game.snapshot(first).players.size(), 1U);
}

TEST(Vision, TheMarginAtACornerIs15Px) {
  const Layout wall{.walls = {{{33, 30}, {33, 40}}}};
  EXPECT_TRUE(sees({600, 30 + 14}, wall));
  EXPECT_FALSE(sees({600, 30 + 16}, wall));
}

TEST(Vision, ARunningPlayerSeesAheadByTheirLagUpTo90Px) {
  const auto sees_from = [](float short_of_corner, Ticks lag) {
    TestWorld game(
        {.teams = {{{3200, 3000 + short_of_corner + 12}}, {{3700, 3045}}}, .walls = {{{33, 30}, {33, 40}}}});
    game.world[first].lag = lag;
    game.run(first, walking({0, -1}), 2);
    return !game.snapshot(first).players.empty();
  };
  EXPECT_FALSE(sees_from(1, 0));
  EXPECT_TRUE(sees_from(41, 7));
  EXPECT_FALSE(sees_from(43, 7));
  EXPECT_TRUE(sees_from(89, 600));
  EXPECT_FALSE(sees_from(91, 600));
}

TEST(Vision, TheLookAheadDoesNotPassThroughAWall) {
  Rules far_sighted = default_rules();
  far_sighted.view.lead_time = 30;
  TestWorld game({.teams = {{{3058, 3000}}, {{3500, 3000}}}, .walls = {{{31, 20}, {31, 40}}}}, far_sighted);
  game.world[first].lag = 30;
  game.run(first, walking(east), 2);
  EXPECT_TRUE(game.snapshot(first).players.empty());
}

/// Whether a straight line reaches any of many points round the circle, by walking the tiles.
bool any_line_reaches(const Terrain& terrain, Vec2 eye, const Circle& target) {
  const Vec2 across = perpendicular(unit(target.centre - eye));
  constexpr int lines = 200;
  for (int i = 0; i <= lines; ++i) {
    const Vec2 through = target.centre + across * (target.radius * (2 * static_cast<float>(i) / lines - 1));
    const Ray ray{eye, unit(through - eye)};
    const float reach = first_touch(ray, target).value_or(distance(eye, through));
    if (!terrain.cast(ray, reach)) return true;
  }
  return false;
}

TEST(Vision, AgreesWithCastingRaysOnRealMaps) {
  Random random(1);
  int seen = 0;
  int hidden = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const World world =
        create_world({.teams = 100, .map_seed = seed}, seed < 2 ? classic_rules() : default_rules()).value();
    const Terrain treeless(*world.map, Condition::gone);
    const auto standing_room = [&](const Circle& area) {
      for (;;) {
        const Vec2 place = random.point_in(area);
        if (treeless.settle({place, 30}) == place) return place;
      }
    };
    Vision vision;
    for (int trial = 0; trial < 2500; ++trial) {
      const Vec2 eye = standing_room({{5000, 5000}, 5000});
      const Vec2 target = standing_room({eye, 1200});
      vision.look(treeless, world.rules, {.position = eye});
      if (!vision.box().contains(target)) continue;
      if (vision.sees({target, 30})) {
        ++seen;
        ASSERT_TRUE(any_line_reaches(treeless, eye, {target, 30 + 15 + 4})) << trial;
      } else if (world.map->buildings()
                     .empty()) {  // A building hides even what a line right through it reaches.
        ++hidden;
        ASSERT_FALSE(any_line_reaches(treeless, eye, {target, 30})) << trial;
      }
    }
  }
  EXPECT_GT(std::min(seen, hidden), 1000);
}

TEST(Vision, AScopeWidensTheViewOnTheHost) {
  const auto sees_at = [](float gap, std::string_view scope) {
    TestWorld game(duel({gap, 0}));
    game[first].inventory[item(scope)] = 1;
    return !game.snapshot(first).players.empty();
  };
  EXPECT_FALSE(sees_at(1350, "bandage"));
  EXPECT_TRUE(sees_at(1350, "scope"));
  EXPECT_FALSE(sees_at(1600, "scope"));
  EXPECT_TRUE(sees_at(1600, "long_scope"));
}

}  // namespace
}  // namespace parlor::royale
