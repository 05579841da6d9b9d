// Soldiers, heroes, spells, and what a map itself offers.

#include "towers/shared/map_text.hpp"
#include "towers/tests/staging.hpp"

namespace parlor::towers {
namespace {

constexpr Vec2 below_the_lookout{120, 280};

/// With the hero that is `choice` at that point.
Field with_hero(std::size_t choice, Vec2 at) {
  Field field = Field::quiet();
  give_hero(field, ada, choice);
  field.units[0].position = field.units[0].post = at;
  return field;
}

Field on_own_map(std::string_view text) {
  Field field(default_rules().scenario(Mode::campaign, *read_map(text)).value());
  field.units.clear();
  return field;
}

TEST(TowersBarracks, ItsThreeSoldiersBlockThreeWalkersButNoBoarOrBat) {
  for (const auto& [enemy, blocked] : {std::pair("goblin", 3), {"boar", 0}, {"bat", 0}}) {
    Field field = Field::quiet();
    field.build("barracks", lookout);
    field.run(30);
    for (int made = 0; made < 5; ++made) field.put_sturdy(enemy, 0);
    field.run(40);
    EXPECT_EQ(std::ranges::count(field.enemies, true, &Enemy::is_blocked), blocked) << enemy;
  }
}

TEST(TowersBarracks, AFallenSoldierComesBackFromItsDoor) {
  Field field = Field::quiet();
  field.build("barracks", lookout);
  field.run(30);
  hurt_unit(field, field.units[0], 1000);
  field.run(field.scenario[field.units[0].kind].return_after);
  EXPECT_EQ(field.units[0].position, centre_of(lookout));
  EXPECT_EQ(std::pair(field.units[0].back_in, field.units[0].wounds), std::pair(0, 0));
}

TEST(TowersBarracks, ItsRallyPointIsOnARoadInRange) {
  Field field = Field::quiet();
  field.build("barracks", lookout);
  EXPECT_EQ(field.towers[0].rally, below_the_lookout);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::rally, lookout, 0, {600, 280}}), Verdict::too_far);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::rally, lookout, 0, {215, 320}}), Verdict::allowed);
  field.run(40);
  for (const Unit& soldier : field.units) EXPECT_LT(distance(soldier.position, {200, 320}), 25);
}

TEST(TowersHeroes, OneWalksWhereItIsSentAndCanBeChangedUntilItHasFought) {
  Field field = with_hero(0, {600, 100});
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::pick_hero, {}, 1}), Verdict::allowed);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::move_hero, {}, 0, {5000, 0}}), Verdict::too_far);
  apply_order(field, ada, {Order::Kind::move_hero, {}, 0, below_the_lookout});
  field.run(60);
  EXPECT_EQ(field.units[0].position, below_the_lookout);
  const EnemyId bat = field.put_sturdy("bat", 100);
  field.run(2);
  EXPECT_GT(field.damage_to(bat), 0);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::pick_hero, {}, 0}), Verdict::not_offered);
}

TEST(TowersHeroes, OneLevelsUpToFiveFromKillsNearItAndGrowsStronger) {
  Field field = with_hero(0, below_the_lookout);
  const int first_health = full_health_of(field.scenario, field, field.units[0]);
  std::size_t levels = 0;
  for (int kill = 0; kill < 60; ++kill) {
    field.put("ogre", 110);
    field.enemies.back().health = 1;
    levels += field.ticks_of(Event::Kind::levelled, 10).size();
  }
  EXPECT_EQ(std::pair(levels, hero_level(field.scenario, field[ada])), std::pair(std::size_t{4}, 5));
  EXPECT_EQ(full_health_of(field.scenario, field, field.units[0]),
            first_health * (100 + 4 * field.scenario.terms.hero_growth) / 100);
  EXPECT_EQ(field[ada].tally.hero_kills, 60);
}

TEST(TowersHeroes, EachOfFourHasAnAbilityOfItsOwnOnACooldown) {
  const auto after_ability = [](std::size_t hero) {
    Field field = with_hero(hero, below_the_lookout);
    field.put_sturdy("orc", 60);
    field.put_sturdy("bat", 60);
    EXPECT_EQ(apply_order(field, ada, {Order::Kind::ability}), Verdict::allowed);
    EXPECT_EQ(apply_order(field, ada, {Order::Kind::ability}), Verdict::not_ready);
    return field;
  };
  EXPECT_GT(after_ability(0).enemies[0].stunned_for, 0);
  EXPECT_GT(after_ability(1).damage_to(EnemyId{2}), 0);
  EXPECT_GT(after_ability(2).enemies[0].slow.amount, 0);
  Field tinkered = after_ability(3);
  EXPECT_EQ(tinkered.units.size(), 3U);
  tinkered.enemies.clear();
  tinkered.run(tinkered[ada].ability_wait);
  EXPECT_EQ(tinkered.units.size(), 1U);
  EXPECT_EQ(apply_order(tinkered, ada, {Order::Kind::ability}), Verdict::allowed);
}

