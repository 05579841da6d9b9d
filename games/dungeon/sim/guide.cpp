#include "dungeon/sim/guide.hpp"

#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/pack.hpp"

namespace parlor::dungeon {

namespace {

bool is_worth_a_visit(const World& world, const Prop& prop) {
  return prop.kind == PropKind::chest ||
         (prop.kind == PropKind::item && !prop.discarded && room_for(world, prop.item));
}

std::optional<Order> follow(const World& world, const Way& way) {
  return way.empty() ? std::nullopt : std::optional(order_to_enter(world, way.back()));
}

/// Turns until the weapon covers the cell, and then strikes.
std::optional<Order> order_to_hit(const World& world, TilePos cell) {
  for (const Facing facing : {world.hero.facing, facing_toward(world.hero.cell, cell)}) {
    if (std::ranges::count(weapon_reach(world, facing), cell, &Blow::cell) > 0)
      return facing == world.hero.facing ? Order{Verb::Strike} : Order::go(facing);
  }
  return std::nullopt;
}

std::optional<Order> explore(World& world, const Snapshot& snapshot) {
  if (snapshot.enemy() != nullptr || snapshot.threat_at(world.hero.cell) > 0) {
    world.tell(EventKind::Danger);
    return std::nullopt;
  }
  auto order = order_to_explore(world, snapshot);
  if (!order) order = order_to_stairs(world, snapshot);
  if (!order) world.tell(EventKind::Explored);
  return order;
}

}  // namespace

Order order_to_enter(const World& world, TilePos next) {
  const Facing facing = facing_toward(world.hero.cell, next);
  if (facing != world.hero.facing) return Order::go(facing);
  if (world.is_blocked(next))
    return {world.prop_at(next, PropKind::chest) != nullptr ? Verb::Interact : Verb::Strike};
  const Mob* mob = world.mob_at(next);
  return mob != nullptr && mob->hostile ? Order{Verb::Strike} : Order::go(facing);
}

std::optional<Order> order_to_explore(const World& world, const Snapshot& snapshot) {
  if (const Prop* prop = prospect(world); prop != nullptr && is_worth_a_visit(world, *prop))
    return Order{Verb::Interact};
  CellSet lures(world.open.bounds());
  for (const Prop* prop : snapshot.props) {
    if (is_worth_a_visit(world, *prop)) lures.add(prop->cell);
  }
  return follow(world, known_way(world, [&](TilePos cell) {
                  const auto is_unknown = [&](Facing facing) {
                    return world.open.bounds().contains(cell + ahead(facing)) &&
                           !world.seen.has(cell + ahead(facing));
                  };
                  return lures.has(cell) || std::ranges::any_of(facings, is_unknown);
                }));
}

std::optional<Order> order_to_stairs(const World& world, const Snapshot& snapshot) {
  const auto stairs = std::ranges::find(snapshot.props, PropKind::stairs, &Prop::kind);
  if (stairs == snapshot.props.end() || world.foes_left() > 0) return std::nullopt;
  return follow(world, known_way(world, [&](TilePos cell) { return cell == (*stairs)->cell; }));
}

std::optional<Order> Guide::next(World& world) {
  const Snapshot snapshot = build_snapshot(world);
  const auto order = journey_->verb == Verb::Explore ? explore(world, snapshot) : travel(world, snapshot);
  if (!order) stop();
  return order;
}

std::optional<Order> Guide::travel(World& world, const Snapshot& snapshot) {
  const TilePos goal = journey_->cell;
  const bool under_way = world.progress.turn > first_turn_;
  const auto last = [this](Order order) {
    stop();
    return order;
  };
  const Prop* prop = prospect(world);
  const bool in_reach = prop != nullptr && prop->cell == goal;
  if (in_reach && (prop->kind != PropKind::stairs || (goal == world.hero.cell && !under_way)))
    return last({Verb::Interact});
  if (goal == world.hero.cell) return under_way ? std::nullopt : std::optional(last({Verb::Wait}));
  if (under_way && snapshot.enemy() != nullptr) return std::nullopt;

  const bool is_target = (world.is_visible(goal) && world.mob_at(goal) != nullptr && !under_way) ||
                         (world.seen.has(goal) && world.prop_at(goal, PropKind::decoration) != nullptr);
  if (const auto hit = is_target ? order_to_hit(world, goal) : std::nullopt)
    return hit->verb == Verb::Strike ? last(*hit) : hit;
  const auto order = follow(world, known_way(world, [&](TilePos cell) { return cell == goal; }));
  if (!order) world.tell(EventKind::NoWay);
  return order;
}

}  // namespace parlor::dungeon
