#include "royale/game.hpp"
#include "royale/match.hpp"
#include "royale/sim/damage.hpp"
#include "royale/sim/spawning.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

/// Four players on an empty field, whose shields have worn off.
struct Round : TestWorld {
  explicit Round(Goal goal)
      : TestWorld({.teams = goal == Goal::infection ? Teams{{{}, {}, {}, {}}, {}} : Teams(4, {Vec2{}})}) {
    world.goal = goal;
    start_goal(world);
    open_zone(world);
    wait(default_rules().goals.shield_time);
  }

  void kill(Seat victim, Seat killer) {
    hurt(world, victim, 1000, {Cause::weapon, killer, weapon("pistol")});
  }
  void wait_for_respawns() {
    wait(default_rules().goals[world.goal].respawn_time + default_rules().goals.shield_time);
  }

  using Teams = std::vector<std::vector<Vec2>>;
};

TEST(Goals, TheDeadReturnArmedAndShieldedUntilTheyAttack) {
  Round round(Goal::deathmatch);
  round.kill(second, first);
  const Snapshot waiting = round.snapshot(second);
  EXPECT_FALSE(waiting.watching || waiting.result);
  EXPECT_EQ(waiting.respawns - round.world[second].died_at, 3 * a_second);
  round.wait(3 * a_second);
  EXPECT_TRUE(round[second].inventory[Slot::first_gun].present());
  round.kill(second, first);
  EXPECT_EQ(round[second].health, 100);
  round.run(second, firing(), a_second);
  round.kill(second, first);
  round.wait(2);
  EXPECT_EQ(round.snapshot(third).scores.teams[0].points, 2);
}

TEST(Goals, ADeathmatchEndsAtItsScoreOrElseAtItsTime) {
  Round by_score(Goal::deathmatch);
  by_score.world[TeamId{2}].score = 39;
  by_score.kill(first, third);
  by_score.wait(1);
  EXPECT_EQ(winner_of(by_score.world), by_score.world[third].name);

  Round by_time(Goal::deathmatch);
  by_time.kill(first, fourth);
  hurt(by_time.world, third, 5, {Cause::weapon, second});
  by_time.wait(300 * a_second);
  EXPECT_EQ(winner_of(by_time.world), by_time.world[fourth].name);
  EXPECT_EQ(rank_of(by_time.world, second), 2) << "damage breaks a tie";
}

TEST(Goals, EachKillInTheGunGameBringsTheNextWeaponAndTheLastWins) {
  Round round(Goal::gun_game);
  for (const ItemId step : default_rules().goals.ladder) {
    ASSERT_FALSE(round.world.over());
    EXPECT_EQ(round[first].inventory.weapon(), default_rules()[step].weapon);
    round.kill(second, first);
    round.wait_for_respawns();
  }
  EXPECT_EQ(winner_of(round.world), round.world[first].name);
  EXPECT_TRUE(round.world.piles.empty());
}

TEST(Goals, TheHillScoresForWhoeverHasHeldItSinceTheyTookIt) {
  Round round(Goal::hill);
  const Scoreboard& scores = round.world.scores;
  const Circle hill = scores.hill;
  for (Player& player : round.world.players) player.body.position = {100, 100};
  round[first].position = hill.centre + Vec2{200, 0};
  round.wait(3 * a_second);
  round[second].position = hill.centre;
  round.wait(2 * a_second);
  EXPECT_TRUE(scores.contested);
  round.kill(first, second);
  round.wait(2 * a_second);
  EXPECT_EQ(scores.teams[0].points, 5);
  EXPECT_EQ(scores.teams[1].points, 2);
  round.wait(50 * a_second);
  EXPECT_NE(scores.hill, hill);
}

