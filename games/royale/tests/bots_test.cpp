#include "royale/match.hpp"
#include "royale/sim/damage.hpp"
#include "royale/sim/spawning.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

/// `first` is a person who stands still; the rest are bots.
struct Sparring {
  explicit Sparring(const Layout& layout, Difficulty level = Difficulty::normal, std::uint64_t seed = 1)
      : match(build_world(layout, default_rules(), seed), level) {
    match.join({});
    match.connect(first);
  }

  /// How many ticks it takes for the condition to hold; nothing if it does not within the seconds given.
  template <class Condition>
  std::optional<Ticks> until(int seconds, Condition condition) {
    for (Ticks tick = 0; tick < seconds * a_second; ++tick) {
      if (condition()) return tick;
      match.step();
    }
    return std::nullopt;
  }

  RoyaleMatch match;
  World& world = match.world();
  Body& person = world[first].body;
  Body& bot = world[second].body;
};

Layout alone() { return {.teams = {{{300, 300}}, {middle}}}; }

TEST(Bots, PickUpAGunAndItsAmmunition) {
  Sparring game(alone());
  add_pile(game.world, middle + Vec2{400, 0}, item("shotgun"), 5);
  add_pile(game.world, middle + Vec2{-300, 200}, item("shotgun_ammo"), 10);
  index_world(game.world);
  EXPECT_TRUE(game.until(8, [&] {
    return game.bot.inventory.weapon() == weapon("shotgun") && game.bot.inventory[item("shotgun_ammo")] == 10;
  }));
}

TEST(Bots, BreakCrates) {
  Layout layout = alone();
  layout.obstacles = {{"crate", {34, 32}}};
  Sparring game(layout);
  EXPECT_TRUE(game.until(8, [&] { return !game.world.terrain.stands(ObstacleId{}); }));
}

TEST(Bots, Heal) {
  Sparring game(alone());
  game.bot.health = 30;
  game.bot.inventory[item("medkit")] = 1;
  EXPECT_TRUE(game.until(6, [&] { return game.bot.health > 80; }));
}

TEST(Bots, FindTheirWayRoundWallsToTheZone) {
  Layout layout = alone();
  layout.walls = {{{33, 22}, {33, 38}}, {{26, 22}, {33, 22}}, {{26, 38}, {33, 38}}};
  Sparring game(layout);
  const Circle safe{{4500, 3000}, 500};
  game.world.zone.schedule = {safe, safe, Tick{9000}, Tick{9001}};
  EXPECT_TRUE(game.until(20, [&] { return safe.contains(game.bot.position); }));
}

TEST(Bots, ShootANearEnemyButNeverWithin200Ms) {
  for (const Difficulty level : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      Sparring game({.teams = {{middle + Vec2{120, 0}}, {middle}}}, level, seed);
      arm(game.bot, "pistol");
      game.world.tick = Tick{default_rules().truce};
      const auto fired = game.until(5, [&] {
        game.person.position = game.bot.position + Vec2{120, 0};
        return game.world[second].attacked_at != long_ago;
      });
      EXPECT_GE(fired.value_or(0), std::max(a_second / 5, default_rules()[level].reaction));
    }
  }
}

TEST(Bots, DoNotKnowOfAnEnemyWhomTheyCannotSee) {
  const auto path_with_enemy_at = [](Vec2 place) {
    // The enemy is walled in, close by.
    Sparring game(
        {.teams = {{place}, {middle}},
         .walls = {{{32, 27}, {37, 27}}, {{32, 33}, {37, 33}}, {{32, 27}, {32, 33}}, {{37, 27}, {37, 33}}}},
        Difficulty::hard);
    arm(game.bot, "sniper");
    std::vector<Vec2> path;
    game.until(10, [&] {
      path.push_back(game.bot.position);
      return false;
    });
    return path;
  };
  EXPECT_TRUE(path_with_enemy_at({3350, 2900}) == path_with_enemy_at({3650, 3250}));
}