TEST(TowersSpells, AMeteorStrikesAnAreaAndTheMilitiaStaysForAWhile) {
  Field field = Field::quiet();
  field.put("goblin", 120);
  const EnemyId far = field.put("goblin", 900);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::cast, {}, 0, below_the_lookout}), Verdict::allowed);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::cast, {}, 0, below_the_lookout}), Verdict::not_ready);
  EXPECT_EQ(std::pair(field[ada].tally.spell_kills, field.damage_to(far)), std::pair(1, 0));

  EXPECT_EQ(apply_order(field, ada, {Order::Kind::cast, {}, 1, below_the_lookout}), Verdict::allowed);
  field.run(field.scenario[field.scenario.spells[1]].soldiers_for - 1);
  EXPECT_EQ(field.units.size(), 2U);
  field.run(1);
  EXPECT_TRUE(field.units.empty());
}

TEST(TowersTerrain, AGeyserThrowsWalkersBackAndAHillAddsRangeAndNothingStandsInWater) {
  Field field = on_own_map("3 3 3 3 3 3 3 7\n0 19 18 0 0 21 0 0");
  field.put_sturdy("orc", 440);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::use, {4, 1}}), Verdict::not_offered);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::use, {5, 1}}), Verdict::allowed);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::use, {5, 1}}), Verdict::not_ready);
  EXPECT_EQ(field.enemies[0].travelled, 200);

  EXPECT_EQ(field.build("archer", {2, 1}), Verdict::not_grass);
  field.build("archer", {0, 1});
  field.build("archer", {1, 1});
  EXPECT_EQ(range_of(field.scenario, field, field.towers[1]),
            1.25F * range_of(field.scenario, field, field.towers[0]));
}

TEST(TowersTerrain, AGroupTakesItsEntranceOrAllInTurnAndSplitsAtAFork) {
  Field field = on_own_map(
      "3 14 3 14 7 3\n0 2 3 1 0 0\nwave: 2 orc every 1 from 2, 4 orc every 1 from 1, 4 orc every 1");
  field.hold_enemies_still();
  apply_order(field, ada, {Order::Kind::call_wave});
  field.run(20);
  std::string routes;
  for (const Enemy& enemy : field.enemies) routes += std::to_string(enemy.route);
  EXPECT_EQ(routes, "2201011202");
}

TEST(TowersDifficulty, EasyAndHardScaleHealthAndAChallengeSetsItsOwnTerms) {
  const auto on = [](Difficulty difficulty) {
    return default_rules().scenario(Mode::campaign, "meadow", difficulty);
  };
  EXPECT_LT(on(Difficulty::easy).terms.strength, on(Difficulty::normal).terms.strength);
  EXPECT_GT(on(Difficulty::hard).terms.strength, on(Difficulty::normal).terms.strength);
  const Scenario challenge = on(Difficulty::challenge);
  ASSERT_EQ(challenge.towers.size(), 2U);
  EXPECT_EQ(std::pair(challenge.towers[1].id, challenge.terms.castle), std::pair(std::string("barracks"), 1));
}

TEST(TowersUpgrades, ADiscountedTowerSellsForAShareOfWhatWasPaid) {
  Field field = Field::quiet();
  field[ada].upgrades[index(Upgrade::discount)] = 50;
  field.build("mine", lookout);
  EXPECT_EQ(field.coins(), 10'000 - 50);
  apply_order(field, ada, {Order::Kind::sell, lookout});
  EXPECT_EQ(field.coins(), 10'000 - 15);
}

TEST(TowersCoop, AGiftGoesToAnotherPlayerWhoIsThere) {
  Field field(Mode::campaign);
  const int first = field.coins();
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::give, {}, 1, {}, 50}), Verdict::not_offered);
  seat_player(field, bob, "Bob");
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::give, {}, 1, {}, first + 1}), Verdict::too_dear);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::give, {}, 1, {}, -5}), Verdict::not_offered);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::give, {}, 1, {}, 50}), Verdict::allowed);
  EXPECT_EQ(std::pair(field.coins(ada), field.coins(bob)), std::pair(first - 50, first + 50));
}

}  // namespace
}  // namespace parlor::towers
