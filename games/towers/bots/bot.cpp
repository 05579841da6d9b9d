#include "towers/bots/bot.hpp"

#include <utility>

#include "towers/bots/tactics.hpp"

namespace parlor::towers {

namespace {

/// It looks at the fight about twice a second, as a person might.
constexpr int steps_between_tactics = 4;
/// Up to this danger, a mixed plan sends.
constexpr float safe_danger = 0.6F;
/// With nothing worth buying, it looks again after so many steps.
constexpr int idle_steps = 20;

}  // namespace

Bot::Bot(const Scenario& scenario, std::shared_ptr<Coverage> coverage, const BuildPlan& plan, Sending sending)
    : planner_(scenario, std::move(coverage), plan),
      sending_(sending),
      random_(Random::stream(plan.seed.value_or(0), "sends")) {}

void Bot::fight(World& world, PlayerId player) {
  if (world.tick % steps_between_tactics != 0) return;
  if (const auto order = choose_tactic(world.scenario, world, player)) apply_order(world, player, *order);
}

void Bot::shop(World& world, PlayerId player) {
  if (!purchase_ && world.tick >= idle_until_) {
    purchase_ = next_purchase(world.scenario, world);
    if (!purchase_) idle_until_ = world.tick + idle_steps;
  }
  if (purchase_ && apply_order(world, player, *purchase_) != Verdict::too_dear) purchase_.reset();
}

std::optional<Order> Bot::next_purchase(const Scenario& scenario, const Scene& scene) {
  const auto tower = planner_.next_order(scene);
  if (sending_ == Sending::never || scene.waves_begun == 0) return tower;
  if (sending_ == Sending::mixed && tower && planner_.danger() > safe_danger) return tower;
  const auto send = choose_send(scenario, scene);
  return send ? send : tower;
}

/// The better of two at random: early on for the income, and later for the health.
std::optional<Order> Bot::choose_send(const Scenario& scenario, const Scene& scene) {
  std::vector<std::size_t> open;
  for (std::size_t send = 0; send < scenario.sends.size(); ++send) {
    if (scenario.sends[send].from_wave <= scene.waves_begun) open.push_back(send);
  }
  if (open.empty()) return std::nullopt;
  const auto worth = [&](std::size_t place) {
    const SendKind& send = scenario.sends[place];
    const bool is_early = scene.tick < scenario.terms.longest / 2;
    const double gain = is_early ? send.income : 1.0 * send.count * scenario[send.enemy].health;
    return gain / send.price;
  };
  const std::size_t one = open[random_.below(open.size())];
  const std::size_t other = open[random_.below(open.size())];
  return Order{.kind = Order::Kind::send, .choice = worth(one) >= worth(other) ? one : other};
}

}  // namespace parlor::towers
