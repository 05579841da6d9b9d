#include <map>

#include "towers/tests/staging.hpp"

namespace parlor::towers {
namespace {

using Ticks = std::vector<int>;

Field at_the_lookout(Mode mode, std::string_view tower) {
  Field field = Field::quiet(mode);
  field.hold_enemies_still();
  EXPECT_EQ(field.build(tower, lookout), Verdict::allowed);
  return field;
}

TEST(TowersClassic, TheBoardIs7By14TilesOf80PxWith17ObstaclesAndAStepIs110Ms) {
  const Field field(Mode::classic);
  const Grid<Tile>& tiles = field.scenario.map.tiles();
  EXPECT_EQ(tiles.height(), 7);
  EXPECT_EQ(tiles.width(), 14);
  EXPECT_EQ(centre_of({1, 0}), (Vec2{120, 40}));
  EXPECT_EQ(field.scenario.step(), std::chrono::milliseconds(110));
  int obstacles = 0;
  for (const TilePos tile : tiles.bounds()) obstacles += static_cast<int>(tiles[tile] > Tile::castle);
  EXPECT_EQ(obstacles, 17);
}

TEST(TowersClassic, TheRoadTurnsAtItsEightCornersAndEndsAtTheCastle) {
  const std::vector<TilePos> route = Field(Mode::classic).scenario.map.routes().at(0).tiles;
  std::vector<std::pair<int, int>> corners;
  for (std::size_t i = 0; i < route.size(); ++i) {
    if (i == 0 || i + 1 == route.size() || route[i] - route[i - 1] != route[i + 1] - route[i])
      corners.emplace_back(route[i].y, route[i].x);
  }
  EXPECT_EQ(corners, (decltype(corners){
                         {3, 0}, {3, 2}, {5, 2}, {5, 4}, {1, 4}, {1, 7}, {6, 7}, {6, 10}, {2, 10}, {2, 13}}));
}

TEST(TowersClassic, TenComeEvery20StepsTwentyEvery15AndTwentyEvery10EachOfARandomKind) {
  Field field(Mode::classic);
  field.hold_enemies_still();
  Ticks gaps;
  for (int before = 0; field.tick < 1000; field.run(1)) {
    if (field.enemies.size() > gaps.size()) gaps.push_back(field.tick - std::exchange(before, field.tick));
  }
  Ticks expected(10, 20);
  expected.insert(expected.end(), 20, 15);
  expected.insert(expected.end(), 20, 10);
  EXPECT_EQ(gaps, expected);
  for (const int kind : {0, 1, 2})
    EXPECT_GT(std::ranges::count(field.enemies, static_cast<EnemyKindId>(kind), &Enemy::kind), 7);

  Field other(Mode::classic, 2);
  other.hold_enemies_still();
  other.run(1000);
  EXPECT_FALSE(std::ranges::equal(field.enemies, other.enemies, {}, &Enemy::kind, &Enemy::kind));
}

TEST(TowersClassic, EachEnemyHasItsHealthSpeedHarmAndScore) {
  struct Row {
    std::string_view id;
    int health;
    float speed;
    int castle_damage;
    int score;
  };
  for (const Row& row :
       {Row{"goblin", 100, 6, 8, 15}, Row{"ogre", 200, 4, 8, 15}, Row{"orc", 200, 6, 12, 25}}) {
    Field walking = Field::quiet(Mode::classic);
    walking.put(row.id, 0);
    EXPECT_EQ(health_in_wave(walking.scenario, walking, walking.enemies[0].kind, 0), row.health);
    walking.run(10);
    EXPECT_EQ(position_of(walking.scenario, walking.enemies[0]), (Vec2{10 * row.speed, 280}));
    walking.run(1000);
    EXPECT_EQ(walking.castle, 100 - row.castle_damage);
    EXPECT_EQ(walking.score, 1000 - 10 * row.castle_damage);

    Field shot_at = at_the_lookout(Mode::classic, "archer");
    shot_at.put(row.id, 120);
    EXPECT_EQ(std::ssize(shot_at.ticks_of(Event::Kind::hit, 300)), row.health / 20);
    EXPECT_EQ(shot_at.score, 1000 - 10 + row.score);
  }
}

TEST(TowersClassic, For100Coins20DamageEvery12StepsAndFor150Coins34Every20) {
  for (const auto& [id, price, damage, reload] :
       {std::tuple("archer", 100, 20, 12), {"cannon", 150, 34, 20}}) {
    Field field = at_the_lookout(Mode::classic, id);
    EXPECT_EQ(field.coins(), 10'000 - price);
    field.put("ogre", 120);
    EXPECT_EQ(field.ticks_of(Event::Kind::shot, 3 * reload), (Ticks{1, 1 + reload, 1 + 2 * reload}));
    EXPECT_EQ(field.enemies[0].health, 200 - 3 * damage);
  }
}

TEST(TowersClassic, CoinsStartAt300AndGain1Every6StepsAnd2MoreForEachMineOf50) {
  Field field(Mode::classic);
  field.run(5);
  EXPECT_EQ(field.coins(), 300);
  field.run(1);
  EXPECT_EQ(field.coins(), 301);
  field.build("mine", lookout);
  EXPECT_EQ(field.coins(), 251);
  field.run(60);
  EXPECT_EQ(field.coins(), 281);
}

TEST(TowersClassic, ATowerShootsTheNearestEnemyWithin126AndAHalfPx) {
  for (const char* id : {"archer", "cannon"}) {
    // The range ends 98 px along a road that is 80 px away.
    Field field = at_the_lookout(Mode::classic, id);
    field.put("ogre", 21.9F);
    EXPECT_EQ(field.ticks_of(Event::Kind::shot, 3), Ticks{});
    field.enemies[0].travelled = 22.1F;
    EXPECT_EQ(field.ticks_of(Event::Kind::shot, 1).size(), 1U);
    const EnemyId nearest = field.put("ogre", 110);
    field.put("ogre", 190);
    field.run(20);
    EXPECT_EQ(field.towers[0].target, nearest);
  }
}

TEST(TowersClassic, BulletsHomeAt25PxAStepAndVanishIfTheirTargetIsGone) {
  Field field = at_the_lookout(Mode::classic, "cannon");
  field.put("ogre", 120);
  field.run(2);
  EXPECT_EQ(field.bullets.at(0).kind, field.towers[0].kind);
  EXPECT_EQ(field.bullets[0].position, (Vec2{120, 225}));
  field.enemies[0].travelled = 175;
  field.run(1);
  EXPECT_NEAR(distance(field.bullets[0].position, {175, 280}), distance({120, 225}, {175, 280}) - 25, 0.01);
  field.enemies.clear();
  field.run(1);
  EXPECT_TRUE(field.bullets.empty());
}

TEST(TowersClassic, TowersStandOnlyOnGrassAndCannotBeRemovedOnlyBuiltOver) {
  Field field = at_the_lookout(Mode::classic, "mine");
  const Grid<Tile>& tiles = field.scenario.map.tiles();
  for (const TilePos tile : tiles.bounds().grown(1)) {
    if (!tiles.contains(tile) || tiles[tile] != Tile::grass)
      EXPECT_EQ(field.build("mine", tile), Verdict::not_grass);
  }
  for (const auto kind : {Order::Kind::sell, Order::Kind::upgrade, Order::Kind::aim, Order::Kind::call_wave})
    EXPECT_EQ(apply_order(field, ada, {kind, lookout}), Verdict::not_offered);
  field.coins() = 99;
  EXPECT_EQ(field.build("archer", lookout), Verdict::too_dear);
  field.coins() = 100;
  EXPECT_EQ(field.build("archer", lookout), Verdict::allowed);
  EXPECT_EQ(field.towers.size(), 1U);
  EXPECT_EQ(field.coins(), 0);
  EXPECT_EQ(field.score, 980);
}

TEST(TowersClassic, ItIsLostWithTheCastles100HpAndWonByOutlastingAll50) {
  Field fallen(Mode::classic);
  while (fallen.result == Result::open) fallen.run(1);
  EXPECT_EQ(fallen.result, Result::lost);
  EXPECT_EQ(fallen.score, 0);

  Field held(Mode::classic);
  held.castle = 1000;
  while (held.result == Result::open) held.run(1);
  EXPECT_EQ(held.result, Result::won);
  EXPECT_EQ(held.enemies_made, 50U);
  EXPECT_TRUE(held.enemies.empty());
}

TEST(TowersCampaign, EachOfEightTowersHasThreeLevelsAndTwoBranchesAndSellsFor70PercentOfWhatItCost) {
  for (const char* id : {"archer", "cannon", "mortar", "frost", "ballista", "mine", "barracks", "beacon"}) {
    Field field = at_the_lookout(Mode::campaign, id);
    EXPECT_EQ(field.build(id, lookout), Verdict::occupied);
    for (const auto& [choice, verdict] : {std::pair(1U, Verdict::not_offered),
                                          {0, Verdict::allowed},
                                          {0, Verdict::allowed},
                                          {2, Verdict::not_offered},
                                          {1, Verdict::allowed},
                                          {0, Verdict::top_level}})
      EXPECT_EQ(apply_order(field, ada, {Order::Kind::upgrade, lookout, choice}), verdict);
    const int spent = 10'000 - field.coins();
    apply_order(field, ada, {Order::Kind::sell, lookout});
    EXPECT_EQ(field.coins(), 10'000 - spent + spent * 70 / 100);
    EXPECT_TRUE(field.towers.empty() && field.units.empty());
  }
}

TEST(TowersCampaign, ATowerAimsAtTheNearestFirstLastStrongestOrWeakest) {
  for (std::size_t targeting = 0; targeting < targetings; ++targeting) {
    Field field = at_the_lookout(Mode::campaign, "archer");
    const std::array ids{field.put("orc", 120), field.put("orc", 190), field.put("orc", 40),
                         field.put("ogre", 80), field.put("rat", 160)};
    apply_order(field, ada, {Order::Kind::aim, lookout, targeting});
    field.run(1);
    EXPECT_EQ(field.towers[0].target, ids[targeting]);
  }
}

TEST(TowersCampaign, ArmourIsTakenFromEachHitDownToOne) {
  for (const char* id : {"archer", "cannon"}) {
    Field field = at_the_lookout(Mode::campaign, id);
    field.put("knight", 120);
    field.run(4);
    const int damage = stats_of(field.scenario, field.towers[0]).attack.damage;
    EXPECT_EQ(field.enemies[0].full_health - field.enemies[0].health, std::max(1, damage - 20));
  }
}

TEST(TowersCampaign, FliersGoStraightAndOverCannonsAndMortars) {
  for (const auto& [id, hits] :
       {std::pair("cannon", false), {"mortar", false}, {"archer", true}, {"ballista", true}}) {
    Field field = at_the_lookout(Mode::campaign, id);
    field.put("bat", 120);
    EXPECT_EQ(!field.ticks_of(Event::Kind::shot, 5).empty(), hits) << id;
  }
  const Map map = Field(Mode::campaign).scenario.map;
  const Route& route = map.routes().at(0);
  EXPECT_EQ(route.point_at(route.length(true) / 2, true), lerp(map.gate(), map.castle(), 0.5F));
}

TEST(TowersCampaign, AMortarHitsAllWithinItsSplashAndEachKillPaysItsBounty) {
  Field field = at_the_lookout(Mode::campaign, "mortar");
  for (const float travelled : {150.0F, 130.0F, 100.0F, 20.0F}) field.put("rat", travelled);
  const int before = field.coins();
  field.run(5);
  EXPECT_EQ(field.kills, 3);
  EXPECT_EQ(field.coins(), before + 3 * field.scenario[field.enemies.at(0).kind].bounty);
}

TEST(TowersCampaign, FrostSlowsForAWhile) {
  Field field = Field::quiet(Mode::campaign);
  field.build("frost", lookout);
  field.put("orc", 100);
  field.run(5);
  const Attack frost = stats_of(field.scenario, field.towers[0]).attack;
  EXPECT_FLOAT_EQ(speed_of(field.scenario, field.enemies[0]), 5 * static_cast<float>(100 - frost.slow) / 100);
  field.towers.clear();
  field.run(frost.slow_for);
  EXPECT_EQ(speed_of(field.scenario, field.enemies[0]), 5);
}

TEST(TowersCampaign, AShamanHealsOthersNearItUpToTheirFullHealth) {
  Field field = Field::quiet(Mode::campaign);
  field.hold_enemies_still();
  field.put("shaman", 100);
  field.put("goblin", 150);
  field.put("goblin", 900);
  for (Enemy& enemy : field.enemies) enemy.health = 1;
  field.run(200);
  EXPECT_EQ(field.enemies[0].health, 1);
  EXPECT_EQ(field.enemies[1].health, field.enemies[1].full_health);
  EXPECT_EQ(field.enemies[2].health, 1);
}

TEST(TowersCampaign, CallingAWaveEarlyPaysForTheRestGivenUp) {
  Field field(Mode::campaign);
  field.run(10);
  const int expected = field.coins() + field.countdown * field.scenario.terms.early_bonus / 100;
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::call_wave}), Verdict::allowed);
  EXPECT_EQ(field.coins(), expected);
  EXPECT_EQ(field.waves_begun, 1);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::call_wave}), Verdict::not_offered);
}

