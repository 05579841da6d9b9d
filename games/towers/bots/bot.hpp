#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "towers/shared/order.hpp"
#include "towers/sim/rulebook.hpp"

namespace parlor::towers {

/// Plays a seat by the same orders as a person. It never sells, retargets or calls a wave early.
class Bot {
 public:
  /// If `only` names a tower, it builds no other but for income.
  Bot(const Scenario& scenario, IncomePlan income_plan, std::string only = {});

  /// What it wants next, whether or not it can pay for it yet.
  [[nodiscard]] std::optional<Order> next_order(const Scene& scene);

 private:
  /// How much of each way to the castle is within a range, in px.
  struct Cover {
    float road = 0;
    float sky = 0;
  };
  /// A kind of enemy that is on its way.
  struct Threat {
    const EnemyKind* kind = nullptr;
    float health = 0;
    float count = 0;
    float spacing = 0;
    float met_by = 0;  ///< The damage that the standing towers can do while its group passes.
  };

  [[nodiscard]] const Grid<Cover>& cover_within(float range);
  [[nodiscard]] std::vector<Threat> threats(const Scene& scene);
  [[nodiscard]] float damage_to(const Threat& threat, const Tower& tower);
  [[nodiscard]] std::vector<TilePos> free_tiles(const Scene& scene) const;
  [[nodiscard]] std::optional<Order> plan_income(const Scene& scene);
  [[nodiscard]] std::optional<Order> plan_defence(const Scene& scene);

  const Scenario* scenario_;
  IncomePlan income_plan_;
  std::string only_;
  std::map<float, Grid<Cover>> covers_;
};

}  // namespace parlor::towers
