// Movement by utility scoring: a unit puts a cost on its own cell and on each free neighbour, and goes to the
// cheapest.

#include "calabash/bots/context.hpp"
#include "calabash/sim/aiming.hpp"

namespace parlor::calabash {

namespace {

// Costs, against 1 for each cell between a place and the distance at which the unit would like to fight.
constexpr float in_a_shots_way = 4;
constexpr float under_a_warning = 5;
constexpr float per_cell_too_near = 0.7F;
constexpr float beside_a_friend = 0.45F;
constexpr float per_cell_into_the_margin = 0.6F;
constexpr float per_cell_from_post = 0.5F;
constexpr float in_lava = 7;
constexpr float in_water = 0.4F;
constexpr float behind_cover = 1;
constexpr float per_cell_round_cover = 0.7F;
/// Its target's share in a unit's choice, while it has a destination.
constexpr float weight_of_fighting = 0.3F;
constexpr float of_moving = 0.35F;
constexpr float most_noise = 0.4F;

// Distances, as shares of the unit's range, and then in cells.
constexpr float fighting_distance = 0.8F;
constexpr float personal_space = 0.55F;
constexpr float guarding_distance = 2.5F;
constexpr float healing_distance = 3;
constexpr float shot_clearance = 0.2F;
constexpr float margin = 2.5F;

class StepCosts {
 public:
  StepCosts(const BotContext& context, std::optional<UnitId> target, std::optional<Destination> destination,
            std::uint64_t notice_seed)
      : context_(context),
        seen_(context.seen),
        target_(target),
        destination_(destination),
        notice_seed_(notice_seed) {
    if (target && seen_.terrain != Terrain{}) to_target_ = &context.paths.to(seen_[*target].cell());
  }

  [[nodiscard]] float cost(TilePos cell) const {
    const Vec2 place = centre_of(cell);
    const float weight = destination_ ? weight_of_fighting : 1;
    return danger(place) + weight * out_of_position(cell) +
           weight * context_.bot_skill.teamwork * role_cost(place) + crowding(cell) + ground_cost(cell);
  }

  [[nodiscard]] bool is_under_a_warning(TilePos cell) const {
    return std::ranges::any_of(seen_.blows,
                               [&](const Blow& blow) { return threatens(blow, centre_of(cell)); });
  }

 private:
  [[nodiscard]] bool threatens(const Blow& blow, Vec2 place) const {
    return blow.hostile && blow.zone.contains(place) && notices(blow.caster, blow.begins);
  }

  [[nodiscard]] float ground_cost(TilePos cell) const {
    const Tile tile = seen_.terrain[cell];
    const float underfoot = (tile == Tile::lava ? in_lava : 0) + (tile == Tile::water ? in_water : 0);
    if (!destination_) return underfoot;
    const float walk = context_.paths.to(destination_->cell)[cell_number(cell)];
    return underfoot + destination_->pull * std::max(0.0F, walk - destination_->radius);
  }

  /// The same answer for as long as the danger lasts, once there has been time to react.
  [[nodiscard]] bool notices(UnitId from, Ticks since) const {
    const bool had_time = seen_.tick - since >= context_.bot_skill.reaction / 2;
    return side_of(from) != side_of(context_.self) && had_time &&
           Random::stream(notice_seed_, "", since * unit_count + index(from))
               .chance(context_.bot_skill.dodging);
  }

  [[nodiscard]] float danger(Vec2 place) const {
    const Rules& rules = context_.rules;
    float total = 0;
    for (const Shot& shot : seen_.shots) {
      if (!notices(shot.owner, shot.fired)) continue;
      const Ray path{shot.at(static_cast<float>(seen_.tick), rules.shot_speed), shot.heading.direction()};
      const auto touch = first_touch(path, Circle{place, rules.hit_radius + shot_clearance});
      if (touch && *touch <= rules.shot_speed * static_cast<float>(shot.spent - seen_.tick))
        total += in_a_shots_way;
    }
    for (const Blow& blow : seen_.blows) {
      if (!threatens(blow, place)) continue;
      // A circle may take more than one step to leave, so its rim must cost less than its middle.
      const float depth =
          blow.zone.shape == Shape::circle ? blow.zone.size - distance(place, blow.zone.to) : 0;
      total += under_a_warning * (1 + depth);
    }
    return total;
  }

  /// Nearer than usual while a skill of short range is ready.
  [[nodiscard]] float wanted_distance() const {
    const Rules& rules = context_.rules;
    float reach = context_.range();
    if (rules[context_.self].role == UnitRole::healer) return reach;
    for (const Slot slot : both_slots) {
      if (is_ready(seen_, rules, context_.self, slot, context_.skill_delay)) {
        reach = std::min(reach, rules.skill(context_.self, slot).range);
      }
    }
    return reach * fighting_distance;
  }

