#include "host/room_lifecycle.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"

namespace parlor {
namespace {

TEST(RoomLifecycle, ResultsStayOnScreenWhileTheNextMatchLoads) {
  RoomLifecycle room;
  EXPECT_FALSE(room.apply(ActivityEvent::round_decided));
  ASSERT_TRUE(room.apply(ActivityEvent::round_began));
  EXPECT_FALSE(room.apply(ActivityEvent::load_began)) << "the match still holds its slot";
  ASSERT_TRUE(room.apply(ActivityEvent::round_decided));
  ASSERT_TRUE(room.apply(ActivityEvent::load_began));
  EXPECT_EQ(room.phase(), Phase::over);
  ASSERT_TRUE(room.apply(ActivityEvent::round_removed));
  EXPECT_TRUE(room.is(Activity::loading));
  EXPECT_FALSE(room.apply(ActivityEvent::round_began)) << "not before its save has loaded";
}

TEST(RoomLifecycle, AFailingSaveIsReportedOnceForEachClose) {
  RoomLifecycle room;
  EXPECT_FALSE(room.apply(AvailabilityEvent::save_failed));
  for (int closes = 0; closes < 2; ++closes) {
    ASSERT_TRUE(room.apply(AvailabilityEvent::close));
    EXPECT_TRUE(room.apply(AvailabilityEvent::save_failed));
    EXPECT_FALSE(room.apply(AvailabilityEvent::save_failed));
  }
  EXPECT_TRUE(room.apply(AvailabilityEvent::reopen));
  EXPECT_FALSE(room.is_closed());
}

TEST(RoomLifecycle, AfterAnyEventsARoomCanReturnToItsLobbyAndStopAndStoppingIsFinal) {
  Random random(1);
  for (int run = 0; run < 200; ++run) {
    RoomLifecycle room;
    for (int step = 0; step < 20; ++step) {
      const bool was_stopping = room.is(Availability::stopping);
      room.apply(static_cast<ActivityEvent>(random.below(11)));
      room.apply(static_cast<AvailabilityEvent>(random.below(5)));
      ASSERT_TRUE(!was_stopping || room.is(Availability::stopping));

      RoomLifecycle ended = room;
      ended.apply(ActivityEvent::vote_ended);
      ended.apply(ActivityEvent::switch_ended);
      ended.apply(ActivityEvent::countdown_ended);
      ended.apply(ActivityEvent::load_ended);
      ended.apply(ActivityEvent::round_removed);
      ended.apply(AvailabilityEvent::stop);
      ASSERT_TRUE(ended.is(Activity::lobby) && ended.is(Availability::stopping));
    }
  }
}

}  // namespace
}  // namespace parlor
