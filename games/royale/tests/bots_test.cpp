#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "royale/match.hpp"
#include "royale/rules/harm.hpp"
#include "royale/rules/opening.hpp"
#include "royale/tests/staging.hpp"

namespace parlor::royale {
namespace {

/// `first` is a person who stands still; the rest are bots.
struct Sparring {
  explicit Sparring(const Layout& layout, Difficulty level = Difficulty::normal, std::uint64_t seed = 1)
      : match(stage_world(layout, default_rules(), seed), level) {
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
    return game.bot.kit.weapon() == weapon("shotgun") && game.bot.kit[item("shotgun_ammo")] == 10;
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
  game.bot.kit[item("medkit")] = 1;
  EXPECT_TRUE(game.until(6, [&] { return game.bot.health > 80; }));
}

TEST(Bots, FindTheirWayRoundWallsToTheZone) {
  Layout layout = alone();
  layout.walls = {{{33, 22}, {33, 38}}, {{26, 22}, {33, 22}}, {{26, 38}, {33, 38}}};
  Sparring game(layout);
  const Circle safe{{4500, 3000}, 500};
  game.world.zone.stage = {safe, safe, Tick{9000}, Tick{9001}};
  EXPECT_TRUE(game.until(20, [&] { return safe.contains(game.bot.position); }));
}

TEST(Bots, ShootANearEnemyButNeverWithin200Ms) {
  for (const Difficulty level : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      Sparring game({.teams = {{middle + Vec2{120, 0}}, {middle}}}, level, seed);
      arm(game.bot, "pistol");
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

Layout duo_apart() { return {.teams = {{middle, middle + Vec2{1500, 0}}, {{300, 300}}}}; }

TEST(Bots, FollowAndReviveATeammate) {
  Sparring game(duo_apart());
  EXPECT_TRUE(game.until(6, [&] { return within(game.bot.position, middle, 550); }));
  hurt(game.world, first, 100, {.cause = Cause::zone});
  EXPECT_TRUE(game.until(8, [&] { return game.person.life == Life::standing; }));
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

/// Watches for a standing bot that stays on one spot for 5 s, with nothing in hand.
class StuckWatch {
 public:
  void look(const World& world) {
    anchors_.resize(world.seats.size());
    for (const Seat seat : world.seats) {
      const Player& player = world[seat];
      auto& [place, since] = anchors_[index(seat)];
      const bool occupied = player.body.life != Life::standing || player.body.task == Task::reviving;
      if (occupied || !within(place, player.body.position, 2 * world.rules.player.body_radius)) {
        place = player.body.position;
        since = world.tick;
      }
      longest = std::max(longest, world.tick - since);
    }
  }

  Ticks longest = 0;

 private:
  std::vector<std::pair<Vec2, Tick>> anchors_;
};

struct Season {
  Season(int team_size, int seeds) {
    for (std::uint64_t seed = 1; std::cmp_less_equal(seed, seeds); ++seed) {
      RoyaleMatch match(open_world({100 / team_size, team_size, seed, seed}, default_rules()).value(),
                        std::nullopt);
      StuckWatch watch;
      while (!match.outcome()) {
        match.step();
        watch.look(match.world());
      }
      EXPECT_LT(watch.longest, 5 * a_second) << "seed " << seed;
      nlohmann::json report;
      match.report(report);
      seconds.push_back(report["seconds"]);
      for (const auto& player : report["players"]) {
        ranks[player["difficulty"]].push_back(player["rank"]);
        deaths += player["died_of"].is_null() ? 0 : 1;
        zone_deaths += player["died_of"] == "zone" ? 1 : 0;
      }
    }
    std::cout << "teams of " << team_size << ": mean rank easy " << mean_rank("easy") << ", normal "
              << mean_rank("normal") << ", hard " << mean_rank("hard") << "; zone deaths " << zone_deaths
              << " of " << deaths << "; " << std::ranges::min(seconds) << " to " << std::ranges::max(seconds)
              << " s\n";
  }

  double mean_rank(const std::string& level) {
    return std::reduce(ranks[level].begin(), ranks[level].end()) / static_cast<double>(ranks[level].size());
  }

  std::map<std::string, std::vector<int>> ranks;
  std::vector<int> seconds;
  int deaths = 0;
  int zone_deaths = 0;
};

TEST(LongBots, OverTwentyMatchesSkillTellsWeaponsKillNobodyIsStuckAndEachLasts4To8Minutes) {
  for (const int team_size : {1, 2, 4}) {
    Season season(team_size, 20);
    EXPECT_LT(season.mean_rank("hard"), season.mean_rank("normal"));
    EXPECT_LT(season.mean_rank("normal"), season.mean_rank("easy"));
    EXPECT_LE(season.zone_deaths, 0.3 * season.deaths);
    EXPECT_GE(std::ranges::min(season.seconds), 4 * 60);
    EXPECT_LE(std::ranges::max(season.seconds), 8 * 60);
  }
}

}  // namespace
}  // namespace parlor::royale
