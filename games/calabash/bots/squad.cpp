#include "calabash/bots/squad.hpp"

namespace parlor::calabash {

namespace {

/// How many friends' worth of attention the player's target has.
constexpr int weight_of_command = 6;

}  // namespace

Squad::Squad(const Rules& rules, Side side, std::uint64_t seed) : rules_(&rules), side_(side) {
  for (const UnitId id : squad_of(side)) minds_.push_back({Random::stream(seed, "mind", index(id))});
}

void Squad::give_orders(const Snapshot& seen, const BotSkill& wits, Orders& orders) {
  for (const UnitId id : squad_of(side_)) {
    const Ticks skill_delay =
        round_to_int(static_cast<float>(wits.skill_delay) * minds_[place_in_squad(id)].patience);
    orders[index(id)] = seen[id].can_act() ? decide({seen, *rules_, wits, id, skill_delay}) : Order{};
  }
}

Attention Squad::attention_of(const Snapshot& seen) const {
  Attention attention{};
  for (const UnitId id : squad_of(side_)) {
    const auto target = minds_[place_in_squad(id)].target;
    if (target && seen[id].in_sight()) ++attention[index(*target)];
  }
  if (const auto target = seen[side_].selection.target) attention[index(*target)] += weight_of_command;
  return attention;
}

Order Squad::decide(const Outlook& outlook) {
  const Snapshot& seen = outlook.seen;
  const Unit& me = outlook.me();
  Mind& mind = minds_[place_in_squad(outlook.self)];
  Order order;
  if (seen.tick >= mind.looks_at && seen.tick >= me.stride.ends) {
    mind.target = choose_target(outlook, attention_of(seen));
    order.heading = choose_step(outlook, mind.target, mind.eyes, mind.random);
    order.casts = choose_skill(outlook, mind.target);
    mind.looks_at = seen.tick + mind.random.between(outlook.wits.reaction / 2, outlook.wits.reaction * 3 / 2);
  }
  order.target = mind.target;
  // A hidden unit makes the most of it, and strikes as its cover is about to end.
  const bool lurks = me[Status::hidden].until > seen.tick + ticks_per_second;
  order.shoots = mind.target && !lurks && seen.tick >= me.readiness.shot_at + outlook.wits.hesitation &&
                 within(outlook.here(), seen.position(*mind.target), outlook.range());
  return order;
}

}  // namespace parlor::calabash
