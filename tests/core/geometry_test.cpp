#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "core/sight.hpp"

namespace parlor {
namespace {

TEST(Angle, AgreesWithLibmAndTurnsBackIntoItself) {
  for (int units = 0; units < Angle::full_turn; units += 7) {
    const Vec2 direction = Angle::from_units(units).direction();
    const double radians = 2 * std::numbers::pi * units / Angle::full_turn;
    ASSERT_NEAR(direction.x, std::cos(radians), 1e-6);
    ASSERT_NEAR(direction.y, std::sin(radians), 1e-6);
    ASSERT_NEAR((Angle::of(direction * 50) - Angle::from_units(units)).signed_degrees(), 0, 0.02);
  }
}

TEST(Angle, TurnsTheShortWayRound) {
  EXPECT_NEAR(lerp(Angle::degrees(350), Angle::degrees(30), 0.5F).signed_degrees(), 10, 0.01);
}

TEST(Random, GivesSplitMix64sPublishedSequence) {
  Random random(1234567);
  EXPECT_EQ(random.next(), 6457827717110365317U);
  EXPECT_EQ(random.next(), 3203168211198807973U);
}

TEST(Geometry, ARayTouchesShapesAheadOfItOnly) {
  const Ray ray{{0, 0}, {1, 0}};
  EXPECT_EQ(first_touch(ray, Circle{{10, 3}, 5}), 6);
  EXPECT_EQ(first_touch(ray, Circle{{-10, 0}, 5}), std::nullopt);
  EXPECT_EQ(first_touch(ray, Circle{{-1, 0}, 5}), 0);
  EXPECT_EQ(first_touch(ray, Box{{4, -1}, {6, 1}}), 4);
  EXPECT_EQ(first_touch(ray, Box{{4, 1}, {6, 2}}), std::nullopt);
  EXPECT_EQ(first_touch(ray, Box{{-6, -1}, {-4, 1}}), std::nullopt);
}

TEST(Geometry, ABodyIsPushedOutTheShortestWay) {
  const Box box{{0, 0}, {10, 10}};
  EXPECT_EQ(push_out({{11, 5}, 3}, box), (Vec2{2, 0}));
  EXPECT_EQ(push_out({{5, 1}, 3}, box), (Vec2{0, -4}));
  EXPECT_EQ(push_out({{13, 13}, 3}, box), Vec2{});
}

TEST(Sight, SeesThroughASlitButNotWhereTwoShadowsMeet) {
  const auto sees = [](float gap) {
    const std::vector<Box> walls{{{100, -500}, {200, -gap}}, {{300, gap}, {400, 500}}};
    Sight sight;
    sight.look_from({}, walls, Box::around({}, 2000));
    return sight.sees({{800, 25}, 30});
  };
  EXPECT_TRUE(sees(0.5F));
  EXPECT_FALSE(sees(-0.5F));
}

bool encloses(const std::vector<Vec2>& polygon, Vec2 point) {
  bool inside = false;
  Vec2 a = polygon.back();
  for (const Vec2 b : polygon) {
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y))
      inside = !inside;
    a = b;
  }
  return inside;
}

TEST(Sight, TheLitOutlineEnclosesWhatIsSeen) {
  Random random(5);
  const Box area = Box::around({}, {1200, 675});
  for (int scene = 0; scene < 60; ++scene) {
    std::vector<Box> walls;
    while (walls.size() < 12) {
      const Vec2 half = random.chance(0.5F) ? Vec2{50, 300} : Vec2{300, 50};
      const Box wall = Box::around(random.point_in({{}, 1400}), half);
      if (!wall.grown(30).contains({})) walls.push_back(wall);
    }
    Sight sight;
    sight.look_from({}, walls, area);
    const std::vector<Vec2> outline = lit_outline({}, walls, area);
    for (int trial = 0; trial < 200; ++trial) {
      const Vec2 point = area.grown(-5).nearest_to(random.point_in({{}, 1300}));
      const bool in_wall =
          std::ranges::any_of(walls, [&](const Box& wall) { return wall.grown(5).contains(point); });
      if (in_wall) continue;
      if (encloses(outline, point)) {
        ASSERT_TRUE(sight.sees({point, 3})) << scene;
      } else {
        const Vec2 aside = perpendicular(unit(point)) * 3;
        ASSERT_FALSE(sight.sees({point, 0}) && sight.sees({point + aside, 0}) &&
                     sight.sees({point - aside, 0}))
            << scene;
      }
    }
  }
}

}  // namespace
}  // namespace parlor
