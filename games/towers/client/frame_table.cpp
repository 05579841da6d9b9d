#include "towers/client/frame_table.hpp"

#include "core/mapped.hpp"
#include "towers/shared/order.hpp"

namespace parlor::towers {

namespace {

float share_of(int part, int whole) {
  return std::clamp(static_cast<float>(part) / static_cast<float>(std::max(1, whole)), 0.0F, 1.0F);
}

fb::Point heading(Vec2 from, std::optional<Vec2> to) {
  return point(to && *to != from ? unit(*to - from) : Vec2{});
}

/// Places what moves, between two steps.
class Motion {
 public:
  Motion(const Scenario& scenario, const FrameState& state) : scenario_(scenario), state_(state) {}

  [[nodiscard]] fb::Enemy of(const Enemy& enemy) const {
    const float far = travelled(enemy);
    const Vec2 at = place(enemy, far);
    return {static_cast<std::uint32_t>(enemy.id),
            number(enemy.kind),
            point(at),
            point(unit(place(enemy, far + 1) - at)),
            far,
            share_of(enemy.health, enemy.full_health),
            share_of(enemy.shield, scenario_[enemy.kind].shield),
            enemy.slow.amount > 0,
            enemy.stunned_for > 0,
            enemy.burn.steps > 0,
            enemy.weakness.steps > 0,
            is_burrowed(scenario_, state_.from, enemy),
            enemy.is_hidden,
            enemy.is_blocked,
            enemy.haste.amount > 0};
  }

  /// Its post is the newest, so that an order shows at once.
  [[nodiscard]] fb::Unit of(const Unit& ally) const {
    const Unit* later = find_by_id(state_.to.units, ally.id);
    const Unit* latest = find_by_id(state_.latest.units, ally.id);
    const Vec2 goal = later != nullptr ? later->position : ally.position;
    const Vec2 at = lerp(ally.position, goal, state_.share);
    const auto foe = target(ally.target);
    return {static_cast<std::uint32_t>(ally.id),
            number(ally.kind),
            number(ally.source.player),
            point(at),
            foe ? heading(at, foe) : heading(ally.position, goal),
            point(latest != nullptr ? latest->post : ally.post),
            1 - share_of(ally.wounds, full_health_of(scenario_, state_.from, ally)),
            ally.is_hero,
            foe && goal == ally.position};
  }

  [[nodiscard]] fb::Bullet of(const Bullet& bullet) const {
    // In its last step a bullet is in only one of the two scenes.
    const Bullet* later = find_by_id(state_.to.bullets, bullet.id);
    const Vec2 aim = target(bullet.target).value_or(bullet.position);
    const Vec2 goal = later != nullptr ? later->position : aim;
    return {number(bullet.kind), bullet.level, point(lerp(bullet.position, goal, state_.share)),
            point(unit(aim - bullet.position))};
  }

  [[nodiscard]] fb::Tower of(const Tower& tower) const {
    const Vec2 centre = centre_of(tower.tile);
    return {tower.tile.x,
            tower.tile.y,
            number(tower.kind),
            tower.level,
            number(tower.owner),
            refund_for(scenario_, tower),
            heading(centre, target(tower.target)),
            range_of(scenario_, state_.latest, tower),
            point(tower.rally.value_or(centre)),
            static_cast<fb::Targeting>(tower.targeting),
            tower.boost.exists(),
            tower.silenced_for > 0};
  }

  [[nodiscard]] fb::Device of(const Device& device) const {
    const PowerId power = power_of(scenario_, device);
    return {device.tile.x, device.tile.y, number(power),
            1 - share_of(device.wait, scenario_[power].cooldown)};
  }

  [[nodiscard]] std::optional<Vec2> target(EnemyId id) const {
    const Enemy* enemy = find_by_id(state_.from.enemies, id);
    return enemy != nullptr ? std::optional(place(*enemy, travelled(*enemy))) : std::nullopt;
  }

 private:
  [[nodiscard]] float travelled(const Enemy& enemy) const {
    const Enemy* later = find_by_id(state_.to.enemies, enemy.id);
    const float gain = later != nullptr ? later->travelled - enemy.travelled : speed_of(scenario_, enemy);
    return enemy.travelled + gain * state_.share;
  }
  [[nodiscard]] Vec2 place(const Enemy& enemy, float far) const {
    return route_of(scenario_, enemy).point_at(far, scenario_[enemy.kind].flies);
  }

  const Scenario& scenario_;
  const FrameState& state_;
};

flatbuffers::Offset<fb::Sketch> sketch_table(const Side& side, Builder& builder) {
  const auto mark = [](const Dot& dot) { return fb::Mark(point(dot.at), number(dot.kind)); };
  const auto towers = mapped(side.towers, mark);
  const auto enemies = mapped(side.enemies, mark);
  return fb::CreateSketchDirect(builder, &towers, &enemies);
}

}  // namespace

void write_frame(const MatchInfo& match_info, const FrameState& state, Builder& builder) {
  builder.Clear();
  const Motion motion(match_info.scenario, state);
  const auto placed = [&](const auto& one) { return motion.of(one); };
  const auto towers = mapped(state.latest.towers, placed);
  const auto enemies = mapped(state.from.enemies, placed);
  const auto devices = mapped(state.latest.devices, placed);
  std::vector<fb::Unit> units;
  for (const Unit& ally : state.from.units) {
    if (ally.back_in == 0) units.push_back(motion.of(ally));
  }
  std::vector<fb::Bullet> bullets;
  for (const Bullet& bullet : state.from.bullets) {
    if (state.from.result == Result::open && motion.target(bullet.target))
      bullets.push_back(motion.of(bullet));
  }
  const auto pointers = mapped(state.overview.pointers, [](const Pointer& pointer) {
    return fb::Pointer(number(pointer.player), point(pointer.at));
  });
  const auto sketches =
      mapped(state.overview.sides, [&](const Side& side) { return sketch_table(side, builder); });
  const auto events = mapped(state.events, [](const Event& event) {
    return fb::Event(point(event.at), point(event.from), number(event.subject), event.other, event.amount,
                     static_cast<fb::EventKind>(event.kind));
  });
  const auto status = status_table(match_info, state, builder);
  builder.Finish(fb::CreateFrameDirect(builder, status, &towers, &enemies, &units, &bullets, &devices,
                                       &pointers, &sketches, &events));
}

}  // namespace parlor::towers
