#include <fmt/format.h>

#include "calabash/sim/snapshot_builder.hpp"
#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

/// Only the units that a test puts down are on the field, and only the Calabash side has a bot.
class CalabashBots : public testing::Test, protected Ring {
 protected:
  CalabashBots() {
    for (Unit& unit : world.units) unit.presence = Presence::fallen;
  }

  void field_unit(UnitId id, TilePos cell) {
    world[id].presence = Presence::standing;
    put(id, cell);
  }

  void play(Ticks ticks) {
    for (; ticks > 0; --ticks) {
      squad.give_orders(build_snapshot(world, Side::calabash), bot_skill, orders);
      run(1);
    }
  }

  [[nodiscard]] float gap(UnitId a, UnitId b) const { return distance(world.position(a), world.position(b)); }

  BotSkill bot_skill{.reaction = 6, .dodging = 1, .skill_delay = 20'000, .teamwork = 1};
  Squad squad{heroes(), Side::calabash, 1};
};

TEST_F(CalabashBots, DodgeTheShotsThatTheyNotice) {
  field_unit(cyan, {6, 7});
  field_unit(snake, {12, 7});
  order(snake) = {.target = cyan, .shoots = true};
  bot_skill.hesitation = 20'000;
  play(900);
  const int when_watchful = lost(cyan);
  bot_skill.dodging = 0;
  play(900);
  EXPECT_LT(3 * when_watchful, lost(cyan) - when_watchful);
}

TEST_F(CalabashBots, KeepTheirTargetNearTheEndOfTheirRange) {
  field_unit(toad, {10, 7});
  field_unit(orange, {9, 7});
  field_unit(red, {0, 0});
  play(120);
  for (const UnitId id : {orange, red}) {
    EXPECT_LE(gap(id, toad), heroes()[id].range);
    EXPECT_GE(gap(id, toad), 0.6F * heroes()[id].range);
  }
}

TEST_F(CalabashBots, FocusOnTheWeakestUnlessThePlayerPicksAnother) {
  for (const UnitId id : {green, cyan, purple}) field_unit(id, {5, 1 + static_cast<int>(id)});
  field_unit(toad, {10, 6});
  field_unit(rat, {10, 9});
  world[rat].health /= 2;
  bot_skill.hesitation = 20'000;
  play(30);
  for (const UnitId id : {green, cyan, purple}) EXPECT_EQ(order(id).target, rat);
  world[Side::calabash].selection.target = toad;
  world[rat].health = heroes()[rat].health;
  play(30);
  for (const UnitId id : {green, cyan, purple}) EXPECT_EQ(order(id).target, toad);
}

TEST_F(CalabashBots, TurnOnWhoeverIsUponTheHealer) {
  field_unit(grandpa, {3, 3});
  world[grandpa][Status::frozen].until = 900;
  field_unit(cyan, {6, 7});
  field_unit(toad, {9, 7});
  field_unit(rat, {5, 2});
  play(1);
  EXPECT_EQ(order(cyan).target, rat);
}

TEST_F(CalabashBots, AGuardStandsBetweenTheHealerAndTheEnemy) {
  field_unit(grandpa, {3, 3});
  world[grandpa][Status::frozen].until = 900;
  field_unit(yellow, {10, 12});
  field_unit(toad, {11, 3});
  play(200);
  EXPECT_LT(gap(grandpa, yellow) + gap(yellow, toad), gap(grandpa, toad) + 1.5F);
}

TEST_F(CalabashBots, TheHealerWaitsUntilSomebodyIsHurt) {
  field_unit(grandpa, {3, 3});
  field_unit(red, {4, 3});
  bot_skill.skill_delay = 0;
  play(30);
  EXPECT_EQ(count(EventKind::cast), 0);
  world[red].health /= 2;
  play(30);
  EXPECT_EQ(count(EventKind::healed), 1);
}

struct Season {
  int calabash_wins = 0;
  std::vector<int> seconds;
};

Season play_season(const Rules& rules, Strengths strengths, int duels) {
  Season season;
  for (int seed = 1; seed <= duels; ++seed) {
    CalabashMatch duel(rules, strengths, seed);
    run_to_the_end(duel);
    season.calabash_wins += duel.world().winner == Side::calabash ? 1 : 0;
    season.seconds.push_back(duel.world().tick / ticks_per_second);
  }
  std::ranges::sort(season.seconds);
  fmt::print("{} against {}: Calabash wins {} of {}, in {} s at least, {} at the median and {} at most\n",
             difficulty_names[index(strengths[0])], difficulty_names[index(strengths[1])],
             season.calabash_wins, duels, season.seconds.front(), season.seconds[duels / 2],
             season.seconds.back());
  return season;
}

TEST(LongCalabashBalance, EachSideWinsFortyToSixtyPercentAtEveryStrength) {
  for (const Difficulty level : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
    const Season season = play_season(default_rules(), {level, level}, 400);
    EXPECT_GE(season.calabash_wins, 160) << difficulty_names[index(level)];
    EXPECT_LE(season.calabash_wins, 240) << difficulty_names[index(level)];
    EXPECT_GE(season.seconds[200], 60) << "the median";
    EXPECT_LE(season.seconds.back(), 180);
  }
}

TEST(LongCalabashBalance, HardBeatsEasyAtLeastFourTimesInFiveOnEitherSide) {
  EXPECT_GE(play_season(default_rules(), {Difficulty::hard, Difficulty::easy}, 200).calabash_wins, 160);
  EXPECT_LE(play_season(default_rules(), {Difficulty::easy, Difficulty::hard}, 200).calabash_wins, 40);
}

/// Of 200 duels, half on each side. A player with no bot skill touches nothing; one with a skill steers as
/// that bot would.
int wins_of_player(std::optional<BotSkill> bot_skill, Difficulty computer) {
  int wins = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Side side = both_sides[seed % 2];
    CalabashMatch duel(heroes(), {computer, computer}, seed);
    Visitor player(duel, {.name = "Ada"});
    Squad hands(heroes(), side, ~seed);
    player.ready(side);
    for (duel.step(); duel.next_step(); duel.step()) {
      if (!bot_skill) continue;
      const Snapshot seen = build_snapshot(duel.world(), side);
      Orders orders;
      hands.give_orders(seen, *bot_skill, orders);
      const Order& order = orders[index(*seen[side].selection.steered)];
      if (order.shoots) player.send(Select{*order.target});
      if (order.casts) player.send(Cast{*order.casts});
      if (order.heading != Heading{}) player.send(Step{order.heading});
    }
    wins += duel.standing(player.seat).won ? 1 : 0;
  }
  return wins;
}

TEST(LongCalabashBalance, ABeginnerBeatsEasyAndSteeringWellDecidesAnEvenDuel) {
  const BotSkill beginner = heroes()[Difficulty::easy];
  const BotSkill expert{.reaction = 6, .dodging = 0.9F, .teamwork = 1};
  const int as_beginner = wins_of_player(beginner, Difficulty::easy);
  const int idle_against_easy = wins_of_player(std::nullopt, Difficulty::easy);
  const int when_idle = wins_of_player(std::nullopt, Difficulty::normal);
  const int as_expert = wins_of_player(expert, Difficulty::normal);
  fmt::print(
      "of 200: a beginner beats easy in {} and an idler in {}; against normal, an idler wins {} and an "
      "expert {}\n",
      as_beginner, idle_against_easy, when_idle, as_expert);
  EXPECT_GE(as_beginner, 160);
  EXPECT_LT(idle_against_easy, as_beginner);
  EXPECT_LE(when_idle, 40);
  EXPECT_GE(as_expert, 130);
}

}  // namespace
}  // namespace parlor::calabash
