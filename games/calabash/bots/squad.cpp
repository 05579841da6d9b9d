#include "calabash/bots/squad.hpp"

namespace parlor::calabash {

namespace {

/// A player's target counts as this many friends attacking it.
constexpr int weight_of_command = 6;

/// Some brush, or any cell if there is none.
TilePos place_to_search(const Terrain& terrain, Random& random) {
  std::vector<TilePos> cells;
  for (const TilePos cell : field) {
    if (terrain[cell] == Tile::brush) cells.push_back(cell);
  }
  return cells.empty() ? TilePos{random.between(0, field.max.x), random.between(0, field.max.y)}
                       : cells[random.below(cells.size())];
}

}  // namespace

Squad::Squad(const Rules& rules, Side side, std::uint64_t seed) : rules_(&rules), side_(side) {
  for (const UnitId id : squad_of(side)) units_.push_back({Random::stream(seed, "mind", index(id))});
}

void Squad::give_orders(const Snapshot& seen, const BotSkill& squad_skill, const BotSkill& leader_skill,
                        Orders& orders) {
  paths_.follow(seen.terrain);
  const bool has_new_order = std::exchange(order_, seen[side_].order) != seen[side_].order;
  for (const UnitId id : squad_of(side_)) {
    // A unit that a player leaves holds where it was left.
    const Pilot* pilot = seen.pilot_of(id);
    if (has_new_order || (pilot != nullptr && pilot->is_person()))
      units_[place_in_squad(id)].post = seen[id].cell();
    const BotSkill& bot_skill = pilot != nullptr ? leader_skill : squad_skill;
    const Ticks skill_delay =
        round_to_int(static_cast<float>(bot_skill.skill_delay) * units_[place_in_squad(id)].patience);
    orders[index(id)] =
        seen[id].can_act() ? decide({seen, *rules_, bot_skill, id, skill_delay, paths_}) : Order{};
  }
}

Attention Squad::attention_of(const Snapshot& seen) const {
  Attention attention{};
  for (const UnitId id : squad_of(side_)) {
    const auto target = units_[place_in_squad(id)].target;
    if (target && seen[id].in_sight()) ++attention[index(*target)];
  }
  for (const Pilot& pilot : seen.pilots) {
    if (pilot.side != side_) continue;
    auto [steered, target, times_overruled] = pilot.selection;
    const bool computer_leads = !pilot.is_person() && rules_->scenario.mode != Mode::classic;
    if (!target && computer_leads && steered && seen[*steered].in_sight())
      target = units_[place_in_squad(*steered)].target;
    if (target) attention[index(*target)] += weight_of_command;
  }
  return attention;
}

Order Squad::decide(const BotContext& context) {
  const Snapshot& seen = context.seen;
  const Unit& me = context.me();
  UnitAi& mind = units_[place_in_squad(context.self)];
  Order order;
  if (seen.tick >= mind.looks_at && seen.tick >= me.stride.ends) {
    mind.target = choose_target(context, attention_of(seen));
    const bool has_searched = !mind.target && rules_->scenario.mode != Mode::classic &&
                              within(context.here(), centre_of(mind.search), 2);
    if (has_searched) mind.search = place_to_search(seen.terrain, mind.random);
    const auto destination = choose_destination(context, mind.post, mind.search);
    const Move move = choose_move(context, mind.target, destination, mind.notice_seed, mind.random);
    order.heading = move.step;
    order.dodges = move.dodge;
    order.casts = choose_skill(context, mind.target);
    if (order.casts && mind.random.chance(context.bot_skill.aiming))
      order.aim = choose_aim(context, *order.casts, mind.target);
    mind.looks_at =
        seen.tick + mind.random.between(context.bot_skill.reaction / 2, context.bot_skill.reaction * 3 / 2);
  }
  order.target = mind.target;
  // A hidden unit makes the most of it, and strikes as its cover is about to end.
  const bool lurks = me[Status::hidden].until > seen.tick + ticks_per_second;
  order.shoots =
      mind.target && !lurks && seen.tick >= me.readiness.shot_at + context.bot_skill.hesitation &&
      within(context.here(), seen.position(*mind.target), context.range()) &&
      seen.terrain.has_line_of_fire(seen.position(context.self), centre_of(seen[*mind.target].cell()));
  return order;
}

}  // namespace parlor::calabash
