#include "calabash/bots/context.hpp"

namespace parlor::calabash {

namespace {

constexpr float pull_of_an_order = 1.8F;
constexpr float pull_of_a_peach = 1.5F;
constexpr float pull_of_the_objective = 1.3F;
/// A healer keeps its distance.
constexpr float healers_distance = 2.5F;
constexpr float gathering_radius = 2.3F;
constexpr float furthest_peach = 6;

std::optional<Destination> as_ordered(const BotContext& context, TilePos post) {
  const SquadOrder& order = context.seen[side_of(context.self)].order;
  if (order.kind == SquadOrder::Kind::hold) return Destination{post, 0.5F, pull_of_an_order};
  if (order.kind == SquadOrder::Kind::attack)
    return Destination{order.cell, gathering_radius, pull_of_an_order};
  const Pilot* leader = order.kind == SquadOrder::Kind::gather ? context.seen.pilot(order.by) : nullptr;
  if (leader == nullptr || !leader->selection.steered) return std::nullopt;
  const Unit& unit = context.seen[*leader->selection.steered];
  // Gathering round an unseen friend would show where it is.
  if (!unit.in_sight()) return Destination{context.me().cell(), gathering_radius, pull_of_an_order};
  return Destination{unit.cell(), gathering_radius, pull_of_an_order};
}

/// Only the nearest of the squad goes for one.
std::optional<Destination> for_a_peach(const BotContext& context) {
  const TileRect near =
      TileRect{context.me().cell(), context.me().cell()}.grown(static_cast<int>(furthest_peach));
  for (const TilePos cell : near.clipped_to(field)) {
    if (context.seen.terrain[cell] == Tile::peach &&
        within(centre_of(cell), context.here(), furthest_peach) &&
        context.seen.nearest(context.squad(), centre_of(cell)) == context.self)
      return Destination{cell, 0, pull_of_a_peach};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Destination> choose_destination(const BotContext& context, TilePos post, TilePos search) {
  const Rules& rules = context.rules;
  if (rules.scenario.mode == Mode::classic) return std::nullopt;
  if (const auto ordered = as_ordered(context, post)) return ordered;
  if (const auto peach = for_a_peach(context)) return peach;
  if (rules.scenario.goal != Goal::rout) {
    // The objective may lie between two cells. Each side takes the nearer one.
    const Vec2 back{side_of(context.self) == Side::calabash ? -0.01F : 0.01F, 0};
    const float slack = rules[context.self].role == UnitRole::healer ? healers_distance : -0.9F;
    return Destination{tile_at(context.seen.objective.at + back, 1), rules.goal().radius + slack,
                       pull_of_the_objective};
  }
  if (context.seen.nearest(foes_of(context.self), context.here())) return std::nullopt;
  return Destination{search, 1, pull_of_the_objective};
}

}  // namespace parlor::calabash