TEST(Goals, TheInfectedTurnTheirVictimsAndOnlyTheFirstOfThemWin) {
  Round round(Goal::infection);
  const Seat first_case = round.world[infected].members.at(0);
  EXPECT_EQ(round[first_case].inventory.weapon(), weapon("claws"));
  round.pick_up(first_case, "rifle");
  EXPECT_FALSE(round[first_case].inventory[Slot::first_gun].present());
  const Seat victim = round.world[survivors].members.at(0);
  round.kill(victim, first_case);
  round.wait_for_respawns();
  EXPECT_EQ(round[victim].inventory.weapon(), weapon("claws"));
  EXPECT_EQ(round.snapshot(victim).spotted.size(), 2U) << "the survivors are revealed";
  while (!round.world[survivors].members.empty()) round.kill(round.world[survivors].members[0], victim);
  round.wait(1);
  EXPECT_EQ(winner_of(round.world), "infected");
  EXPECT_EQ(rank_of(round.world, first_case), 1);
  EXPECT_EQ(rank_of(round.world, victim), 2);
}

TEST(Goals, SurvivorsWhoLastWin) {
  Round round(Goal::infection);
  round.wait(240 * a_second);
  EXPECT_EQ(winner_of(round.world), "survivors");
}

TEST(Goals, AWarHasTwoSidesOfFiftyInSquadsOfFour) {
  World world = create_world({2, 50, 1, 1, Goal::war}, default_rules()).value();
  for (const Seat seat : world.seats) bring_back(world, seat, world.map->landing_ground_near(world.middle()));
  index_world(world);
  Terrain memory = world.terrain;
  Vision vision;
  Snapshot seen;
  build_snapshot(world, Seat{49}, memory, vision, seen);
  const auto count = [&](int mate) {
    return std::ranges::count_if(seen.players,
                                 [&](const SeenPlayer& one) { return one.appearance.mate == mate; });
  };
  EXPECT_EQ(seen.team.size(), 2U);
  EXPECT_EQ(count(1), 1);
  EXPECT_EQ(count(ally), 48);
  EXPECT_EQ(count(0), 50);
}

TEST(Goals, EachSeatsWhatItShouldAndOffersOnlyTheOptionsThatItUses) {
  const auto game = make_game();
  const auto told = [&](const char* goal, const char* players) {
    const Options options =
        Options::parse(game->options(), {{"goal", goal}, {"mode", "duo"}, {"players", players}}).value();
    std::string text =
        std::to_string(game->seating(options).seats) + "/" + std::to_string(game->seating(options).team_size);
    for (const std::string& key : game->fixed_options(options, nullptr)) text += " " + key;
    return text;
  };
  EXPECT_EQ(told("survive", "100"), "100/2");
  EXPECT_EQ(told("deathmatch", "100"), "16/2 ruleset");
  EXPECT_EQ(told("hill", "5"), "6/2 ruleset");
  EXPECT_EQ(told("gun_game", "5"), "5/1 ruleset mode");
  EXPECT_EQ(told("infection", "2"), "2/1 ruleset mode");
  EXPECT_EQ(told("war", "100"), "100/50 ruleset mode");
  EXPECT_EQ(told("war", "7"), "8/4 ruleset mode");
  EXPECT_EQ(told("practice", "100"), "1/1 ruleset mode players difficulty");
}

TEST(Goals, ThePracticeRangeHasGunsAndDummiesInViewForOnePersonForAMinute) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    RoyaleMatch match(create_world({1, 1, seed, seed, Goal::practice}, default_rules()).value(),
                      Difficulty::hard);
    match.connect(match.join({}).value());
    EXPECT_FALSE(match.join({}));
    Terrain memory = match.world().terrain;
    Vision vision;
    Snapshot seen;
    build_snapshot(match.world(), first, memory, vision, seen);
    EXPECT_GE(seen.players.size(), 3U);
    EXPECT_GE(seen.piles.size(), 8U);
    while (!match.outcome()) match.step();
    EXPECT_EQ(match.outcome()->ticks, 60 * a_second);
    EXPECT_EQ(match.world()[first].body.health, 100);
    EXPECT_FALSE(match.standing(first).won);
  }
}

}  // namespace
}  // namespace parlor::royale
