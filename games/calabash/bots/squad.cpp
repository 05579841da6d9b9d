#include "calabash/bots/squad.hpp"

namespace parlor::calabash {

namespace {

/// The player's target counts as this many friends attacking it.
constexpr int weight_of_command = 6;

}  // namespace

Squad::Squad(const Rules& rules, Side side, std::uint64_t seed) : rules_(&rules), side_(side) {
  for (const UnitId id : squad_of(side)) units_.push_back({Random::stream(seed, "mind", index(id))});
}

void Squad::give_orders(const Snapshot& seen, const BotSkill& bot_skill, Orders& orders) {
  for (const UnitId id : squad_of(side_)) {
    const Ticks skill_delay =
        round_to_int(static_cast<float>(bot_skill.skill_delay) * units_[place_in_squad(id)].patience);
    orders[index(id)] = seen[id].can_act() ? decide({seen, *rules_, bot_skill, id, skill_delay}) : Order{};
  }
}

Attention Squad::attention_of(const Snapshot& seen) const {
  Attention attention{};
  for (const UnitId id : squad_of(side_)) {
    const auto target = units_[place_in_squad(id)].target;
    if (target && seen[id].in_sight()) ++attention[index(*target)];
  }
  if (const auto target = seen[side_].selection.target) attention[index(*target)] += weight_of_command;
  return attention;
}

Order Squad::decide(const BotContext& context) {
  const Snapshot& seen = context.seen;
  const Unit& me = context.me();
  UnitAi& mind = units_[place_in_squad(context.self)];
  Order order;
  if (seen.tick >= mind.looks_at && seen.tick >= me.stride.ends) {
    mind.target = choose_target(context, attention_of(seen));
    order.heading = choose_step(context, mind.target, mind.notice_seed, mind.random);
    order.casts = choose_skill(context, mind.target);
    mind.looks_at =
        seen.tick + mind.random.between(context.bot_skill.reaction / 2, context.bot_skill.reaction * 3 / 2);
  }
  order.target = mind.target;
  // A hidden unit makes the most of it, and strikes as its cover is about to end.
  const bool lurks = me[Status::hidden].until > seen.tick + ticks_per_second;
  order.shoots = mind.target && !lurks && seen.tick >= me.readiness.shot_at + context.bot_skill.hesitation &&
                 within(context.here(), seen.position(*mind.target), context.range());
  return order;
}

}  // namespace parlor::calabash
