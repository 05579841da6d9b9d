#include "calabash/bots/context.hpp"
#include "calabash/sim/aiming.hpp"

namespace parlor::calabash {

namespace {

// What makes a foe worth shooting, against a cost of 1 for each cell by which it is out of range.
constexpr float per_cell_away = 0.3F;
constexpr float for_being_weak = 2.5F;
constexpr float per_friend_on_it = 0.45F;
constexpr float for_threatening_the_healer = 3;
constexpr float per_point_exposed = 0.6F;
constexpr float for_being_invulnerable = -6;
constexpr float for_being_behind_cover = -3;
constexpr float threat_distance = 4;

float target_score(const BotContext& context, UnitId foe, const Attention& attention) {
  const Vec2 there = context.seen.position(foe);
  const float gap = distance(context.here(), there);
  const auto healer = context.healer();
  const bool threatens = healer && within(there, context.seen.position(*healer), threat_distance);
  const float to_the_squad = for_being_weak * (1 - context.health_share(foe)) +
                             per_friend_on_it * static_cast<float>(attention[index(foe)]) +
                             (threatens ? for_threatening_the_healer : 0) +
                             per_point_exposed * static_cast<float>(context.seen[foe][Status::exposed].power);
  return context.bot_skill.teamwork * to_the_squad - per_cell_away * gap -
         std::max(0.0F, gap - context.range()) +
         (context.seen[foe].has(Status::invulnerable) ? for_being_invulnerable : 0) +
         (context.seen.terrain.has_line_of_fire(context.here(), there) ? 0 : for_being_behind_cover);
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

std::optional<Vec2> choose_aim(const BotContext& context, Slot slot, std::optional<UnitId> target) {
  const Scene& seen = context.seen;
  const Skill& skill = context.rules.skill(context.self, slot);
  const auto effect = std::ranges::find_if(
      skill.effects, [](const Effect& one) { return one.hostile() && one.area >= Area::spot; });
  if (effect == skill.effects.end()) return std::nullopt;
  const auto caught = [&](const Aim& aim) {
    const auto place = static_cast<std::size_t>(effect - skill.effects.begin());
    return reached_by(seen, context.rules, blow_of(seen, context.rules, context.self, slot, place, aim))
        .size();
  };
  std::optional<Vec2> best;
  std::size_t most = caught(take_aim(seen, context.self, skill, target));
  for (const UnitId one : foes_of(context.self)) {
    for (const UnitId other : foes_of(context.self)) {
      if (other < one || !seen[one].tangible() || !seen[other].tangible()) continue;
      const Vec2 between = lerp(centre_of(seen[one].cell()), centre_of(seen[other].cell()), 0.5F);
      const std::size_t count = caught({within_range(context.here(), between, skill.range)});
      if (count <= most) continue;
      most = count;
      best = between;
    }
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