TEST(TowersCampaign, StarsGoByWhatIsLeftOfTheCastle) {
  Field field(Mode::campaign);
  EXPECT_EQ(stars_of(field.scenario, field), 0);
  field.result = Result::won;
  for (const auto& [castle, stars] : std::map<int, int>{{1, 1}, {49, 1}, {50, 2}, {89, 2}, {90, 3}}) {
    field.castle = castle;
    EXPECT_EQ(stars_of(field.scenario, field), stars);
  }
}

TEST(TowersCampaign, AWinSaysTheLeastCastleForAnotherStar) {
  Field field(Mode::campaign);
  field.scenario.terms.castle = 25;
  field.castle = 1;
  EXPECT_EQ(castle_for_another_star(field.scenario, field), 0);
  field.result = Result::won;
  for (const auto& [castle, needed] : std::map<int, int>{{1, 13}, {12, 13}, {13, 23}, {22, 23}, {23, 0}}) {
    field.castle = castle;
    EXPECT_EQ(castle_for_another_star(field.scenario, field), needed) << castle;
  }
}

TEST(TowersCampaign, EndlessWavesNeverRunOutAndGrowStronger) {
  const Field field(Mode::endless);
  const auto health = [&](int wave) { return health_in_wave(field.scenario, field, {}, wave); };
  EXPECT_TRUE(field.scenario.has_wave(10'000));
  EXPECT_GT(health(30), 2 * health(20));
  EXPECT_EQ(health(10'000), largest_amount);
}

TEST(TowersCoop, EachHasAPurseAndOnlyAnOwnerWhoIsThereMaySell) {
  Field field(Mode::campaign);
  const int alone = health_in_wave(field.scenario, field, {}, 0);
  seat_player(field, bob, "Bob");
  EXPECT_GT(health_in_wave(field.scenario, field, {}, 0), alone);
  const int first = field.coins();
  field.build("mine", lookout, bob);
  EXPECT_EQ(field.coins(ada), first);
  field.run(field.scenario.terms.pay_every);
  const TowerLevel mine = stats_of(field.scenario, field.towers[0]);
  EXPECT_EQ(field.coins(bob) - field.coins(ada), mine.income - mine.price);

  EXPECT_EQ(apply_order(field, ada, {Order::Kind::sell, lookout}), Verdict::not_yours);
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::upgrade, lookout}), Verdict::allowed);
  field[bob].present = false;
  EXPECT_EQ(apply_order(field, ada, {Order::Kind::sell, lookout}), Verdict::allowed);
  const int left = field.coins(bob);
  seat_player(field, bob, "Bob again");
  EXPECT_EQ(field.coins(bob), left);
}

}  // namespace
}  // namespace parlor::towers
