// Whole matches of bots.

#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>
#include <utility>

#include "royale/match.hpp"
#include "royale/sim/spawning.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

/// Watches for a standing bot that stays on one spot for 5 s, with nothing in hand.
class StuckWatch {
 public:
  void look(const World& world) {
    anchors_.resize(world.seats.size());
    for (const Seat seat : world.seats) {
      const Player& player = world[seat];
      auto& [place, since] = anchors_[index(seat)];
      const bool occupied = player.body.life != Life::standing || player.body.task == Task::reviving ||
                            player.body.task == Task::calling || player.body.airborne();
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
  Season(const Rules& rules, int team_size, int seeds) {
    for (std::uint64_t seed = 1; std::cmp_less_equal(seed, seeds); ++seed) {
      RoyaleMatch match(create_world({100 / team_size, team_size, seed, seed}, rules).value(), std::nullopt);
      StuckWatch watch;
      while (!match.outcome()) {
        match.step();
        watch.look(match.world());
        note_habits(match.world());
      }
      EXPECT_LT(watch.longest, 5 * a_second) << "seed " << seed;
      nlohmann::json report;
      match.report(report);
      seconds.push_back(report["seconds"]);
      note_pace(match.world());
      for (const auto& player : report["players"]) {
        ranks[player["difficulty"]].push_back(player["rank"]);
        deaths += player["died_of"].is_null() ? 0 : 1;
        if (!player["died_of"].is_null()) ++deaths_by[player["died_of"]];
      }
    }
    std::cout << "teams of " << team_size << ": mean rank easy " << mean_rank("easy") << ", normal "
              << mean_rank("normal") << ", hard " << mean_rank("hard") << "; " << deaths
              << " deaths: " << nlohmann::json(deaths_by) << "; " << std::ranges::min(seconds) << " to "
              << std::ranges::max(seconds) << " s\n";
  }

  void note_pace(const World& world) {
    const auto alive_at = [&](Ticks time) {
      return static_cast<int>(std::ranges::count_if(
          world.players, [&](const Player& one) { return one.alive() || since_start(one.died_at) > time; }));
    };
    alive_at_a_fifth.push_back(alive_at(since_start(world.tick) / 5));
    alive_at_half.push_back(alive_at(since_start(world.tick) / 2));
    Tick last_kill{};
    for (const Downing& death : world.downings) {
      if (death.knock || death.downed_by.cause != Cause::weapon) continue;
      if (alive_at(since_start(last_kill)) > 5) longest_lull = std::max(longest_lull, death.tick - last_kill);
      last_kill = death.tick;
    }
  }

  void note_habits(const World& world) {
    if (since_start(world.tick) % a_second != 0) return;
    if (world.spent_beacons != 0) habits.insert("beacon");
    if (!world.unlocked.empty()) habits.insert("vault");
    if (!world.smokes.empty()) habits.insert("smoke");
    for (const Player& player : world.players) {
      const Body& body = player.body;
      if (body.riding()) habits.insert(body.driving() ? "driving" : "riding");
      if (body.inventory[item("long_scope")] > 0) habits.insert("scope");
      if (world.map->building_over(body.position) != nullptr) habits.insert("indoors");
      if (world.map->is_on_bridge(body.position)) habits.insert("bridge");
      const ObstacleId cover = world.terrain.canopy_over({body.position, world.rules.player.body_radius});
      if (cover != ObstacleId::none) habits.insert(world.rules[(*world.map)[cover].kind].id);
    }
  }

  void expect_skill_tells_weapons_kill_and_each_lasts_4_to_8_minutes() {
    EXPECT_LT(mean_rank("hard"), mean_rank("normal"));
    EXPECT_LT(mean_rank("normal"), mean_rank("easy"));
    EXPECT_LE(deaths_by["zone"], 0.3 * deaths);
    EXPECT_GE(std::ranges::min(seconds), 4 * 60);
    EXPECT_LE(std::ranges::max(seconds), 8 * 60);
  }

  double mean_rank(const std::string& level) {
    return std::reduce(ranks[level].begin(), ranks[level].end()) / static_cast<double>(ranks[level].size());
  }

  std::map<std::string, std::vector<int>> ranks;
  std::vector<int> seconds;
  std::vector<int> alive_at_a_fifth;
  std::vector<int> alive_at_half;
  Ticks longest_lull = 0;
  int deaths = 0;
  std::map<std::string, int> deaths_by;
  std::set<std::string> habits;
};

void expect_nobody_hurt_in_the_truce(int players, int team_size, std::uint64_t seed) {
  RoyaleMatch match(create_world({players / team_size, team_size, seed, seed}, default_rules()).value(),
                    std::nullopt);
  const World& world = match.world();
  while (since_start(world.tick) < world.rules.truce) match.step();
  const auto is_hurt = [](const Player& player) {
    return player.damage_dealt > 0 || player.body.health < 100;
  };
  EXPECT_EQ(std::ranges::count_if(world.players, is_hurt), 0)
      << players << " players in teams of " << team_size << ", seed " << seed;
}

TEST(Bots, HurtNobodyDuringTheTruce) {
  expect_nobody_hurt_in_the_truce(100, 1, 5);
  expect_nobody_hurt_in_the_truce(24, 4, 1);
}

TEST(LongBots, HurtNobodyDuringTheTruce) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    for (const int team_size : {1, 2, 4}) {
      expect_nobody_hurt_in_the_truce(100, team_size, seed);
      expect_nobody_hurt_in_the_truce(16, team_size, seed);
    }
  }
}