  [[nodiscard]] float out_of_position(TilePos cell) const {
    if (!target_) return 0;
    const Vec2 place = centre_of(cell);
    const float wanted = wanted_distance();
    const float gap = distance(place, seen_.position(*target_));
    const Vec2 nearest_foe = seen_.position(seen_.nearest(foes_of(context_.self), place).value_or(*target_));
    const float space = std::min(wanted, context_.range() * personal_space);
    const float too_near = per_cell_too_near * std::max(0.0F, space - distance(place, nearest_foe));
    if (to_target_ == nullptr) return std::abs(gap - wanted) + too_near;
    const float walk = (*to_target_)[cell_number(cell)];
    const float beyond = std::max(0.0F, walk - wanted);
    if (!seen_.terrain.has_line_of_fire(place, centre_of(seen_[*target_].cell())))
      return beyond + behind_cover + per_cell_round_cover * std::min(walk, wanted);
    return (gap > context_.range() ? beyond : std::abs(gap - wanted)) + too_near;
  }

  /// A guard belongs between the healer and the foe nearest to it, and the healer near the worst hurt.
  [[nodiscard]] float role_cost(Vec2 place) const {
    const auto healer = context_.healer();
    const UnitRole role = context_.rules[context_.self].role;
    if (!healer || role == UnitRole::fighter) return 0;
    if (role == UnitRole::healer) {
      const auto need = [&](UnitId id) { return seen_[id].in_sight() ? context_.health_share(id) : 2; };
      const Vec2 patient = seen_.position(std::ranges::min(context_.squad(), {}, need));
      return per_cell_from_post * std::max(0.0F, distance(place, patient) - healing_distance);
    }
    const Vec2 ward = seen_.position(*healer);
    const auto threat = seen_.nearest(foes_of(context_.self), ward);
    if (!threat) return 0;
    return per_cell_from_post *
           distance(place, ward + unit(seen_.position(*threat) - ward) * guarding_distance);
  }

  [[nodiscard]] float crowding(TilePos cell) const {
    const auto beside = [&](UnitId id) {
      return id != context_.self && seen_[id].in_sight() &&
             TileRect{cell, cell}.grown(1).contains(seen_[id].cell());
    };
    const Box open = Box{centre_of(field.min), centre_of(field.max)}.grown(-margin);
    return beside_a_friend * static_cast<float>(std::ranges::count_if(context_.squad(), beside)) +
           per_cell_into_the_margin * distance(centre_of(cell), open.nearest_to(centre_of(cell)));
  }

  const BotContext& context_;
  const Snapshot& seen_;
  std::optional<UnitId> target_;
  std::optional<Destination> destination_;
  std::uint64_t notice_seed_;
  const DistanceField* to_target_ = nullptr;  ///< Null on a bare field.
};

Heading best_dodge(const BotContext& context, const StepCosts& costs, const FreeCells& free_cells) {
  Heading best;
  float least = std::numeric_limits<float>::max();
  for (const Heading heading : TileRect{}.grown(1)) {
    if (heading == Heading{}) continue;
    const float cost =
        costs.cost(end_of_dodge(context.me().cell(), heading, context.rules.dodge.cells, free_cells));
    if (cost >= least) continue;
    least = cost;
    best = heading;
  }
  return best;
}

}  // namespace

Move choose_move(const BotContext& context, std::optional<UnitId> target,
                 std::optional<Destination> destination, std::uint64_t notice_seed, Random& random) {
  const StepCosts costs(context, target, destination, notice_seed);
  const FreeCells free_cells(context.seen, context.self);
  const TilePos here = context.me().cell();
  Heading best;
  float least = costs.cost(here);
  for (const Heading heading : TileRect{}.grown(1)) {
    if (heading == Heading{} || !free_cells.allow(here, heading)) continue;
    const float cost = costs.cost(here + heading) + of_moving + random.between(-most_noise, most_noise);
    if (cost >= least) continue;
    least = cost;
    best = heading;
  }
  const bool can_dodge =
      context.rules.dodge.cells > 0 && context.seen.tick >= context.me().readiness.dodge_at;
  if (can_dodge && costs.is_under_a_warning(here + best) && random.chance(context.bot_skill.rolling))
    return {.dodge = best_dodge(context, costs, free_cells)};
  return {.step = best};
}

}  // namespace parlor::calabash
