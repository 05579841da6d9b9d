#include <map>

#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

bool stands_in(const Scene& scene, Side side, std::string_view formation) {
  return std::ranges::all_of(squad_of(side), [&](UnitId id) {
    return scene[id].cell() == on_field(formation_named(formation)[place_in_squad(id)], side);
  });
}

TEST(DuelStages, EveryTransitionIsAsDrawnAndNoOtherExists) {
  using enum Trigger;
  const std::map<Stage, std::map<Trigger, Stage>> legal{
      {Stage::brand_new, {{join, Stage::connecting}, {ready, Stage::ready}}},
      {Stage::connecting, {{ready, Stage::ready}, {leave, Stage::brand_new}}},
      {Stage::ready, {{unready, Stage::connecting}, {leave, Stage::brand_new}, {begin, Stage::fighting}}},
      {Stage::fighting, {{win, Stage::won}, {lose, Stage::lost}}},
      {Stage::won, {{leave, Stage::ended}}},
      {Stage::lost, {{leave, Stage::ended}}},
      {Stage::ended, {}}};
  ASSERT_EQ(legal.size(), stage_count);
  for (const auto& [stage, ways] : legal) {
    for (std::size_t number = 0; number < trigger_count; ++number) {
      const auto trigger = static_cast<Trigger>(number);
      const auto expected = ways.contains(trigger) ? std::optional(ways.at(trigger)) : std::nullopt;
      EXPECT_EQ(after(stage, trigger), expected) << "stage " << index(stage) << ", trigger " << number;
    }
  }
}

class DuelSeats : public testing::Test {
 protected:
  Stage stage(Side side) { return duel.world()[side].stage; }

  Duel duel{heroes(), evenly, 1};
};

TEST_F(DuelSeats, ADuelPassesThroughAllSevenStages) {
  EXPECT_EQ(stage(Side::calabash), Stage::brand_new);
  Visitor ada(duel, {.name = "Ada"});
  EXPECT_EQ(stage(Side::calabash), Stage::connecting);
  ada.ready(Side::calabash);
  EXPECT_EQ(stage(Side::calabash), Stage::ready);
  duel.step();
  EXPECT_EQ(stage(Side::calabash), Stage::fighting);
  EXPECT_TRUE(duel.is_playing(ada.seat));

  for (const UnitId id : squad_of(Side::monsters)) duel.world()[id].health = 1;
  run_to_the_end(duel);
  EXPECT_EQ(stage(Side::calabash), Stage::won);
  EXPECT_EQ(stage(Side::monsters), Stage::lost);
  EXPECT_EQ(duel.outcome()->winner, "calabash");
  EXPECT_TRUE(duel.standing(ada.seat).won);
  EXPECT_EQ(duel.standing(ada.seat).tallies.at("kills"), 9);
  duel.leave(ada.seat);
  EXPECT_EQ(stage(Side::calabash), Stage::ended);
}

TEST_F(DuelSeats, NothingStepsUntilEverybodySeatedIsReady) {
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

TEST_F(DuelSeats, TheMakerHasTheSideAndAGuestWhoWantsItGetsTheOtherInLongSnake) {
  for (const bool guest_is_first : {false, true}) {
    Duel clash(heroes(), evenly, 1);
    Visitor guest(clash, {.name = "Bo"});
    Visitor maker(clash, {.name = "Ada", .leads = true});
    if (guest_is_first) guest.ready(Side::monsters, "square");
    maker.ready(Side::monsters, "arrowhead");
    if (!guest_is_first) guest.ready(Side::monsters, "square");

    EXPECT_EQ(maker.look().side, Side::monsters);
    EXPECT_TRUE(stands_in(maker.look(), Side::monsters, "arrowhead"));
    EXPECT_EQ(maker.look()[Side::monsters].selection.times_overruled, 0);
    EXPECT_EQ(guest.look().side, Side::calabash);
    EXPECT_TRUE(stands_in(guest.look(), Side::calabash, "long_snake"));
    EXPECT_EQ(guest.look()[Side::calabash].selection.times_overruled, 1);
  }
}

TEST_F(DuelSeats, AFriendTakesTheComputersSeatBeforeTheFightAndCanOnlyWatchAfter) {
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

TEST_F(DuelSeats, AWatcherAndALatePickChangeNothing) {
  Duel twin(heroes(), evenly, 1);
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

TEST_F(DuelSeats, TheComputerStandsInWhileAPlayerIsAway) {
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

TEST_F(DuelSeats, AFormationWithTwoInACellOrOneOffItsGroundIsRefused) {
  const Visitor ada(duel, {.name = "Ada"});
  for (const TilePos cell : {formation_named("long_snake")[1], TilePos{home_ground.max.x + 1, 0}}) {
    Pick pick{Side::calabash, formation_named("long_snake"), true};
    pick.formation[0] = cell;
    EXPECT_FALSE(duel.input(ada.seat, encode_command(pick)));
  }
  EXPECT_EQ(stage(Side::calabash), Stage::connecting);
}

}  // namespace
}  // namespace parlor::calabash