void move_zone_to(World& world, const Circle& safe) {
  world.zone.schedule = {{middle, 9000}, safe, world.tick + 5 * a_second, Tick{9000}};
}

Layout duo_apart() { return {.teams = {{middle, middle + Vec2{1500, 0}}, {{300, 300}}}}; }

TEST(Bots, FollowAndReviveATeammate) {
  Sparring game(duo_apart());
  EXPECT_TRUE(game.until(6, [&] { return within(game.bot.position, middle, 550); }));
  hurt(game.world, first, 100, {.cause = Cause::zone});
  EXPECT_TRUE(game.until(8, [&] { return game.person.life == Life::standing; }));
}

TEST(Bots, TakeTheirOwnStartingLootAndLeaveATeammateTheirs) {
  for (const Rules* rules : {&inland_rules(), &classic_rules()}) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
      const int team_size = seed % 2 == 0 ? 4 : 2;
      RoyaleMatch match(create_world({2, team_size, seed, seed}, *rules).value(), Difficulty::normal);
      const World& world = match.world();
      // Everybody is a person who stands still, but for the teammates of `first`.
      match.connect(match.join({}).value());
      for (int i = 0; i < team_size; ++i) match.connect(match.join({.team = 1}).value());
      for (Ticks tick = 0; tick < 15 * a_second; ++tick) match.step();

      for (const char* id : {"pistol", "pistol_ammo", "bandage"}) {
        const auto is_hers = [&](const Pile& pile) {
          return pile.item == item(id) && pile.count == (*rules)[pile.item].stack &&
                 within(pile.position, world[first].body.position, rules->loot.start_reach);
        };
        EXPECT_TRUE(std::ranges::any_of(world.piles, is_hers)) << id << ", seed " << seed;
      }
      EXPECT_TRUE(world[second].body.inventory[Slot::first_gun].present()) << "seed " << seed;
      EXPECT_GT(world[second].body.inventory[item("bandage")], 0) << "seed " << seed;
    }
  }
}

TEST(Bots, ThrowNoFragDuringTheTruce) {
  for (const bool truce : {true, false}) {
    Sparring game({.teams = {{middle + Vec2{450, 0}}, {middle}}}, Difficulty::hard);
    game.world.tick = Tick{truce ? 0 : 200 * a_second};
    arm(game.person, "sniper");
    game.bot.inventory[item("frag")] = 2;
    const auto thrown = game.until(5, [&] {
      game.bot.position = middle;
      game.bot.aim = Angle::of(east);
      return !game.world.grenades.empty();
    });
    EXPECT_EQ(thrown.has_value(), !truce);
  }
}

TEST(Bots, DoNotPunchThroughAnEnemyAtACrateDuringTheTruce) {
  Sparring game({.teams = {{{3270, 3000}}, {middle}}, .obstacles = {{"crate", {34, 30}}}});
  EXPECT_FALSE(game.until(10, [&] { return game.person.health < 100; }));
}

TEST(Bots, DoNotDriveDuringTheTruce) {
  Sparring game({.teams = {{{300, 300}}, {{800, 3000}}}, .cars = {{1100, 3000}}});
  arm(game.bot, "pistol");
  move_zone_to(game.world, {{5000, 3000}, 700});
  EXPECT_FALSE(game.until(6, [&] { return game.bot.riding(); }));
}

TEST(Bots, DuringTheTruceShootBackAtTheirAttackerAndAtNobodyElse) {
  for (const Vec2 offset : {Vec2{-150, 0}, Vec2{150, 40}}) {
    Sparring game({.teams = {{middle + Vec2{350, 0}}, {middle}, {middle + offset}}}, Difficulty::hard);
    game.match.connect(game.match.join({.team = 2}).value());
    arm(game.person, "pistol");
    arm(game.bot, "pistol");
    game.person.aim = Angle::of(-east);
    game.until(3, [&] {
      game.bot.position = middle;
      game.bot.health -= 0.1F;
      return false;
    });
    const bool line_is_free = offset.x < 0;
    EXPECT_EQ(game.person.health < 100, line_is_free);
    EXPECT_EQ(game.world[third].body.health, 100);
  }
}