TEST(LongBots, FiftyModernMatchesAreEvenlyPacedAndNoWeaponRules) {
  Season season(default_rules(), 1, 50);
  season.expect_skill_tells_weapons_kill_and_each_lasts_4_to_8_minutes();
  const auto [fewest, most] = std::ranges::minmax(season.alive_at_half);
  std::cout << "alive at a fifth: at least " << std::ranges::min(season.alive_at_a_fifth)
            << "; at half: " << fewest << " to " << most << "; longest lull "
            << season.longest_lull / a_second << " s\n";
  EXPECT_GE(std::ranges::min(season.alive_at_a_fifth), 80);
  EXPECT_GE(fewest, 35);
  EXPECT_LE(most, 60);
  EXPECT_LT(season.longest_lull, 60 * a_second);
  const int kills = season.deaths - season.deaths_by["zone"];
  for (const char* other : {"machete", "frag"}) EXPECT_GT(season.deaths_by[other], 0) << other;
  int common = 0;
  for (const Weapon& one : default_rules().weapons) {
    common += 100 * season.deaths_by[one.id] >= kills ? 1 : 0;
    EXPECT_LE(5 * season.deaths_by[one.id], kills) << one.id;
    if (one.kind == WeaponKind::gun) EXPECT_GT(season.deaths_by[one.id], 0) << one.id;
  }
  EXPECT_GE(common, 15);
}

/// Returns the winner.
std::string play_for(Goal goal, int teams, int team_size, std::uint64_t seed) {
  SCOPED_TRACE(testing::Message() << goal_names[index(goal)] << ", " << teams << " teams, seed " << seed);
  RoyaleMatch match(create_world({teams, team_size, seed, seed, goal}, default_rules()).value(),
                    Difficulty::normal);
  StuckWatch watch;
  for (; !match.outcome(); match.step()) watch.look(match.world());
  EXPECT_LT(watch.longest, 5 * a_second);
  EXPECT_LE(match.outcome()->ticks, (goal == Goal::war ? 8 : 5) * 60 * a_second);
  if (goal != Goal::infection)
    EXPECT_GT(std::ranges::max(match.world().scores.teams, {}, &Score::points).points, 0);
  EXPECT_FALSE(match.world().downings.empty());
  EXPECT_NE(match.outcome()->winner.value(), "");
  return match.outcome()->winner.value();
}

TEST(Bots, PlayEachGoalToAWinner) {
  for (const Goal goal : {Goal::deathmatch, Goal::gun_game, Goal::hill, Goal::infection})
    play_for(goal, 3, 1, 1);
  play_for(Goal::war, 2, 5, 1);
}

TEST(LongBots, PlayEachGoalAtEverySizeAndEachSideCanWin) {
  std::map<std::string, int> wins;
  for (std::uint64_t seed = 2; seed <= 16; ++seed) {
    const auto players = static_cast<int>(seed);
    for (const Goal goal : {Goal::deathmatch, Goal::gun_game, Goal::hill}) play_for(goal, players, 1, seed);
    for (const Goal goal : {Goal::deathmatch, Goal::hill})
      play_for(goal, 2 + players % 3, players % 2 == 0 ? 2 : 4, seed);
    ++wins[play_for(Goal::infection, players, 1, seed)];
    ++wins[play_for(Goal::war, 2, 50, seed)];
  }
  std::cout << nlohmann::json(wins) << '\n';
  for (const char* side : {"survivors", "infected", "blue", "red"}) EXPECT_GE(wins[side], 3) << side;
}

TEST(LongBots, ModernTeamsPlayWellAndUseEverything) {
  for (const int team_size : {2, 4}) {
    Season season(default_rules(), team_size, 20);
    season.expect_skill_tells_weapons_kill_and_each_lasts_4_to_8_minutes();
    EXPECT_EQ(season.habits,
              (std::set<std::string>{"beacon", "bridge", "bush", "corn", "driving", "indoors", "palm",
                                     "riding", "scope", "smoke", "tent", "tree", "vault"}));
  }
}

TEST(LongBots, ClassicIsPlayedWell) {
  for (const int team_size : {1, 2, 4})
    Season(classic_rules(), team_size, 20).expect_skill_tells_weapons_kill_and_each_lasts_4_to_8_minutes();
}

}  // namespace
}  // namespace parlor::royale
