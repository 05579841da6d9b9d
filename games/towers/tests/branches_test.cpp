// The campaign's towers at their last level, and the enemies that they answer.

#include <set>

#include "towers/tests/staging.hpp"

namespace parlor::towers {
namespace {

Field still_field() {
  Field field = Field::quiet();
  field.hold_enemies_still();
  return field;
}

TEST(TowersBranches, AVolleyGlancesOnToTheTwoNearestOthers) {
  Field field = still_field();
  const int damage = field.build_branch("archer", "volley", lookout).attack.damage;
  const std::array ids{field.put_sturdy("goblin", 180), field.put_sturdy("goblin", 150),
                       field.put_sturdy("goblin", 110), field.put_sturdy("goblin", 60)};
  field.run_to_hit();
  for (std::size_t place = 0; place < ids.size(); ++place)
    EXPECT_EQ(field.damage_to(ids[place]), place < 3 ? damage : 0);
}

TEST(TowersBranches, VenomGoesThroughArmourAndStopsATrollFromRegenerating) {
  Field field = still_field();
  const Attack venom = field.build_branch("archer", "venom", lookout).attack;
  const EnemyId troll = field.put_sturdy("troll", 120);
  field.scenario.enemies[index(field.enemies[0].kind)].armour = 1000;
  field.run_to_hit();
  apply_order(field, ada, {Order::Kind::sell, lookout});
  field.bullets.clear();
  field.run(venom.burn_for);
  EXPECT_EQ(field.damage_to(troll), 1 + venom.burn * venom.burn_for);
  field.run(pulse_steps);
  EXPECT_EQ(field.damage_to(troll), 0);
}

TEST(TowersBranches, ABreakerStripsArmourAndRaisesAllDamage) {
  Field field = still_field();
  const Attack shell = field.build_branch("cannon", "breaker", lookout).attack;
  const EnemyId knight = field.put_sturdy("knight", 120);
  field.run_to_hit();
  EXPECT_EQ(field.damage_to(knight), shell.damage - 20);
  field.run_to_hit();
  EXPECT_EQ(field.damage_to(knight), shell.damage - 20 + shell.damage * (100 + shell.weaken) / 100);
}

TEST(TowersBranches, OnlyFlakAmongCannonsHitsFliersAndOnlyAQuakeHitsWhatIsBurrowed) {
  const auto hits = [](const char* tower, const char* branch, const char* enemy) {
    Field field = still_field();
    for (EnemyKind& kind : field.scenario.enemies) kind.burrow_for = kind.burrow_every;
    field.build_branch(tower, branch, lookout);
    field.put_sturdy(enemy, 120);
    return !field.ticks_of(Event::Kind::hit, 10).empty();
  };
  EXPECT_TRUE(hits("cannon", "flak", "bat"));
  EXPECT_FALSE(hits("cannon", "breaker", "bat"));
  EXPECT_TRUE(hits("mortar", "quake", "mole"));
  EXPECT_FALSE(hits("mortar", "firepot", "mole"));
}

TEST(TowersBranches, ASlayerTakesAShareOfFullHealthAndAQuarterOfThatFromABoss) {
  for (const auto& [enemy, percent] : {std::pair("goblin", 100), {"sandworm", 25}}) {
    Field field = still_field();
    for (EnemyKind& kind : field.scenario.enemies) kind.burrow_every = 0;
    const Attack bolt = field.build_branch("ballista", "slayer", lookout).attack;
    const EnemyId id = field.put_sturdy(enemy, 120);
    field.run_to_hit();
    EXPECT_EQ(field.damage_to(id), bolt.damage + 10 * bolt.share * percent);
  }
}

TEST(TowersBranches, HarpoonsAndQuakesHoldAnEnemyUpForOnlySoLong) {
  const auto steps_to_the_castle = [](bool defended) {
    Field field = Field::quiet();
    for (const TilePos tile : {lookout, {3, 2}, {5, 2}}) {
      if (defended) field.build_branch("ballista", "harpoon", tile);
    }
    if (defended) field.build_branch("mortar", "quake", {3, 4});
    field.put_sturdy("orc", 0);
    while (!field.enemies.empty()) field.run(1);
    return field.tick;
  };
  EXPECT_NEAR(steps_to_the_castle(true) - steps_to_the_castle(false),
              default_rules().endless.terms.longest_hold, 2);
}

TEST(TowersBranches, ABountyOfficePaysItsOwnerForKillsInRange) {
  Field field = still_field();
  const int bounty = field.build_branch("mine", "bounty", {0, 1}).bounty;
  field.build("ballista", {5, 3});
  field.put("rat", 200);
  field.put("rat", 1000);
  field.scenario.terms.pay_every = 10'000;
  field.run(80);
  EXPECT_EQ(field.kills, 2);
  EXPECT_EQ(field.towers[0].tally.earned, bounty);
}

TEST(TowersBranches, BeaconsStrengthenNeighboursAndDoNotAddUp) {
  Field field = still_field();
  const Boost drums = field.build_branch("beacon", "drums", {0, 2}).boost;
  const Boost lighthouse = field.build_branch("beacon", "lighthouse", {2, 2}).boost;
  field.build("archer", lookout);
  field.build("archer", {11, 4});
  const TowerLevel archer = stats_of(field.scenario, field.towers[2]);
  EXPECT_FLOAT_EQ(range_of(field.scenario, field, field.towers[2]),
                  archer.range * as_share(100 + lighthouse.range));
  EXPECT_EQ(range_of(field.scenario, field, field.towers[3]), archer.range);

  const EnemyId goblin = field.put_sturdy("goblin", 120);
  const auto hits = static_cast<int>(field.ticks_of(Event::Kind::hit, 400).size());
  EXPECT_NEAR(hits, 4.0 * (100 + drums.rate) / archer.reload, 1.5);
  EXPECT_EQ(field.damage_to(goblin),
            hits * raised_by(archer.attack.damage, std::max(drums.damage, lighthouse.damage)));
  EXPECT_EQ(field.towers[2].tally.damage, field.damage_to(goblin));
  EXPECT_GT(field.towers[0].tally.helped, 0);

  for (const TilePos tile : {TilePos{0, 2}, {2, 2}}) apply_order(field, ada, {Order::Kind::sell, tile});
  EXPECT_FALSE(field.towers[0].boost.exists());
}

TEST(TowersEnemies, AShieldTakesSoManyHitsHoweverHard) {
  Field field = still_field();
  field.build("cannon", lookout);
  const EnemyId id = field.put_sturdy("shieldbearer", 120);
  for (int left = field.enemies[0].shield; left > 0; --left) field.run_to_hit();
  EXPECT_EQ(field.damage_to(id), 0);
  field.run_to_hit();
  EXPECT_GT(field.damage_to(id), 0);
}

TEST(TowersEnemies, ASlimeSplitsIntoThreeThatAreAsMuchHealthierAsItWas) {
  Field field = still_field();
  field.build("archer", lookout);
  field.put("slime", 120);
  field.enemies[0].full_health *= 2;
  field.enemies[0].health = 1;
  field.run_to_hit();
  ASSERT_EQ(field.enemies.size(), 3U);
  for (const Enemy& young : field.enemies) EXPECT_EQ(young.health, 2 * field.scenario[young.kind].health);
}

TEST(TowersEnemies, TowersAimAtAShadeOnlyNearABeaconOrASoldier) {
  for (const auto& [helper, is_seen] : {std::pair("mine", false), {"beacon", true}, {"barracks", true}}) {
    Field field = still_field();
    field.build("archer", lookout);
    field.build(helper, {0, 2});
    field.put_sturdy("shade", 120);
    EXPECT_EQ(!field.ticks_of(Event::Kind::shot, 30).empty(), is_seen) << helper;
  }
}

TEST(TowersEnemies, AGolemResistsMagicAndAGhostAllElse) {
  const auto share_taken = [](const char* tower, const char* branch, const char* enemy) {
    Field field = still_field();
    const int damage = field.build_branch(tower, branch, lookout).attack.damage;
    const EnemyId id = field.put_sturdy(enemy, 120);
    field.run_to_hit();
    return 1.0 * field.damage_to(id) / damage;
  };
  EXPECT_NEAR(share_taken("frost", "storm", "golem"), 0.1, 0.01);
  EXPECT_EQ(share_taken("frost", "storm", "ghost"), 1);
  EXPECT_NEAR(share_taken("cannon", "breaker", "ghost"), 0.25, 0.01);
}

TEST(TowersEnemies, AHexerSilencesTheNearestTowerAndASapperAllThatItsBlastReaches) {
  Field hexed = still_field();
  hexed.build("archer", lookout);
  hexed.build("archer", {0, 2});
  hexed.put_sturdy("hexer", 120);
  while (hexed.ticks_of(Event::Kind::silenced, 1).empty()) ASSERT_LT(hexed.tick, 100);
  EXPECT_EQ(hexed.ticks_of(Event::Kind::shot, 20).size(), 5U);
  EXPECT_GT(hexed.towers[0].silenced_for, 0);

  Field blasted = still_field();
  for (const TilePos tile : {lookout, {1, 4}, {3, 1}}) blasted.build("cannon", tile);
  blasted.put("sapper", 120);
  EXPECT_EQ(blasted.ticks_of(Event::Kind::silenced, 10).size(), 2U);
}

TEST(TowersEnemies, ADrummerHastensOthersAWitchSummonsAndAThiefSteals) {
  Field field = Field::quiet();
  field.put("drummer", 100);
  field.put("orc", 100);
  field.run(pulse_steps);
  EXPECT_FLOAT_EQ(speed_of(field.scenario, field.enemies[0]), 5);
  EXPECT_FLOAT_EQ(speed_of(field.scenario, field.enemies[1]), 7);

  field.enemies.clear();
  field.put("witch", 100);
  field.run(field.scenario[field.enemies[0].kind].summon_every);
  ASSERT_EQ(field.enemies.size(), 3U);
  EXPECT_EQ(field.scenario[field.enemies[2].kind].id, "ghost");

  field.enemies.clear();
  field.put("thief", 2279);
  field.coins() = 30;
  field.run(1);
  EXPECT_EQ(field.coins(), 0);
}

TEST(TowersEnemies, ThereAreOverTwentyAndFourBossesAndTheCampaignMeetsThemAll) {
  const std::vector<EnemyKind>& kinds = default_rules().endless.enemies;
  EXPECT_EQ(std::ranges::count(kinds, true, &EnemyKind::is_boss), 4);
  std::set<std::string> met;
  for (const Mission& mission : default_rules().campaign) {
    for (const Wave& wave : mission.scenario.waves) {
      for (const Group& group : wave.groups) met.insert(kinds[index(group.kind.value())].id);
    }
  }
  // Slimelets come only of slimes.
  EXPECT_EQ(met.size() + 1, kinds.size());
  EXPECT_GE(met.size(), 24U);
}

}  // namespace
}  // namespace parlor::towers
