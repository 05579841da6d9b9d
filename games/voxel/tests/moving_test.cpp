#include "voxel/client/aim.hpp"
#include "voxel/tests/staging.hpp"

namespace parlor::voxel {
namespace {

constexpr Steering walk_ahead{.walk = {0, 1}};

/// They stand at the origin, facing +z.
class Moving : public testing::Test {
 protected:
  Moving() { walker.put(floor_of({})); }

  void wall(int z, int height, BlockId block = stone()) {
    BlockBox{{-20, 0, z}, {20, height - 1, z}}.for_each([&](BlockPos at) { yard.blocks[at] = block; });
  }

  Yard yard;
  Rules rules = default_rules();
  Walker walker{rules, all_blocks(), yard.read};
  Point& feet = walker.stance.feet;
};

TEST_F(Moving, WalkingIsAsFastAtAnyFrameRateAndRightIsToTheRight) {
  walker.advance(walk_ahead, 1);
  const double start = feet.z;
  for (int frame = 0; frame < 144; ++frame) walker.advance(walk_ahead, 1.0 / 144);
  EXPECT_NEAR(feet.z - start, rules.walking_speed, 0.01);
  walker.advance({.walk = {1, 0}}, 1);
  EXPECT_LT(feet.x, -3);
  EXPECT_EQ(feet.y, 0);
}

TEST_F(Moving, AWallStopsAnySpeedAndIsSlidAlong) {
  rules.flying_speed = 5000;
  walker.stance.flying = true;
  wall(9, 3, named("door[type=oak,face=south,open=false,part=lower]"));
  walker.advance(walk_ahead, 1);
  EXPECT_NEAR(feet.z, 9 + 13.0 / 16 - 0.3, 1e-6);
  walker.stance.flying = false;
  walker.advance({.walk = {-1, 1}}, 1);
  EXPECT_GT(feet.x, 3);
  EXPECT_LT(feet.z, 10);
}

TEST_F(Moving, SlabsAreWalkedUpABlockIsJumpedAndTwoAreNot) {
  wall(2, 1, named("slab[of=rock-stone,half=bottom]"));
  wall(3, 1);
  wall(4, 2);
  wall(5, 4);
  walker.advance(walk_ahead, 2);
  EXPECT_NEAR(feet.y, 1, 1e-6);
  walker.advance({.walk = {0, 1}, .rise = 1}, 3);
  walker.advance(walk_ahead, 1);
  EXPECT_NEAR(feet.y, 2, 1e-6);
  EXPECT_NEAR(feet.z, 4.7, 1e-6);
}

TEST_F(Moving, FlyingHoversAndWalkingFallsEvenNineHundredMillionBlocksOut) {
  walker.put(floor_of({900'000'000, 0, -900'000'000}));
  walker.stance.flying = true;
  walker.advance({.rise = 1}, 2);
  walker.advance({}, 5);
  EXPECT_GT(feet.y, 20);
  walker.stance.flying = false;
  walker.advance(walk_ahead, 3);
  EXPECT_NEAR(feet.y, 0, 1e-6);
  EXPECT_GT(feet.z, -900'000'000 + 12);
}

TEST_F(Moving, AnOpenGateLetsThroughAndSomebodyWalledInCanWalkOut) {
  wall(0, 2);
  wall(3, 1, named("fence_gate[open=true,type=oak,face=south]"));
  wall(6, 1, named("fence_gate[open=false,type=oak,face=south]"));
  walker.advance(walk_ahead, 3);
  EXPECT_NEAR(feet.z, 6 + 7.0 / 16 - 0.3, 1e-6);
}

TEST_F(Moving, AimingFindsTheFirstShapeInReachAndItsSide) {
  const auto aim_from = [&](double y) {
    return aim({0.5, y, 0.5}, direction_of({}), 8, all_blocks(), yard.read);
  };
  yard.blocks = {{{0, 1, 2}, named("water")},
                 {{0, 1, 3}, named("slab[of=rock-stone,half=bottom]")},
                 {{0, 1, 8}, stone()},
                 {{0, 2, 9}, stone()}};
  EXPECT_EQ(aim_from(1.2)->block, (BlockPos{0, 1, 3}));
  EXPECT_EQ(aim_from(1.7)->block, (BlockPos{0, 1, 8}));
  EXPECT_EQ(aim_from(1.7)->side, Side::north);
  EXPECT_TRUE(aim_from(1.7)->upper_half);
  EXPECT_FALSE(aim_from(2.5));
  EXPECT_EQ(facing_of({.yaw = Angle::degrees(100)}), Facing::east);
}

}  // namespace
}  // namespace parlor::voxel
