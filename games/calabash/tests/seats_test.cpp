#include <map>

#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

bool stands_in(const Scene& scene, Side side, std::string_view formation) {
  return std::ranges::all_of(squad_of(side), [&](UnitId id) {
    return scene[id].cell() == on_field(formation_named(formation)[place_in_squad(id)], side);
  });
}

TEST(CalabashSeatStates, EveryTransitionIsAsDrawnAndNoOtherExists) {
  using enum SeatEvent;
  const std::map<SeatState, std::map<SeatEvent, SeatState>> legal{
      {SeatState::vacant, {{join, SeatState::connecting}, {ready, SeatState::ready}}},
      {SeatState::connecting, {{ready, SeatState::ready}, {leave, SeatState::vacant}}},
      {SeatState::ready,
       {{unready, SeatState::connecting}, {leave, SeatState::vacant}, {begin, SeatState::fighting}}},
      {SeatState::fighting, {{win, SeatState::won}, {lose, SeatState::lost}}},
      {SeatState::won, {{leave, SeatState::ended}}},
      {SeatState::lost, {{leave, SeatState::ended}}},
      {SeatState::ended, {}}};
  ASSERT_EQ(legal.size(), seat_state_count);
  for (const auto& [state, transitions] : legal) {
    for (std::size_t number = 0; number < seat_event_count; ++number) {
      const auto event = static_cast<SeatEvent>(number);
      const auto expected = transitions.contains(event) ? std::optional(transitions.at(event)) : std::nullopt;
      EXPECT_EQ(next_state(state, event), expected) << "state " << index(state) << ", event " << number;
    }
  }
}

class CalabashSeats : public testing::Test {
 protected:
  SeatState state(Side side) { return duel.world()[side].state; }

  CalabashMatch duel{heroes(), evenly, 1};
};

TEST_F(CalabashSeats, AMatchPassesThroughAllSevenStates) {
  EXPECT_EQ(state(Side::calabash), SeatState::vacant);
  Visitor ada(duel, {.name = "Ada"});
  EXPECT_EQ(state(Side::calabash), SeatState::connecting);
  ada.ready(Side::calabash);
  EXPECT_EQ(state(Side::calabash), SeatState::ready);
  duel.step();
  EXPECT_EQ(state(Side::calabash), SeatState::fighting);
  EXPECT_TRUE(duel.is_playing(ada.seat));

  for (const UnitId id : squad_of(Side::monsters)) duel.world()[id].health = 1;
  run_to_the_end(duel);
  EXPECT_EQ(state(Side::calabash), SeatState::won);
  EXPECT_EQ(state(Side::monsters), SeatState::lost);
  EXPECT_EQ(duel.outcome()->winner, "calabash");
  EXPECT_TRUE(duel.standing(ada.seat).won);
  EXPECT_EQ(duel.standing(ada.seat).tallies.at("kills"), 9);
  duel.leave(ada.seat);
  EXPECT_EQ(state(Side::calabash), SeatState::ended);
}

TEST_F(CalabashSeats, NothingStepsUntilEverybodySeatedIsReady) {
  Visitor ada(duel, {.name = "Ada"});
  Visitor bo(duel, {.name = "Bo"});
  ada.ready(Side::calabash);
  EXPECT_FALSE(duel.next_step());
  ada.send(Pick{Side::calabash, formation_named("yoke"), false});
  bo.ready(Side::monsters);
  EXPECT_FALSE(duel.next_step());
  duel.leave(ada.seat);
  EXPECT_TRUE(duel.next_step());
}

TEST_F(CalabashSeats, TheMakerHasTheSideAndAGuestWhoWantsItGetsTheOtherInLongSnake) {
  for (const bool guest_is_first : {false, true}) {
    CalabashMatch clash(heroes(), evenly, 1);
    Visitor guest(clash, {.name = "Bo"});
    Visitor maker(clash, {.name = "Ada", .leads = true});
    if (guest_is_first) guest.ready(Side::monsters, "square");
    maker.ready(Side::monsters, "arrowhead");
    if (!guest_is_first) guest.ready(Side::monsters, "square");

    EXPECT_EQ(maker.look().side, Side::monsters);
    EXPECT_TRUE(stands_in(maker.look(), Side::monsters, "arrowhead"));
    EXPECT_EQ(maker.selection().times_overruled, 0);
    EXPECT_EQ(guest.look().side, Side::calabash);
    EXPECT_TRUE(stands_in(guest.look(), Side::calabash, "long_snake"));
    EXPECT_EQ(guest.selection().times_overruled, 1);
  }
}

TEST_F(CalabashSeats, AFriendTakesTheComputersSeatBeforeTheFightAndCanOnlyWatchAfter) {
  Visitor ada(duel, {.name = "Ada"});
  EXPECT_TRUE(ada.look()[Side::monsters].computer);
  Visitor bo(duel, {.name = "Bo"});
  EXPECT_FALSE(ada.look()[Side::monsters].computer);
  duel.leave(bo.seat);
  ada.ready(Side::calabash);
  duel.step();
  EXPECT_FALSE(duel.join({.name = "Late"}));
  EXPECT_FALSE(Visitor(duel, {.name = "Late", .role = Role::watcher}).look().side);
}

TEST_F(CalabashSeats, AWatcherAndALatePickChangeNothing) {
  CalabashMatch twin(heroes(), evenly, 1);
  Visitor(twin, {.name = "Ada"}).ready(Side::calabash);
  Visitor ada(duel, {.name = "Ada"});
  Visitor watcher(duel, {.role = Role::watcher});
  ada.ready(Side::calabash);
  watcher.ready(Side::calabash, "yoke");
  duel.step();
  ada.ready(Side::monsters, "square");
  watcher.send(Step{east});
  run(duel, 9);
  run(twin, 10);
  EXPECT_EQ(duel.state_hash(), twin.state_hash());
}

TEST_F(CalabashSeats, TheComputerStandsInWhileAPlayerIsAway) {
  Visitor ada(duel, {.name = "Ada"});
  ada.ready(Side::calabash);
  run(duel, 30);
  EXPECT_EQ(duel.world()[red].cell().x, 0);
  duel.disconnect(ada.seat);
  run(duel, 30);
  EXPECT_GT(duel.world()[red].cell().x, 0);
  duel.connect(ada.seat);
  EXPECT_FALSE(ada.look()[Side::calabash].computer);
}

TEST_F(CalabashSeats, AFormationWithTwoInACellOrOneOffItsGroundIsRefused) {
  const Visitor ada(duel, {.name = "Ada"});
  for (const TilePos cell : {formation_named("long_snake")[1], TilePos{home_ground.max.x + 1, 0}}) {
    Pick pick{Side::calabash, formation_named("long_snake"), true};
    pick.formation[0] = cell;
    EXPECT_FALSE(duel.input(ada.seat, encode_command(pick)));
  }
  EXPECT_EQ(state(Side::calabash), SeatState::connecting);
}

}  // namespace
}  // namespace parlor::calabash
