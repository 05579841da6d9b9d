#include <set>

#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

class CalabashSkills : public testing::Test, protected Ring {
 protected:
  /// Face to face in the middle of the field.
  void face(UnitId caster, UnitId foe, int gap) {
    put(caster, {8, 7});
    put(foe, {8 + gap, 7});
  }

  static const Effect& effect(UnitId id, std::size_t place = 0) {
    return heroes().skill(id, Slot::first).effects[place];
  }
  static int damage(const Effect& effect, UnitId victim) { return effect.attack - heroes()[victim].defence; }
};

TEST_F(CalabashSkills, RedGrowsAndSmashes) {
  face(red, toad, 2);
  cast(red);
  EXPECT_TRUE(world[red].has(Status::giant));
  run(30);
  EXPECT_EQ(lost(toad), damage(effect(red, 1), toad));
  EXPECT_GT(world[toad].cell().x, 10) << "it is knocked back";
}

TEST_F(CalabashSkills, OrangeSeesFarAndRevealsTheHidden) {
  put(orange, {2, 1});
  put(toad, {14, 1});
  put(rat, {5, 5});
  world[rat][Status::hidden].until = 900;
  cast(orange);
  EXPECT_TRUE(world[rat].in_sight());
  ASSERT_LT(heroes()[orange].range, 11);
  shoot(orange, toad);
  run(60);
  EXPECT_GT(lost(toad), 0);
}

TEST_F(CalabashSkills, YellowIsInvulnerableForAMoment) {
  face(yellow, scorpion, 2);
  cast(yellow);
  shoot(scorpion, yellow);
  cast(scorpion);
  run(effect(yellow).time);
  EXPECT_EQ(lost(yellow), 0);
  EXPECT_FALSE(world[yellow].has(Status::poisoned));
  shoot(scorpion, yellow);
  run(15);
  EXPECT_GT(lost(yellow), 0);
}

TEST_F(CalabashSkills, GreenBreathesFireAheadAndNotBehind) {
  face(green, toad, 2);
  put(rat, {12, 8});
  put(bat, {5, 7});
  cast(green);
  run(20);
  EXPECT_TRUE(world[toad].has(Status::burning) && world[rat].has(Status::burning));
  EXPECT_EQ(lost(bat), 0);
}

TEST_F(CalabashSkills, CyansFloodSweepsFoesBackAndSlowsThem) {
  face(cyan, toad, 3);
  cast(cyan);
  run(30);
  EXPECT_EQ(world[toad].cell().x, 11 + effect(cyan).push);
  EXPECT_GT(world[toad].paced(heroes()[toad].step), heroes()[toad].step);
}

TEST_F(CalabashSkills, BlueIsUntouchedUntilHeShoots) {
  face(blue, toad, 4);
  shoot(toad, blue);
  cast(blue);
  run(30);
  EXPECT_EQ(lost(blue), 0);
  EXPECT_FALSE(world[blue].in_sight());
  shoot(blue, toad);
  EXPECT_TRUE(world[blue].in_sight());
}

TEST_F(CalabashSkills, BlueStepsAsideForWhoeverWalksIntoHim) {
  face(blue, toad, 1);
  cast(blue);
  once(toad, {.heading = west});
  EXPECT_EQ(world[toad].cell(), (TilePos{8, 7}));
  EXPECT_NE(world[blue].cell(), world[toad].cell());
}

TEST_F(CalabashSkills, PurpleDrawsAnEnemyIntoTheGourd) {
  face(purple, toad, 5);
  cast(purple);
  EXPECT_EQ(world[toad].cell(), (TilePos{9, 7}));
  shoot(toad, purple);
  EXPECT_EQ(count(EventKind::shot), 0);
  run(effect(purple).time);
  EXPECT_TRUE(world[toad].can_act());
  EXPECT_EQ(lost(toad), effect(purple).power * effect(purple).time / ticks_per_second);
}

TEST_F(CalabashSkills, GrandpaHealsFriendsNearbyUpToTheirFullHealth) {
  face(grandpa, toad, 1);
  put(red, {7, 7});
  put(cyan, {7, 8});
  for (const UnitId id : {red, toad, blue}) world[id].health -= 100;
  world[cyan].health -= 1;
  cast(grandpa);
  EXPECT_EQ(std::tuple(lost(red), lost(cyan), lost(toad), lost(blue)),
            std::tuple(100 - effect(grandpa).heal, 0, 100, 100));
}

