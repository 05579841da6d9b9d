#pragma once

#include <optional>

#include "towers/bots/builder.hpp"
#include "towers/sim/world.hpp"

namespace parlor::towers {

/// When a bot in versus sends enemies.
enum class Sending : std::uint8_t {
  mixed,  ///< While its own defence holds.
  never,
  always  ///< With all that it earns after the first wave has begun.
};

/// Plays a seat by the same orders as a person, and from the same scene. It never calls a wave early.
class Bot {
 public:
  Bot(const Scenario& scenario, std::shared_ptr<Coverage> coverage, const BuildPlan& plan,
      Sending sending = Sending::mixed);

  /// Each gives at most one order: for the hero, a spell or a device, and for something that costs coins.
  static void fight(World& world, PlayerId player);
  void shop(World& world, PlayerId player);

 private:
  [[nodiscard]] std::optional<Order> next_purchase(const Scenario& scenario, const Scene& scene);
  [[nodiscard]] std::optional<Order> choose_send(const Scenario& scenario, const Scene& scene);

  TowerPlanner planner_;
  Sending sending_;
  Random random_;
  std::optional<Order> purchase_;  ///< Kept until it can afford it.
  int idle_until_ = 0;
};

}  // namespace parlor::towers
