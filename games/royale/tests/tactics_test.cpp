#include "royale/bots/tactics.hpp"

#include "royale/bots/path_follower.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

/// The mind of a bot in `first`'s place, a few minutes into a match.
struct Thinker {
  explicit Thinker(const Layout& layout) : game(layout) {
    game.world.tick = Tick{120 * a_second};
    game.world.zone.schedule = {{middle, 5000}, {middle, 4000}, Tick{99'000}, Tick{99'999}};
    arm(game[first], "pistol");
    arm(game[second], "pistol");
  }

  /// Looks for as long as given, and returns what it would then decide on.
  Situation look(Ticks ticks = a_second) {
    for (; ticks > 0; ticks -= 6) {
      game.wait(6);
      snapshot = game.snapshot(first);
      blackboard.memory.observe(snapshot, game.world.terrain, game.world.rules,
                                game.world.rules[Difficulty::hard]);
    }
    Situation situation{.rules = game.world.rules,
                        .snapshot = snapshot,
                        .terrain = game.world.terrain,
                        .blackboard = blackboard};
    situation.foe = tactics::foe_that_matters(situation);
    return situation;
  }

  TestWorld game;
  Snapshot snapshot;
  Blackboard blackboard{
      .personality = {.weapon_preference = std::vector<float>(default_rules().weapons.size(), 1)},
      .random = Random(1),
      .tactical = true};
};

TEST(Tactics, ConfidenceSetsTheHealthAmmunitionAndArmourWantedBeforeAFight) {
  const auto would_fight = [](float confidence, float health, std::uint16_t rounds, int armour) {
    Thinker bot(duel({400, 0}));
    bot.game.world.players_left = 100;
    Body& body = bot.game[first];
    body.health = health;
    body.inventory[item("pistol_ammo")] = rounds;
    body.inventory[item("helmet")] = armour > 1 ? 1 : 0;
    body.inventory[item("vest")] = armour > 0 ? 1 : 0;
    bot.blackboard.personality.confidence = confidence;
    Situation situation = bot.look();
    return tactics::wants_a_fight(situation);
  };
  EXPECT_TRUE(would_fight(1, 56, 0, 1));
  EXPECT_TRUE(would_fight(0.1F, 100, 100, 2));
  EXPECT_FALSE(would_fight(0.1F, 56, 100, 2));
  EXPECT_FALSE(would_fight(0.1F, 100, 0, 2));
  EXPECT_FALSE(would_fight(0.1F, 100, 100, 0));
}

TEST(Tactics, NoBotStrikesFirstDuringTheTruce) {
  for (const int seconds : {40, 50}) {
    Thinker bot(duel({100, 0}));
    bot.game.world.tick = Tick{seconds * a_second};
    Situation situation = bot.look();
    EXPECT_EQ(tactics::is_pressed(situation), seconds > 45);
    EXPECT_FALSE(tactics::wants_a_fight(situation));
  }
}

TEST(Tactics, TheFurtherAMatchIsBehindItsPaceTheFewerBotsHoldBack) {
  const auto restraint = [](int alive, float confidence) {
    Thinker bot(duel({400, 0}));
    bot.game.world.players_left = alive;
    bot.blackboard.match.players = 100;
    bot.blackboard.personality.confidence = confidence;
    return tactics::restraint_for(bot.look());
  };
  EXPECT_EQ(restraint(40, 0.99F), Restraint::any);
  EXPECT_EQ(restraint(55, 0.5F), Restraint::from_afar);
  EXPECT_EQ(restraint(55, 0.95F), Restraint::none);
  EXPECT_EQ(restraint(70, 0.01F), Restraint::none);
}

TEST(Tactics, TasteDecidesWhichGunItGoesFor) {
  for (const char* favourite : {"shotgun", "sniper"}) {
    Thinker bot(duel({0, 2000}));
    add_pile(bot.game.world, middle + Vec2{300, 0}, item("shotgun"), 5);
    add_pile(bot.game.world, middle - Vec2{300, 0}, item("sniper"), 5);
    std::ranges::fill(bot.blackboard.personality.weapon_preference, 0.5F);
    bot.blackboard.personality.weapon_preference[index(weapon(favourite))] = 1;
    Situation situation = bot.look();
    ASSERT_TRUE(tactics::gather(situation));
    EXPECT_EQ(situation.plan.goal,
              std::ranges::find(bot.game.world.piles, item(favourite), &Pile::item)->position);
  }
}

TEST(Tactics, ItStrafesWhileItShoots) {
  Thinker bot(duel({330, 0}));
  Situation situation = bot.look();
  ASSERT_TRUE(tactics::fight(situation));
  EXPECT_TRUE(situation.plan.mark->shoot);
  EXPECT_GT(std::abs(situation.plan.goal->y - middle.y), 100);
}

TEST(Tactics, ItFleesToCover) {
  Layout layout = duel({450, 0});
  layout.walls = {{{29, 31}, {33, 31}}};
  Thinker bot(layout);
  Situation situation = bot.look();
  ASSERT_TRUE(tactics::flee(situation));
  EXPECT_FALSE(situation.terrain.is_clear(bot.game[second].position, *situation.plan.goal));
}

TEST(Tactics, ItHealsUnderACanopy) {
  Layout layout = duel({0, 2000});
  layout.obstacles = {{"tree", {33, 30}}};
  Thinker bot(layout);
  bot.game[first].health = 40;
  bot.game[first].inventory[item("bandage")] = 1;
  Situation situation = bot.look();
  ASSERT_TRUE(tactics::heal(situation));
  EXPECT_NE(situation.terrain.canopy_over({*situation.plan.goal, 30}), ObstacleId::none);
}

TEST(Tactics, ItRemembersWhereAnEnemyWasForAFewSeconds) {
  Thinker bot(duel({600, 0}));
  bot.look();
  bot.game[second].position = {500, 500};
  Situation soon = bot.look(2 * a_second);
  ASSERT_TRUE(tactics::hunt(soon));
  EXPECT_EQ(soon.plan.goal, (middle + Vec2{600, 0}));
  EXPECT_EQ(bot.look(4 * a_second).foe, nullptr);
}

TEST(Tactics, ItsPathsAreSmoothedAndNotStairsOfTiles) {
  TestWorld game({.teams = duel({0, 2000}).teams, .walls = {{{40, 26}, {40, 33}}}});
  const Vec2 goal{5000, 3000};
  PathFollower legs(game.world.rules);
  PathFinder paths(60, 60);
  Random random(1);
  Ticks ticks = 0;
  for (; !within(game[first].position, goal, 20) && ticks < 20 * a_second; ++ticks) {
    if (ticks % 6 == 0) legs.head_for(goal, game[first].position, game.world.terrain, paths);
    game.run(first, walking(legs.walk(game[first].position, random)));
  }
  // The shortest way round the wall is 2,180 px, and the shortest in eight directions is 2,360.
  EXPECT_LT(6 * ticks, 2280);
}

}  // namespace
}  // namespace parlor::royale