TEST_F(CalabashSkills, PangolinBurrowsUnderShotsAndComesUpBesideAFoe) {
  face(pangolin, toad, 6);
  shoot(toad, pangolin);
  cast(pangolin);
  run(45);
  EXPECT_EQ(world[pangolin].cell(), (TilePos{13, 7}));
  EXPECT_EQ(lost(pangolin), 0);
  EXPECT_EQ(lost(toad), damage(effect(pangolin, 1), toad));
}

TEST_F(CalabashSkills, SnakeFreezesThoseWhoDoNotHeedTheWarning) {
  face(snake, red, -5);
  put(blue, {3, 8});
  cast(snake);
  order(blue).heading = south;
  run(effect(snake).delay);
  EXPECT_FALSE(world[blue].has(Status::frozen));
  once(red, {.heading = north});
  EXPECT_EQ(world[red].cell(), (TilePos{3, 7}));
}

TEST_F(CalabashSkills, ScorpionsPoisonWorksOnWhateverTheDefence) {
  face(scorpion, yellow, -3);
  cast(scorpion);
  const Effect& sting = effect(scorpion);
  EXPECT_EQ(lost(yellow), damage(sting, yellow));
  run(2 * sting.time);
  EXPECT_EQ(lost(yellow), damage(sting, yellow) + sting.power * sting.time / ticks_per_second);
}

TEST_F(CalabashSkills, CentipedeChargesThroughALine) {
  face(centipede, red, -4);
  put(blue, {2, 7});
  cast(centipede);
  run(30);
  EXPECT_EQ(world[centipede].cell(), (TilePos{5, 7}));
  EXPECT_TRUE(lost(red) > 0 && lost(blue) > 0);
}

TEST(CalabashMinions, EachHasSkillsThatNoOtherUnitHas) {
  std::set<std::string> ids;
  for (const Fighter& fighter : heroes().fighters) {
    for (const Skill& skill : fighter.skills) ids.insert(skill.id);
  }
  EXPECT_EQ(ids.size(), 2 * unit_count);
}

TEST_F(CalabashSkills, KinGrowStrongerTheMoreOfThemThereAre) {
  rules =
      read_rules(
          {"game = 'calabash'\nversion = 1\nmatch.countdown = 0\n[monsters.units]\ntoad.skills = ['swarm']\n"
           "rat.skills = ['swarm']\nbat.skills = ['swarm']\nspider.skills = ['swarm']"})
          .value();
  put(toad, {8, 2});
  put(rat, {8, 12});
  put(bat, {9, 12});
  put(spider, {7, 12});
  put(snake, {8, 11});
  cast(toad);
  cast(rat);
  EXPECT_EQ(world[toad][Status::strong].power, 2);
  EXPECT_EQ(world[bat][Status::strong].power, 6);
  EXPECT_FALSE(world[snake].has(Status::strong));
}

TEST_F(CalabashSkills, WaitOutTheirCooldownAndAreNotSpentWithNobodyInReach) {
  order(scorpion).casts = Slot::first;
  run(10);
  EXPECT_EQ(count(EventKind::cast), 0);
  face(scorpion, yellow, -3);
  run(heroes().skill(scorpion, Slot::first).cooldown);
  EXPECT_EQ(count(EventKind::cast), 1);
  run(1);
  EXPECT_EQ(count(EventKind::cast), 2);
}

TEST_F(CalabashSkills, ExperienceEarnsALevelWhichImprovesTheFirstAndUnlocksTheSecond) {
  face(scorpion, red, -2);
  cast(scorpion, Slot::second);
  EXPECT_EQ(count(EventKind::cast), 0);
  world[scorpion].readiness.experience = heroes().levels[0] - 1;
  shoot(scorpion, red);
  run(15);
  EXPECT_EQ(world[scorpion].level, 2);

  const int before = lost(red);
  cast(scorpion);
  EXPECT_GT(lost(red) - before, damage(effect(scorpion), red));
  cast(scorpion, Slot::second);
  EXPECT_EQ(count(EventKind::cast), 2);
}

TEST(CalabashSecondSkills, EachChangesSomebody) {
  for (const UnitId id : all_units) {
    Ring ring;
    const UnitId foe = foes_of(id).front();
    ring.put(id, {9, 7});
    ring.put(foe, {11, 7});
    ring.world[id].level = heroes().second_skill_level;
    ring.world[id].health -= 50;
    ring.cast(id, Slot::second);
    ring.run(25);
    const bool marked =
        ring.world[id].conditions != Unit{}.conditions || ring.world[foe].conditions != Unit{}.conditions;
    EXPECT_TRUE(marked || ring.lost(foe) > 0 || ring.lost(id) < 50) << heroes()[id].id;
  }
}

}  // namespace
}  // namespace parlor::calabash
