#include "towers/shared/order.hpp"

#include "core/bit_stream.hpp"

namespace parlor::towers {

namespace {

constexpr int choice_bits = 4;

Verdict offered_if(bool offered) { return offered ? Verdict::allowed : Verdict::not_offered; }

Verdict can_pay(const Player& player, const TowerLevel& level) {
  return player.coins >= level.price ? Verdict::allowed : Verdict::too_dear;
}

/// Anybody may sell the towers of a player who has left.
bool may_sell(const Scene& scene, PlayerId player, const Tower& tower) {
  return tower.owner == player || !scene[tower.owner].present;
}

Verdict check_build(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order) {
  if (order.choice >= scenario.towers.size()) return Verdict::not_offered;
  const Grid<Tile>& tiles = scenario.map.tiles();
  if (!tiles.contains(order.tile) || tiles[order.tile] != Tile::grass) return Verdict::not_grass;
  if (const Tower* standing = tower_at(scene, order.tile)) {
    if (scenario.mode != Mode::classic) return Verdict::occupied;
    if (!may_sell(scene, player, *standing)) return Verdict::not_yours;
  }
  return can_pay(scene[player], scenario.towers[order.choice].levels.front());
}

Verdict check_change(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order) {
  const Tower* tower = tower_at(scene, order.tile);
  if (tower == nullptr || scenario.mode == Mode::classic) return Verdict::not_offered;
  if (order.kind == Order::Kind::upgrade) {
    const std::vector<TowerLevel>& levels = scenario[tower->kind].levels;
    if (tower->level + 1 == std::ssize(levels)) return Verdict::top_level;
    return can_pay(scene[player], levels[tower->level + 1]);
  }
  if (order.kind == Order::Kind::aim &&
      (order.choice >= targetings || stats_of(scenario, *tower).damage == 0))
    return Verdict::not_offered;
  return may_sell(scene, player, *tower) ? Verdict::allowed : Verdict::not_yours;
}

void code(auto& stream, auto& order) {
  stream.below(order.kind, Order::kinds);
  stream.below(order.tile.x, longest_side);
  stream.below(order.tile.y, longest_side);
  stream.bits(order.choice, choice_bits);
}

}  // namespace

Verdict check_order(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order) {
  if (scene.result != Result::open) return Verdict::not_offered;
  switch (order.kind) {
    case Order::Kind::build: return check_build(scenario, scene, player, order);
    case Order::Kind::upgrade:
    case Order::Kind::sell:
    case Order::Kind::aim: return check_change(scenario, scene, player, order);
    case Order::Kind::call_wave:
      return offered_if(scene.to_come == 0 && scenario.has_wave(scene.waves_begun));
    case Order::Kind::pause: return offered_if(order.choice <= 1);
    case Order::Kind::hasten: return offered_if(order.choice <= most_haste);
  }
  return Verdict::not_offered;
}

int refund_for(const Scenario& scenario, const Tower& tower) {
  int spent = 0;
  for (int level = 0; level <= tower.level; ++level) spent += scenario[tower.kind].levels[level].price;
  return spent * scenario.terms.refund / 100;
}

int early_bonus(const Scenario& scenario, const Scene& scene) {
  return scene.countdown * scenario.terms.early_bonus / 100;
}

Buffer encode_order(const Order& order) {
  Buffer message;
  {
    BitWriter writer(message);
    code(writer, order);
  }
  return message;
}

std::optional<Order> decode_order(Bytes message) {
  BitReader reader(message);
  Order order;
  code(reader, order);
  return reader.finished() ? std::optional(order) : std::nullopt;
}

}  // namespace parlor::towers
