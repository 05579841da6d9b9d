#include "dungeon/sim/auto_travel.hpp"

namespace parlor::dungeon {

namespace {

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
    world.tell(world.heroes[snapshot.number], EventKind::Danger);
    return std::nullopt;
  }
  auto order = order_to_explore(snapshot);
  if (!order) order = order_to_stairs(snapshot);
  if (!order) world.tell(world.heroes[snapshot.number], EventKind::Explored);
  return order;
}

}  // namespace

std::optional<Order> order_to_follow(const Snapshot& snapshot, const Way& way) {
  if (way.empty()) return std::nullopt;
  const TilePos next = way.back();
  const Facing facing = facing_toward(snapshot.hero().cell, next);
  if (facing != snapshot.hero().facing) return Order::go(facing);
  if (snapshot.is_blocked(next))
    return Order{snapshot.has_prop(next, PropKind::chest) ? Verb::Interact : Verb::Strike};
  const Mob* mob = snapshot.mob_at(next);
  if (mob != nullptr && mob->hostile) return Order{Verb::Strike};
  return std::ranges::count(way, snapshot.end_of_step(facing)) > 0 ? Order::go(facing) : Order{Verb::Wait};
}

bool is_worth_a_visit(const Snapshot& snapshot, const Prop& prop) {
  if (prop.kind == PropKind::item) return !prop.discarded && snapshot.has_room_for(prop);
  return prop.kind == PropKind::chest || prop.kind == PropKind::lever || prop.kind == PropKind::gold ||
         prop.kind == PropKind::key;
}

std::optional<Order> order_to_explore(const Snapshot& snapshot,
                                      const std::function<bool(const Snapshot&, const Prop&)>& is_wanted) {
  if (const auto prop = snapshot.prospect(); prop && is_wanted(snapshot, *prop)) return Order{Verb::Interact};
  CellSet lures(snapshot.bounds());
  for (const Prop& prop : snapshot.props) {
    if (is_wanted(snapshot, prop)) lures.add(prop.cell);
  }
  return order_to_follow(snapshot, known_way(snapshot, [&](TilePos cell) {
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
  return order_to_follow(snapshot, known_way(snapshot, [&](TilePos cell) { return cell == stairs->cell; }));
}

std::optional<Order> AutoTravel::next(World& world, std::size_t hero_number) {
  const Snapshot snapshot = build_snapshot(world, hero_number);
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
  const auto is_fallen = [&](const Hero& hero) { return !hero.is_up() && hero.cell == goal; };
  if (within(goal, snapshot.hero().cell, 1) && std::ranges::any_of(snapshot.heroes, is_fallen))
    return last({Verb::Interact});
  // What cannot be undone takes a click of its own, once the hero stands on it.
  const bool is_final =
      prop && prop->kind != PropKind::item && prop->kind != PropKind::chest && prop->kind != PropKind::lever;
  if (in_reach && (!is_final || (goal == snapshot.hero().cell && !under_way))) return last({Verb::Interact});
  if (goal == snapshot.hero().cell) return under_way ? std::nullopt : std::optional(last({Verb::Wait}));
  if (under_way && (snapshot.enemy() != nullptr ||
                    (snapshot.content().is_modern() && snapshot.threat_at(snapshot.hero().cell) > 0)))
    return std::nullopt;
  if (steps_between(goal, snapshot.hero().cell) == 1 && snapshot.is_known_floor(goal) &&
      !snapshot.is_passable(goal) && snapshot.mob_at(goal) == nullptr)
    return last({Verb::Step, index(facing_toward(snapshot.hero().cell, goal))});

  const bool is_target =
      (snapshot.mob_at(goal) != nullptr && !under_way) || snapshot.has_prop(goal, PropKind::decoration);
  if (const auto hit = is_target ? order_to_hit(snapshot, goal) : std::nullopt)
    return hit->verb == Verb::Strike ? last(*hit) : hit;
  const auto order =
      order_to_follow(snapshot, known_way(snapshot, [&](TilePos cell) { return cell == goal; }));
  if (!order) world.tell(world.heroes[snapshot.number], EventKind::NoWay);
  return order;
}

}  // namespace parlor::dungeon
