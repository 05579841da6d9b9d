#include "royale/client/frame_state.hpp"

#include <algorithm>
#include <utility>

#include "core/sight.hpp"
#include "royale/client/peeks.hpp"
#include "royale/shared/pack_each.hpp"
#include "royale/shared/shot.hpp"

namespace parlor::royale {

namespace {

/// No weapon reaches so far; a damaged replay could say that a bullet has.
constexpr float longest_flight = 20'000;

fb::Figure figure_of(const SeenPlayer& player, const Map& map) {
  const Appearance& appearance = player.appearance;
  const bool riding = appearance.seat != CarSeat::none;
  return {player.key,
          player.position.x,
          player.position.y,
          player.aim.radians(),
          appearance.outfit,
          std::to_underlying(appearance.weapon),
          appearance.helmet,
          appearance.vest,
          appearance.backpack,
          appearance.knocked,
          static_cast<fb::Task>(appearance.task),
          appearance.emote,
          static_cast<std::int8_t>(appearance.mate - 1),
          player.key == 0,
          riding,
          !riding && appearance.air == Air::ground && map.is_water(player.position),
          appearance.air == Air::gliding,
          appearance.shielded,
          appearance.winding};
}

fb::Pile pile_of(const Pile& pile) {
  return {pile.key, pile.position.x, pile.position.y, std::to_underlying(pile.item), pile.count};
}

fb::Tracer tracer_of(const Tracer& tracer) {
  const Vec2 tip = tracer.path.at(tracer.flown);
  return {tip.x, tip.y, tracer.angle.radians(), tracer.flown, std::to_underlying(tracer.weapon)};
}

fb::Car car_of(const SeenCar& car) {
  return {car.key,        car.position.x,
          car.position.y, car.heading.radians(),
          car.own,        static_cast<fb::CarState>(car.state)};
}

fb::Grenade grenade_of(const SeenGrenade& grenade) {
  return {grenade.key, grenade.position.x, grenade.position.y, std::to_underlying(grenade.weapon),
          grenade.burning};
}

bool is_around_eye(const Circle& cloud, const FrameState& state) {
  return cloud.contains(Circle{state.eye, state.rules.player.body_radius});
}

/// How far a player sees from inside smoke.
std::vector<Vec2> outline_in_smoke(const FrameState& state) {
  constexpr int sides = 32;
  std::vector<Vec2> outline;
  for (int i = 0; i < sides; ++i) {
    const Ray ray{state.eye, Angle::from_units(i * Angle::full_turn / sides).direction()};
    const float reach = state.rules.smoke.sight + state.rules.player.body_radius;
    outline.push_back(ray.at(state.terrain.range_to_barrier(ray, reach)));
  }
  return outline;
}

struct Visibility {
  std::vector<Vec2> outline;
  std::vector<Peek> peeks;
};

/// A cloud of smoke casts the shadow of the square inside it.
Visibility visibility_of(const FrameState& state) {
  constexpr std::size_t most_clouds = 16;
  std::vector<Box> room;
  const auto solid = state.terrain.blockers_for(state.eye, state.terrain.map().vicinity_of(state.eye), room);
  std::vector<Box> blockers(solid.begin(), solid.end());
  for (const Smoke& smoke : state.smokes.first(std::min(state.smokes.size(), most_clouds))) {
    const Circle cloud = smoke.at(state.moment, state.rules);
    if (is_around_eye(cloud, state)) return {outline_in_smoke(state)};
    const Box core = Box::around(cloud.centre, 0.68F * cloud.radius);
    if (!core.contains(state.eye)) blockers.push_back(core);
  }
  return {lit_outline(state.eye, blockers, Box::around(state.eye, state.view / 2)),
          peeks_from(state.eye, blockers, state.terrain, state.rules)};
}

fb::Prop prop_of(const ObstacleUpdate& update, const Map& map) {
  const ObstacleId id = map.obstacle_on(update.corner);
  const Vec2 centre = map[id].centre;
  return {std::to_underlying(id), centre.x, centre.y, std::to_underlying(update.kind),
          static_cast<float>(update.condition) / static_cast<float>(Condition::intact)};
}

std::vector<fb::Effect> effects(const FrameEvents& frame_events, Vec2 ear) {
  std::vector<fb::Effect> all;
  all.reserve(frame_events.attacks.size() + frame_events.effects.size());
  for (const Attack& attack : frame_events.attacks) {
    all.emplace_back(fb::EffectKind::Shot, attack.position.x, attack.position.y, attack.aim.radians(),
                     std::to_underlying(attack.weapon), attack.by, 0, attack.by == 0, false);
  }
  for (const SeenEffect& effect : frame_events.effects) {
    all.emplace_back(static_cast<fb::EffectKind>(effect.kind), effect.position.x, effect.position.y,
                     effect.direction.radians(),
                     effect.kind == EffectKind::blast ? std::to_underlying(effect.weapon)
                                                      : std::to_underlying(effect.obstacle),
                     0, static_cast<std::uint16_t>(effect.damage), effect.by_me, effect.on_me);
  }
  for (int bearing = 0; bearing < bearing_count; ++bearing) {
    if ((frame_events.heard & (1U << bearing)) != 0)
      all.emplace_back(fb::EffectKind::Heard, ear.x, ear.y, bearing_angle(bearing).radians(), 0, 0, 0, false,
                       false);
  }
  return all;
}

auto pack_notices(const FrameEvents& frame_events, flatbuffers::FlatBufferBuilder& builder) {
  return pack_each(builder, frame_events.notices, [&](const Notice& notice) {
    return fb::CreateNoticeDirect(builder, notice.attacker.c_str(), notice.victim.c_str(),
                                  static_cast<fb::Cause>(notice.cause), std::to_underlying(notice.weapon),
                                  notice.knock, notice.headshot, notice.by_me, notice.on_me);
  });
}

std::vector<Vec2> usable_beacons(const FrameState& state) {
  std::vector<Vec2> usable;
  const std::vector<Vec2>& beacons = state.terrain.map().landscape().beacons;
  for (std::size_t i = 0; state.spent_beacons && i < beacons.size(); ++i) {
    if (!is_among(i, *state.spent_beacons)) usable.push_back(beacons[i]);
  }
  return usable;
}

auto pack_zone(const FrameState& state, flatbuffers::FlatBufferBuilder& builder) {
  const ZoneSchedule& schedule = state.zone;
  const Circle now = schedule.at(state.moment);
  const bool shrinking = state.moment >= moment_of(schedule.starts);
  const float ticks_left = moment_of(shrinking ? schedule.ends : schedule.starts) - state.moment;
  const fb::Disc current(now.centre.x, now.centre.y, now.radius);
  const fb::Disc next(schedule.to.centre.x, schedule.to.centre.y, schedule.to.radius);
  return fb::CreateZone(builder, &current, &next, shrinking, std::max(0.0F, state.rules.per_tick(ticks_left)),
                        !now.contains(state.eye),
                        std::max(0.0F, distance(state.eye, schedule.to.centre) - schedule.to.radius),
                        Angle::of(schedule.to.centre - state.eye).radians());
}

}  // namespace

void FrameState::add_bullet(const SeenBullet& bullet) {
  if (index(bullet.weapon) >= rules.weapons.size()) return;
  const Ray path{bullet.position, bullet.direction.direction()};
  const float flown = (moment - moment_of(bullet.at)) * speed_of_shot(bullet.weapon, rules);
  if (flown < longest_flight && !terrain.cast(path, flown))
    tracers.push_back({path, flown, bullet.direction, bullet.weapon});
}

void FrameState::open_cover_over(Vec2 place) {
  if (const Building* building = terrain.map().building_over(place))
    open_roofs.push_back(static_cast<BuildingId>(building - terrain.map().buildings().data()));
  if (const ObstacleId tree = terrain.canopy_over({place, 0}); tree != ObstacleId::none)
    open_canopies.push_back(tree);
}

void finish_frame(const FrameState& state, const FrameEvents& frame_events, flatbuffers::Offset<fb::Hud> hud,
                  flatbuffers::FlatBufferBuilder& builder) {
  const Map& map = state.terrain.map();
  const auto numbers = [&](const auto& ids) {
    return builder.CreateVector(mapped(ids, [](auto id) { return static_cast<std::uint32_t>(id); }));
  };
  const auto figure = [&](const SeenPlayer& player) { return figure_of(player, map); };
  const auto prop = [&](const ObstacleUpdate& update) { return prop_of(update, map); };
  const auto cloud = [&](const Smoke& smoke) {
    const Circle now = smoke.at(state.moment, state.rules);
    return fb::Smoke(smoke.key, now.centre.x, now.centre.y, now.radius, is_around_eye(now, state));
  };
  const auto parachute = [&](const Airdrop& drop) {
    const float ticks_left = moment_of(drop.lands) - state.moment;
    const auto whole = static_cast<float>(std::max(1, state.rules.airdrop.fall_time));
    return fb::Airdrop(drop.place.x, drop.place.y, std::clamp(ticks_left / whole, 0.0F, 1.0F));
  };

  const auto siren = [&](const Alarm& alarm) {
    return fb::Disc(alarm.place.x, alarm.place.y, state.rules.per_tick(moment_of(alarm.ends) - state.moment));
  };
  const auto peek = [&](const Peek& one) {
    return fb::CreatePeek(builder, std::to_underlying(one.building),
                          pack_each(builder, one.outline, point_of));
  };
  const Visibility visibility = state.shadows ? visibility_of(state) : Visibility();
  const Vec2 overhead = state.flight.at(state.moment);
  const fb::Car plane(0, overhead.x, overhead.y, Angle::of(state.flight.to - state.flight.from).radians(),
                      false, {});

  const fb::Point eye = point_of(state.eye);
  const fb::Point view = point_of(state.view);
  builder.Finish(fb::CreateFrame(
      builder, &eye, &view, pack_each(builder, visibility.outline, point_of),
      pack_each(builder, state.figures, figure), pack_each(builder, state.piles, pile_of),
      pack_each(builder, state.tracers, tracer_of), pack_each(builder, frame_events.obstacles, prop),
      numbers(state.open_canopies), numbers(state.open_roofs), pack_each(builder, state.cars, car_of),
      pack_each(builder, state.grenades, grenade_of), pack_each(builder, state.smokes, cloud),
      pack_each(builder, state.airdrops, parachute),
      builder.CreateVectorOfStructs(effects(frame_events, state.eye)), pack_notices(frame_events, builder),
      pack_zone(state, builder), hud, pack_each(builder, visibility.peeks, peek),
      pack_each(builder, state.alarms, siren), pack_each(builder, usable_beacons(state), point_of),
      state.moment < moment_of(state.flight.arrives) ? &plane : nullptr));
}

}  // namespace parlor::royale
