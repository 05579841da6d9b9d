#include "calabash/bots/context.hpp"
#include "calabash/sim/aiming.hpp"

namespace parlor::calabash {

namespace {

// What makes a foe worth shooting, against a cost of 1 for each cell by which it is out of range.
constexpr float per_cell_away = 0.3F;
constexpr float for_being_weak = 2.5F;
constexpr float per_friend_on_it = 0.45F;
constexpr float for_threatening_the_healer = 3;
constexpr float for_being_invulnerable = -6;
constexpr float threat_distance = 4;

float target_score(const BotContext& context, UnitId foe, const Attention& attention) {
  const Vec2 there = context.seen.position(foe);
  const float gap = distance(context.here(), there);
  const auto healer = context.healer();
  const bool threatens = healer && within(there, context.seen.position(*healer), threat_distance);
  const float to_the_squad = for_being_weak * (1 - context.health_share(foe)) +
                             per_friend_on_it * static_cast<float>(attention[index(foe)]) +
                             (threatens ? for_threatening_the_healer : 0);
  return context.bot_skill.teamwork * to_the_squad - per_cell_away * gap -
         std::max(0.0F, gap - context.range()) +
         (context.seen[foe].has(Status::invulnerable) ? for_being_invulnerable : 0);
}

/// Whether an effect would reach enough units that need it.
bool is_useful(const BotContext& context, const Blow& blow, const Effect& effect) {
  const std::vector<UnitId> reached = reached_by(context.seen, context.rules, blow);
  if (effect.heal > 0) {
    const auto wounded = [&](UnitId id) {
      return context.rules[id].health - context.seen[id].health >= effect.heal * effect.pulses;
    };
    return std::ranges::any_of(reached, wounded);
  }
  if (effect.on == Targets::kin && effect.status) {
    return std::ranges::any_of(reached, [&](UnitId id) { return !context.seen[id].has(*effect.status); });
  }
  return !reached.empty();
}

bool is_worth_casting(const BotContext& context, Slot slot, std::optional<UnitId> target) {
  const Skill& skill = context.rules.skill(context.self, slot);
  const Aim aim = take_aim(context.seen, context.self, skill, target);
  for (std::size_t place = 0; place < skill.effects.size(); ++place) {
    const Effect& effect = skill.effects[place];
    if (effect.leap > 0) break;
    if (effect.area == Area::self) continue;
    const Blow blow = blow_of(context.seen, context.rules, context.self, slot, place, aim);
    return is_useful(context, blow, effect) && (aim.foe || effect.heal > 0);
  }
  return aim.foe.has_value();
}

}  // namespace

std::optional<UnitId> choose_target(const BotContext& context, const Attention& attention) {
  std::optional<UnitId> best;
  float most = 0;
  for (const UnitId foe : foes_of(context.self)) {
    if (!context.seen[foe].tangible()) continue;
    const float worth = target_score(context, foe, attention);
    if (best && worth <= most) continue;
    best = foe;
    most = worth;
  }
  return best;
}

std::optional<Slot> choose_skill(const BotContext& context, std::optional<UnitId> target) {
  for (const Slot slot : both_slots) {
    const bool ready = is_ready(context.seen, context.rules, context.self, slot, context.skill_delay);
    if (ready && is_worth_casting(context, slot, target)) return slot;
  }
  return std::nullopt;
}

}  // namespace parlor::calabash
