#include "towers/shared/order.hpp"

#include "core/bit_stream.hpp"

namespace parlor::towers {

namespace {

constexpr std::size_t order_choices = 32;
constexpr int point_bits = 13;
constexpr int amount_bits = 24;

Verdict offered_if(bool offered) { return offered ? Verdict::allowed : Verdict::not_offered; }
Verdict ready_if(bool ready) { return ready ? Verdict::allowed : Verdict::not_ready; }
Verdict can_pay(const Player& player, int price) {
  return player.coins >= price ? Verdict::allowed : Verdict::too_dear;
}

/// Anybody may sell the towers of a player who has left.
bool may_sell(const Scene& scene, PlayerId player, const Tower& tower) {
  return tower.owner == player || !scene[tower.owner].present;
}

Verdict check_build(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order) {
  if (order.choice >= scenario.towers.size()) return Verdict::not_offered;
  const Grid<Tile>& tiles = scenario.map.tiles();
  if (!tiles.contains(order.tile) || !is_buildable(tiles[order.tile])) return Verdict::not_grass;
  if (const Tower* standing = tower_at(scene, order.tile)) {
    if (scenario.mode != Mode::classic) return Verdict::occupied;
    if (!may_sell(scene, player, *standing)) return Verdict::not_yours;
  }
  return can_pay(scene[player], price_for(scene[player], scenario.towers[order.choice].levels.front()));
}

Verdict check_upgrade(const TowerKind& kind, const Player& player, const Tower& tower, std::size_t choice) {
  const std::vector<int> next = kind.levels_after(tower.level);
  if (next.empty()) return Verdict::top_level;
  if (choice >= next.size()) return Verdict::not_offered;
  return can_pay(player, price_for(player, kind.levels[next[choice]]));
}

Verdict check_change(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order) {
  const Tower* tower = tower_at(scene, order.tile);
  if (tower == nullptr || scenario.mode == Mode::classic) return Verdict::not_offered;
  const TowerLevel& stats = stats_of(scenario, *tower);
  if (order.kind == Order::Kind::upgrade)
    return check_upgrade(scenario[tower->kind], scene[player], *tower, order.choice);
  if (order.kind == Order::Kind::aim && (order.choice >= targetings || !stats.attack.exists()))
    return Verdict::not_offered;
  if (order.kind == Order::Kind::rally) {
    if (stats.soldiers == 0) return Verdict::not_offered;
    const float range = range_of(scenario, scene, *tower);
    const Vec2 centre = centre_of(tower->tile);
    if (!within(order.point, centre, range) || !within(scenario.map.nearest_road(order.point), centre, range))
      return Verdict::too_far;
  }
  return may_sell(scene, player, *tower) ? Verdict::allowed : Verdict::not_yours;
}

Verdict check_hero(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order) {
  const Unit* hero = hero_of(scene, player);
  if (hero == nullptr) return Verdict::not_offered;
  if (order.kind == Order::Kind::pick_hero)
    return offered_if(order.choice < scenario.heroes.size() && !scene[player].hero_has_fought);
  if (order.kind == Order::Kind::ability)
    return ready_if(hero->back_in == 0 && scene[player].ability_wait == 0);
  return scenario.map.area().contains(order.point) ? Verdict::allowed : Verdict::too_far;
}

Verdict check_cast(const Scenario& scenario, const Player& player, const Order& order) {
  if (order.choice >= scenario.spells.size()) return Verdict::not_offered;
  if (!scenario.map.area().contains(order.point)) return Verdict::too_far;
  return ready_if(player.spell_waits[order.choice] == 0);
}

Verdict check_gift(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order) {
  if (scenario.mode == Mode::classic || order.choice >= most_players || order.choice == index(player) ||
      !scene.players[order.choice].present || order.amount <= 0)
    return Verdict::not_offered;
  return can_pay(scene[player], order.amount);
}

Verdict check_send(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order) {
  if (order.choice >= scenario.sends.size()) return Verdict::not_offered;
  const SendKind& send = scenario.sends[order.choice];
  return scene.waves_begun < send.from_wave ? Verdict::not_ready : can_pay(scene[player], send.price);
}

void code_coordinate(BitWriter& writer, float value) {
  writer.bits(std::clamp(round_to_int(value), 0, (1 << point_bits) - 1), point_bits);
}
void code_coordinate(BitReader& reader, float& value) { reader.bits(value, point_bits); }

void code(auto& stream, auto& order) {
  using enum Order::Kind;
  stream.below(order.kind, Order::kinds);
  stream.below(order.tile.x, longest_side);
  stream.below(order.tile.y, longest_side);
  stream.below(order.choice, order_choices);
  const Order::Kind kind = order.kind;
  if (kind == rally || kind == move_hero || kind == cast || kind == point || kind == ping) {
    code_coordinate(stream, order.point.x);
    code_coordinate(stream, order.point.y);
  }
  if (kind == give || kind == send) stream.bits(order.amount, amount_bits);
}

}  // namespace

Verdict check_order(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order) {
  using enum Order::Kind;
  const bool is_versus = scenario.mode == Mode::versus;
  if (order.kind == look) return offered_if(is_versus);
  if (scene.result != Result::open) return Verdict::not_offered;
  switch (order.kind) {
    case build: return check_build(scenario, scene, player, order);
    case upgrade:
    case sell:
    case aim:
    case rally: return check_change(scenario, scene, player, order);
    case call_wave:
      return offered_if(!is_versus && scene.to_come == 0 && scenario.has_wave(scene.waves_begun));
    case pause: return offered_if(!is_versus && order.choice <= 1);
    case hasten: return offered_if(!is_versus && order.choice <= most_haste);
    case move_hero:
    case pick_hero:
    case ability: return check_hero(scenario, scene, player, order);
    case cast: return check_cast(scenario, scene[player], order);
    case use: {
      const Device* device = device_at(scene, order.tile);
      return device != nullptr ? ready_if(device->wait == 0) : Verdict::not_offered;
    }
    case give: return check_gift(scenario, scene, player, order);
    case send: return check_send(scenario, scene, player, order);
    case point:
    case ping:
    case look: return offered_if(scenario.map.area().contains(order.point));
  }
  return Verdict::not_offered;
}

int refund_for(const Scenario& scenario, const Tower& tower) {
  return percent_of(tower.spent, scenario.terms.refund);
}

int early_bonus(const Scenario& scenario, const Scene& scene) {
  return percent_of(scene.countdown, scenario.terms.early_bonus);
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
