#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "towers/bots/threat.hpp"
#include "towers/shared/order.hpp"
#include "towers/sim/income_plan.hpp"

namespace parlor::towers {

struct BuildPlan {
  IncomePlan income;
  std::string only;  ///< If it names a tower, no other is built but for income.
  std::string without;  ///< A branch that is never taken.
  /// If there is one, each choice is judged a little differently, so that bots on one map do not play alike.
  std::optional<std::uint64_t> seed;
  std::size_t most_towers = SIZE_MAX;  ///< Beyond these it only upgrades.
};

/// Decides what to buy. It never sells, and never changes a target or a rally point.
class TowerPlanner {
 public:
  TowerPlanner(const Scenario& scenario, std::shared_ptr<Coverage> coverage, BuildPlan plan);

  /// What it wants next, whether or not it can pay for it yet.
  [[nodiscard]] std::optional<Order> next_order(const Scene& scene);
  /// The greatest of any threat, as `next_order` last found it. At 0.64 a group is only just stopped.
  [[nodiscard]] float danger() const { return danger_; }

 private:
  [[nodiscard]] const Cover& cover_of(const Scene& scene, const Tower& tower);
  [[nodiscard]] std::vector<TilePos> free_tiles(const Scene& scene) const;
  [[nodiscard]] std::vector<TilePos> best_tiles(const Scene& scene);
  [[nodiscard]] std::optional<Order> plan_income(const Scene& scene);
  [[nodiscard]] std::optional<Order> upgrade_mine(const Scene& scene, const Tower& mine);
  [[nodiscard]] std::optional<Order> plan_defence(const Scene& scene);
  /// By how much the sum of the dangers falls if `after` stands in place of `before`, which may be null.
  [[nodiscard]] float danger_removed(const Scene& scene, const Tower& after, const Tower* before);
  void add_change(const Scene& scene, const Tower& after, const Tower* before);

  const Scenario* scenario_;
  std::shared_ptr<Coverage> coverage_;
  BuildPlan plan_;
  Random random_;
  std::vector<Threat> threats_;
  std::vector<Defence> gains_;  ///< One for each threat.
  float danger_ = 0;
};

}  // namespace parlor::towers
