// Many people in one match, and the campaign.

#include <list>
#include <set>

#include "calabash/sim/damage.hpp"
#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

class CalabashTeams : public testing::Test {
 protected:
  Visitor& enter() { return people.emplace_back(match, Entrant{.name = "P", .leads = people.empty()}); }
  std::ptrdiff_t pilots_on(Side side) { return std::ranges::count(match.world().pilots, side, &Pilot::side); }

  CalabashMatch match{team_rules(), evenly, 1};
  std::list<Visitor> people;
};

TEST_F(CalabashTeams, EighteenGetAUnitEachAndATenthOnOneSideIsGivenTheOther) {
  for (std::size_t seat = 0; seat < unit_count; ++seat) enter().ready(Side::monsters, "long_snake", toad);
  EXPECT_FALSE(match.join({.name = "Nineteenth"}));
  match.step();
  std::set<UnitId> steered;
  for (Visitor& person : people) steered.insert(person.selection().steered.value());
  EXPECT_EQ(steered.size(), unit_count);
  EXPECT_EQ(people.front().selection().steered, toad);
  EXPECT_EQ(people.back().selection().times_overruled, 1);
}

TEST_F(CalabashTeams, FriendsOnOneSideFaceAsManyOfTheComputersPilotsAndCannotTakeEachOthersUnits) {
  for (const UnitId hero : {green, blue, cyan}) enter().ready(Side::calabash, "long_snake", hero);
  match.step();
  EXPECT_EQ(pilots_on(Side::monsters), 3);
  people.front().send(Select{blue});
  people.back().send(Select{purple});
  match.step();
  EXPECT_EQ(people.front().selection().steered, green);
  EXPECT_EQ(people.back().selection().steered, purple);
}

TEST_F(CalabashTeams, AFallenPlayerTakesOverAFreeUnitAndEachIsCreditedWithTheirOwn) {
  for (const UnitId hero : {green, cyan}) enter().ready(Side::calabash, "long_snake", hero);
  match.step();
  World& world = match.world();
  drain(world, toad, 5000, green);
  for (const UnitId id : squad_of(Side::calabash)) {
    if (id != cyan && id != purple) drain(world, id, 5000, id);
  }
  match.step();
  EXPECT_EQ(people.front().selection().steered, purple);
  drain(world, purple, 5000, purple);
  match.step();
  EXPECT_FALSE(people.front().selection().steered);
  EXPECT_EQ(match.standing(people.front().seat).tallies.at("kills"), 1);
  EXPECT_EQ(match.standing(people.back().seat).tallies.at("kills"), 0);
}

TEST_F(CalabashTeams, AMajorityWaitsOnlySoLongAndALatecomerJoinsTheSmallerSide) {
  for (int count = 0; count < 2; ++count) enter().ready(Side::calabash);
  Visitor& idle = enter();
  idle.send(Pick{Side::calabash, formation_named("yoke")});
  run(match, 19);
  EXPECT_EQ(idle.look().starts_in, 1);
  EXPECT_FALSE(match.has_begun());
  run(match, 10);
  EXPECT_TRUE(match.has_begun());
  EXPECT_EQ(enter().selection().steered, scorpion);
}

TEST_F(CalabashTeams, NoUnitEverHasTwoPilotsWhateverPeopleDo) {
  Random random(3);
  for (int action = 0; action < 4000 && !match.outcome(); ++action) {
    if (people.size() < unit_count && random.chance(people.empty() ? 1 : 0.03F)) enter();
    const auto someone = std::next(people.begin(), random.between(0, static_cast<int>(people.size()) - 1));
    const UnitId unit = all_units[random.below(unit_count)];
    someone->send(Pick{side_of(unit), formation_named("yoke"), action > 300, unit});
    someone->send(Select{unit});
    if (random.chance(0.02F)) {
      match.leave(someone->seat);
      people.erase(someone);
    }
    match.step();
    std::set<UnitId> steered;
    for (const Pilot& pilot : match.world().pilots) {
      const auto own = pilot.selection.steered;
      ASSERT_TRUE(!own || (side_of(*own) == pilot.side && steered.insert(*own).second)) << action;
    }
    ASSERT_EQ(pilots_on(Side::calabash), pilots_on(Side::monsters));
    ASSERT_LE(pilots_on(Side::calabash), std::ssize(squad_of(Side::calabash)));
  }
  EXPECT_TRUE(match.has_begun());
}

TEST(CalabashCampaign, BringsInOneBrotherAtATimeWithBothHisSkills) {
  ASSERT_EQ(heroes().chapters.size(), 8U);
  for (int chapter = 1; chapter <= 7; ++chapter) {
    CalabashMatch match(heroes().for_chapter(chapter), evenly, 1);
    Visitor ada(match, {.name = "Ada"});
    ada.ready(Side::monsters);
    const UnitId brother = all_units[index(red) + chapter - 1];
    EXPECT_EQ(ada.selection().steered, brother);
    EXPECT_EQ(ada.look()[brother].level, heroes().second_skill_level);
    for (const UnitId id : squad_of(Side::calabash)) EXPECT_EQ(ada.look()[id].standing(), id <= brother);
  }
}

TEST(CalabashCampaign, ABossSummonsInEachPhaseAndItsFallWinsTheChapterForEverybody) {
  CalabashMatch match(heroes().for_chapter(7), evenly, 1);
  Visitor ada(match, {.name = "Ada"});
  Visitor bo(match, {.name = "Bo"});
  for (Visitor* one : {&ada, &bo}) one->ready(Side::calabash);
  World& world = match.world();
  for (const auto& [phase, minion] : {std::pair{2, rat}, std::pair{3, toad}}) {
    match.step();
    EXPECT_FALSE(world[minion].standing());
    world[scorpion].health /= 2;
    match.step();
    EXPECT_EQ(world[scorpion].level, phase);
    EXPECT_TRUE(world[minion].standing() && world[scorpion].has(Status::invulnerable));
  }
  drain(world, scorpion, 5000, red);
  match.step();
  for (const Visitor* one : {&ada, &bo}) EXPECT_EQ(match.standing(one->seat).tallies.at("chapter.7"), 1);
}

}  // namespace
}  // namespace parlor::calabash
