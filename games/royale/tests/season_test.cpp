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

  void note_habits(const World& world) {
    if (since_start(world.tick) % a_second != 0) return;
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

TEST(LongBots, InFiftyModernMatchesEachGunMakes3To40PercentOfTheKills) {
  Season season(default_rules(), 1, 50);
  season.expect_skill_tells_weapons_kill_and_each_lasts_4_to_8_minutes();
  const int kills = season.deaths - season.deaths_by["zone"];
  for (const char* other : {"machete", "frag"}) EXPECT_GT(season.deaths_by[other], 0) << other;
  for (const Weapon& one : default_rules().weapons) {
    if (one.magazine == 0) continue;
    EXPECT_GE(season.deaths_by[one.id], 0.03 * kills) << one.id;
    EXPECT_LE(season.deaths_by[one.id], 0.4 * kills) << one.id;
  }
}

TEST(LongBots, ModernTeamsPlayWellAndUseEverything) {
  for (const int team_size : {2, 4}) {
    Season season(default_rules(), team_size, 20);
    season.expect_skill_tells_weapons_kill_and_each_lasts_4_to_8_minutes();
    EXPECT_EQ(season.habits, (std::set<std::string>{"bridge", "bush", "driving", "indoors", "riding", "scope",
                                                    "smoke", "tree"}));
  }
}

TEST(LongBots, ClassicIsPlayedWell) {
  for (const int team_size : {1, 2, 4})
    Season(classic_rules(), team_size, 20).expect_skill_tells_weapons_kill_and_each_lasts_4_to_8_minutes();
}

}  // namespace
}  // namespace parlor::royale
