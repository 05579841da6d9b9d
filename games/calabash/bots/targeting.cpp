#include "calabash/bots/outlook.hpp"
#include "calabash/sim/aiming.hpp"

namespace parlor::calabash {

namespace {

// What makes a foe worth shooting, against a cost of 1 for each cell by which it is out of range.
constexpr float per_cell_away = 0.3F;
constexpr float for_being_weak = 2.5F;
constexpr float per_friend_on_it = 0.45F;
constexpr float for_menacing_the_healer = 3;
constexpr float for_being_invulnerable = -6;
constexpr float menacing_distance = 4;

float appeal(const Outlook& outlook, UnitId foe, const Attention& attention) {
  const Vec2 there = outlook.seen.position(foe);
  const float gap = distance(outlook.here(), there);
  const auto healer = outlook.healer();
  const bool menaces = healer && within(there, outlook.seen.position(*healer), menacing_distance);
  const float to_the_squad = for_being_weak * (1 - outlook.health_share(foe)) +
                             per_friend_on_it * static_cast<float>(attention[index(foe)]) +
                             (menaces ? for_menacing_the_healer : 0);
  return outlook.wits.teamwork * to_the_squad - per_cell_away * gap - std::max(0.0F, gap - outlook.range()) +
         (outlook.seen[foe].has(Status::invulnerable) ? for_being_invulnerable : 0);
}

/// Whether an effect on others would reach enough of them, and in need of it.
bool does_good(const Outlook& outlook, const Blow& blow, const Effect& effect) {
  const std::vector<UnitId> reached = reached_by(outlook.seen, outlook.rules, blow);
  if (effect.heal > 0) {
    const auto wounded = [&](UnitId id) {
      return outlook.rules[id].health - outlook.seen[id].health >= effect.heal * effect.pulses;
    };
    return std::ranges::any_of(reached, wounded);
  }
  if (effect.on == Targets::kin && effect.status) {
    return std::ranges::any_of(reached, [&](UnitId id) { return !outlook.seen[id].has(*effect.status); });
  }
  return !reached.empty();
}

bool is_worth_casting(const Outlook& outlook, Slot slot, std::optional<UnitId> target) {
  const Skill& skill = outlook.rules.skill(outlook.self, slot);
  const Aim aim = take_aim(outlook.seen, outlook.self, skill, target);
  for (std::size_t place = 0; place < skill.effects.size(); ++place) {
    const Effect& effect = skill.effects[place];
    if (effect.leap > 0) break;
    if (effect.area == Area::self) continue;
    const Blow blow = blow_of(outlook.seen, outlook.rules, outlook.self, slot, place, aim);
    return does_good(outlook, blow, effect) && (aim.foe || effect.heal > 0);
  }
  return aim.foe.has_value();
}

}  // namespace

std::optional<UnitId> choose_target(const Outlook& outlook, const Attention& attention) {
  std::optional<UnitId> best;
  float most = 0;
  for (const UnitId foe : foes_of(outlook.self)) {
    if (!outlook.seen[foe].tangible()) continue;
    const float worth = appeal(outlook, foe, attention);
    if (best && worth <= most) continue;
    best = foe;
    most = worth;
  }
  return best;
}

std::optional<Slot> choose_skill(const Outlook& outlook, std::optional<UnitId> target) {
  for (const Slot slot : both_slots) {
    const bool ready = is_ready(outlook.seen, outlook.rules, outlook.self, slot, outlook.skill_delay);
    if (ready && is_worth_casting(outlook, slot, target)) return slot;
  }
  return std::nullopt;
}

}  // namespace parlor::calabash