TEST(Bots, AnswerAPing) {
  Sparring game(duo_apart());
  game.world[first].ping = {45, 45};
  game.world[first].ping_until = Tick{8 * a_second};
  EXPECT_TRUE(game.until(1, [&] { return game.world[second].emote != 0; }));
  EXPECT_TRUE(game.until(7, [&] { return within(game.bot.position, {4550, 4550}, 260); }));
}

TEST(Bots, StandInForADroppedPlayerUntilTheyReturn) {
  Sparring game(duel({0, 2000}));
  game.match.disconnect(first);
  EXPECT_GE(game.until(4, [&] { return game.person.position != middle; }).value_or(0), 2 * a_second);
  game.match.connect(first);
  const Vec2 returned_to = game.person.position;
  EXPECT_FALSE(game.until(3, [&] { return game.person.position != returned_to; }));
}

TEST(Bots, OpenADoorToSearchAHouse) {
  Layout layout = alone();
  layout.sites = {cottage()};
  Sparring game(layout);
  add_pile(game.world, {3750, 3050}, item("rifle"), 24);
  index_world(game.world);
  EXPECT_TRUE(game.until(12, [&] { return game.bot.inventory.weapon() == weapon("rifle"); }));
}

TEST(Bots, PickUpAMacheteGrenadesAndAScope) {
  Sparring game(alone());
  for (const char* id : {"machete", "frag", "smoke", "scope"})
    add_pile(game.world, middle + Vec2{300, 0}, item(id), 1);
  index_world(game.world);
  EXPECT_TRUE(game.until(8, [&] { return game.world.piles.empty(); }));
}

TEST(Bots, DriveToAFarZoneWithTheirSquadAndGetOut) {
  const Vec2 start{800, 3000};
  Sparring game({.teams = {{{300, 300}}, {start, start + Vec2{0, 90}, start + Vec2{0, 180}}},
                 .cars = {start + Vec2{300, 0}}});
  arm(game.bot, "pistol");
  const Circle safe{{5000, 3000}, 700};
  game.world.tick = Tick{default_rules().truce};
  move_zone_to(game.world, safe);
  EXPECT_TRUE(game.until(6, [&] { return game.world.cars[0].riders.size() == 3; }));
  EXPECT_TRUE(game.until(10, [&] { return game.world.cars[0].riders.empty(); }));
  EXPECT_LT(distance(game.world.cars[0].chassis.position, safe.centre), 1000);
}

TEST(Bots, CrossARiverByANearBridge) {
  Layout layout = alone();
  layout.rivers = {{{3600, 0}, {3600, 6000}}};
  layout.bridges = {Box::around({3600, 3250}, {280, 110})};
  Sparring game(layout);
  const Circle safe{{4700, 3000}, 300};
  game.world.zone.schedule = {safe, safe, Tick{9000}, Tick{9001}};
  int wet_ticks = 0;
  EXPECT_TRUE(game.until(10, [&] {
    wet_ticks += static_cast<int>(game.world.map->is_water(game.bot.position));
    return safe.contains(game.bot.position);
  }));
  EXPECT_LT(wet_ticks, 10);
}

TEST(Bots, LeaveAFireThatCornersThem) {
  Layout layout = alone();
  layout.walls = {{{31, 20}, {31, 40}}};
  Sparring game(layout, Difficulty::hard);
  const Vec2 fire = middle - Vec2{60, 0};
  game.world.grenades.push_back(
      {++game.world.last_key, first, weapon("firebomb"), fire, {}, Tick{7 * a_second}, true});
  EXPECT_TRUE(game.until(1, [&] { return !within(game.bot.position, fire, 190); }));
}

TEST(Bots, OpenAnAirdrop) {
  Sparring game(alone());
  game.world.airdrops.push_back({middle + Vec2{600, 200}, Tick{3 * a_second}});
  EXPECT_TRUE(game.until(15, [&] { return game.bot.inventory[item("long_scope")] > 0; }));
}

}  // namespace
}  // namespace parlor::royale
