#include "voxel/client/follow_camera.hpp"

#include "core/random.hpp"
#include "voxel/client/aim.hpp"
#include "voxel/tests/staging.hpp"

namespace parlor::voxel {
namespace {

constexpr double frame_seconds = 0.05;

/// Ann stands at the origin and Bob far to the east, both facing +z.
class Following : public testing::Test {
 protected:
  void run(double seconds) {
    for (long frames = std::lround(seconds / frame_seconds); frames > 0; --frames)
      camera.advance(people, frame_seconds);
  }
  void fill(const BlockBox& box, BlockId block) {
    box.for_each([&](BlockPos at) { yard.blocks[at] = block; });
  }
  [[nodiscard]] Point eye() const { return camera.viewpoint().eye; }
  Person& ann() { return people.at(0); }
  Person& bob() { return people.at(1); }

  Yard yard;
  Rules rules = default_rules();
  Stance spawn{.feet = floor_of({-200, 0, 0})};
  FollowCamera camera{rules, all_blocks(), yard.read, spawn};
  std::vector<Person> people{{.seat = 0, .stance = {.feet = floor_of({})}},
                             {.seat = 5, .stance = {.feet = floor_of({100, 0, 0})}}};
};

TEST_F(Following, ItLooksAtTheBuilderFromBehindAndAbove) {
  for (int second = 0; second < 70; ++second) {
    run(1);
    const Point head = ann().stance.feet + Point{0, rules.eye_height, 0};
    ASSERT_LT(eye().z, head.z - 3);
    ASSERT_GT(eye().y, head.y + 1);
    const Point ahead = direction_of({.yaw = camera.viewpoint().yaw, .pitch = camera.viewpoint().pitch});
    ASSERT_LT(length(eye() + ahead * length(head - eye()) - head), 0.05);
  }
}

TEST_F(Following, ItEasesAfterAStepOrATurnAndCutsAfterATeleport) {
  run(1);
  const Point before = eye();
  ann().stance = {.feet = floor_of({3, 0, 0}), .yaw = Angle::degrees(170)};
  EXPECT_FALSE(camera.advance(people, frame_seconds));
  EXPECT_LT(length(eye() - before), 1);
  run(8);
  EXPECT_GT(eye().z, 3);
  ann().stance.feet.x = 5e8;
  EXPECT_TRUE(camera.advance(people, frame_seconds));
  EXPECT_LT(length(eye() - ann().stance.feet), 8);
}

TEST_F(Following, ItOrbitsUnlessMotionIsReduced) {
  const auto drift = [this] {
    run(20);
    const Point before = eye();
    run(10);
    return length(eye() - before);
  };
  EXPECT_GT(drift(), 1);
  camera.set_orbit(false);
  EXPECT_LT(drift(), 0.01);
  people.clear();
  EXPECT_LT(drift(), 0.01);
  camera.set_orbit(true);
  EXPECT_GT(drift(), 1);
}

TEST_F(Following, ItPrefersTheLatestBuilderButStaysTenSecondsOnEach) {
  bob().last_edit = 1;
  run(1);
  EXPECT_EQ(camera.subject(), bob().seat);
  ann().last_edit = 2;
  run(8.5);
  EXPECT_EQ(camera.subject(), bob().seat);
  run(1);
  EXPECT_EQ(camera.subject(), ann().seat);
  run(60);
  EXPECT_EQ(camera.subject(), ann().seat);
}

TEST_F(Following, AChosenBuilderIsKeptUntilAnotherBuildsAgain) {
  bob().last_edit = 1;
  run(1);
  camera.follow_next(people);
  run(60);
  EXPECT_EQ(camera.subject(), ann().seat);
  bob().last_edit = 2;
  run(1);
  EXPECT_EQ(camera.subject(), bob().seat);
}

TEST_F(Following, ItMovesOnAtOnceWhenItsBuilderLeavesAndEndsAtTheSpawn) {
  run(1);
  people.erase(people.begin());
  run(frame_seconds);
  EXPECT_EQ(camera.subject(), people[0].seat);
  people.clear();
  camera.follow_next(people);
  run(frame_seconds);
  EXPECT_FALSE(camera.subject());
  EXPECT_LT(length(eye() - spawn.feet), 8);
}

TEST_F(Following, ItDucksUnderACeilingAndRisesOverAWall) {
  camera.set_orbit(false);
  fill({{-9, 2, -9}, {9, 2, 9}}, stone());
  run(5);
  EXPECT_LT(eye().y, 2);
  EXPECT_LT(eye().z, -1);
  yard.blocks.clear();
  fill({{-9, 0, -3}, {9, 2, -2}}, stone());
  run(5);
  EXPECT_GT(eye().y, 5);
}

TEST_F(Following, ItIsNeverInsideABlockEvenIfTheBuilderIs) {
  Random random(1);
  const auto anywhere = [&] {
    return BlockPos{random.between(-8, 8), random.between(0, 6), random.between(-8, 8)};
  };
  for (int frame = 0; frame < 2000; ++frame) {
    yard.blocks[frame % 7 == 0 ? eye().block() : anywhere()] = frame % 3 == 0 ? BlockId::air : stone();
    if (frame % 10 == 0)
      ann().stance = {.feet = floor_of(anywhere()), .yaw = Angle::from_units(random.between(0, 65535))};
    run(frame_seconds);
    ASSERT_EQ(yard.read(eye().block()), BlockId::air) << frame;
  }
}

}  // namespace
}  // namespace parlor::voxel
