// The editor has the bot try a map, in the browser, to show where enemies get through.

#pragma once

#include <expected>
#include <memory>

#include "towers/bots/bot.hpp"

namespace parlor::towers {

struct Leak {
  std::size_t route = 0;
  int wave = 0;
  EnemyKindId kind{};
  int count = 0;
};

/// All that a trial needs of the rules, for a page, which has no rules file.
Buffer write_trial_rules(const Scenario& scenario, IncomePlan income_plan);

class Trial {
 public:
  /// The error is the name of an enemy in the map's waves that the rules lack. It is empty if the rules are
  /// damaged or the map has faults.
  static std::expected<std::unique_ptr<Trial>, std::string> begin(Bytes rules, Map map);

  Trial(Scenario scenario, IncomePlan income_plan);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  void run(int steps);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const std::vector<Leak>& leaks() const { return leaks_; }
  /// How many enemies have come onto each tile.
  [[nodiscard]] const Grid<int>& passed() const { return passed_; }

 private:
  /// Where an enemy was last seen, and which wave brought it.
  struct Track {
    EnemyId id{};
    int wave = 0;
    TilePos tile;
  };

  void follow_enemies();
  void note_leak(const Event& breach, int wave);

  World world_;
  Bot bot_;
  std::vector<Track> tracks_;
  std::vector<Leak> leaks_;
  Grid<int> passed_;
};

}  // namespace parlor::towers
