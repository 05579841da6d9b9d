#include "dungeon/sim/auto_travel.hpp"

namespace parlor::dungeon {

namespace {

bool is_worth_a_visit(const Snapshot& snapshot, const Prop& prop) {
  return prop.kind == PropKind::chest ||
         (prop.kind == PropKind::item && !prop.discarded && snapshot.has_room_for(prop.item));
}

std::optional<Order> follow(const Snapshot& snapshot, const Way& way) {
  return way.empty() ? std::nullopt : std::optional(order_to_enter(snapshot, way.back()));
}

/// Turns until the weapon covers the cell, and then strikes.
std::optional<Order> order_to_hit(const Snapshot& snapshot, TilePos cell) {
  for (const Facing facing : {snapshot.hero().facing, facing_toward(snapshot.hero().cell, cell)}) {
    if (std::ranges::count(snapshot.weapon_reach(facing), cell, &Blow::cell) > 0)
      return facing == snapshot.hero().facing ? Order{Verb::Strike} : Order::go(facing);
  }
  return std::nullopt;
}

std::optional<Order> explore(World& world, const Snapshot& snapshot) {
  if (snapshot.enemy() != nullptr || snapshot.threat_at(snapshot.hero().cell) > 0) {
    world.tell(EventKind::Danger);
    return std::nullopt;
  }
  auto order = order_to_explore(snapshot);
  if (!order) order = order_to_stairs(snapshot);
  if (!order) world.tell(EventKind::Explored);
  return order;
}

}  // namespace

Order order_to_enter(const Snapshot& snapshot, TilePos next) {
  const Facing facing = facing_toward(snapshot.hero().cell, next);
  if (facing != snapshot.hero().facing) return Order::go(facing);
  if (snapshot.is_blocked(next))
    return {snapshot.has_prop(next, PropKind::chest) ? Verb::Interact : Verb::Strike};
  const Mob* mob = snapshot.mob_at(next);
  return mob != nullptr && mob->hostile ? Order{Verb::Strike} : Order::go(facing);
}

std::optional<Order> order_to_explore(const Snapshot& snapshot) {
  if (const auto prop = snapshot.prospect(); prop && is_worth_a_visit(snapshot, *prop))
    return Order{Verb::Interact};
  CellSet lures(snapshot.bounds());
  for (const Prop& prop : snapshot.props) {
    if (is_worth_a_visit(snapshot, prop)) lures.add(prop.cell);
  }
  return follow(snapshot, known_way(snapshot, [&](TilePos cell) {
                  const auto is_unknown = [&](Facing facing) {
                    return snapshot.bounds().contains(cell + ahead(facing)) &&
                           !snapshot.is_seen(cell + ahead(facing));
                  };
                  return lures.has(cell) || std::ranges::any_of(facings, is_unknown);
                }));
}

std::optional<Order> order_to_stairs(const Snapshot& snapshot) {
  const auto stairs = std::ranges::find(snapshot.props, PropKind::stairs, &Prop::kind);
  if (stairs == snapshot.props.end() || snapshot.foes_left() > 0) return std::nullopt;
  return follow(snapshot, known_way(snapshot, [&](TilePos cell) { return cell == stairs->cell; }));
}

std::optional<Order> AutoTravel::next(World& world) {
  const Snapshot snapshot = build_snapshot(world);
  const auto order = journey_->verb == Verb::Explore ? explore(world, snapshot) : travel(world, snapshot);
  if (!order) stop();
  return order;
}

std::optional<Order> AutoTravel::travel(World& world, const Snapshot& snapshot) {
  const TilePos goal = journey_->cell;
  const bool under_way = snapshot.turn() > first_turn_;
  const auto last = [this](Order order) {
    stop();
    return order;
  };
  const auto prop = snapshot.prospect();
  const bool in_reach = prop && prop->cell == goal;
  if (in_reach && (prop->kind != PropKind::stairs || (goal == snapshot.hero().cell && !under_way)))
    return last({Verb::Interact});
  if (goal == snapshot.hero().cell) return under_way ? std::nullopt : std::optional(last({Verb::Wait}));
  if (under_way && snapshot.enemy() != nullptr) return std::nullopt;

  const bool is_target =
      (snapshot.mob_at(goal) != nullptr && !under_way) || snapshot.has_prop(goal, PropKind::decoration);
  if (const auto hit = is_target ? order_to_hit(snapshot, goal) : std::nullopt)
    return hit->verb == Verb::Strike ? last(*hit) : hit;
  const auto order = follow(snapshot, known_way(snapshot, [&](TilePos cell) { return cell == goal; }));
  if (!order) world.tell(EventKind::NoWay);
  return order;
}

}  // namespace parlor::dungeon
