#include "royale/client/sketch.hpp"

#include <algorithm>
#include <utility>

#include "core/sight.hpp"
#include "royale_generated.h"

namespace parlor::royale {

namespace {

/// No weapon reaches so far; a damaged replay could say that a bullet has.
constexpr float longest_flight = 20'000;

template <class Things, class Convert>
auto pack_structs(flatbuffers::FlatBufferBuilder& builder, const Things& things, Convert convert) {
  std::vector<decltype(convert(*things.begin()))> all;
  all.reserve(things.size());
  for (const auto& thing : things) all.push_back(convert(thing));
  return builder.CreateVectorOfStructs(all);
}

fb::Point point_of(Vec2 point) { return {point.x, point.y}; }

fb::Figure figure_of(const SeenPlayer& player) {
  const Looks& looks = player.looks;
  return {player.key,        player.position.x,
          player.position.y, player.aim.radians(),
          looks.outfit,      std::to_underlying(looks.weapon),
          looks.helmet,      looks.vest,
          looks.knocked,     static_cast<fb::Task>(looks.task),
          looks.emote,       static_cast<std::int8_t>(looks.mate - 1),
          player.key == 0};
}

fb::Pile pile_of(const Pile& pile) {
  return {pile.key, pile.position.x, pile.position.y, std::to_underlying(pile.item), pile.count};
}

fb::Tracer tracer_of(const Tracer& tracer) {
  const Vec2 tip = tracer.path.at(tracer.flown);
  return {tip.x, tip.y, tracer.angle.radians(), tracer.flown, std::to_underlying(tracer.weapon)};
}

std::vector<fb::Prop> props(const Map& map, const Happenings& happenings) {
  std::vector<fb::Prop> all;
  for (const ObstacleNews& news : happenings.obstacles) {
    const Vec2 centre = map.corner_of(news.corner);
    all.emplace_back(std::to_underlying(map.obstacle_on(news.corner)), centre.x, centre.y,
                     std::to_underlying(news.kind),
                     static_cast<float>(news.condition) / static_cast<float>(Condition::intact));
  }
  return all;
}

std::vector<fb::Effect> effects(const Happenings& happenings) {
  std::vector<fb::Effect> all;
  all.reserve(happenings.attacks.size() + happenings.effects.size());
  for (const Attack& attack : happenings.attacks) {
    all.emplace_back(fb::EffectKind::Shot, attack.position.x, attack.position.y, attack.aim.radians(),
                     std::to_underlying(attack.weapon), attack.by, 0, attack.by == 0, false);
  }
  for (const SeenEffect& effect : happenings.effects) {
    all.emplace_back(static_cast<fb::EffectKind>(effect.kind), effect.position.x, effect.position.y,
                     effect.direction.radians(), std::to_underlying(effect.obstacle), 0,
                     static_cast<std::uint16_t>(effect.damage), effect.by_me, effect.on_me);
  }
  return all;
}

auto pack_notices(const Happenings& happenings, flatbuffers::FlatBufferBuilder& builder) {
  std::vector<flatbuffers::Offset<fb::Notice>> all;
  all.reserve(happenings.notices.size());
  for (const Notice& notice : happenings.notices) {
    all.push_back(fb::CreateNoticeDirect(
        builder, notice.attacker.c_str(), notice.victim.c_str(), static_cast<fb::Cause>(notice.cause),
        std::to_underlying(notice.weapon), notice.knock, notice.headshot, notice.by_me, notice.on_me));
  }
  return builder.CreateVector(all);
}

auto pack_zone(const Sketch& sketch, flatbuffers::FlatBufferBuilder& builder) {
  const ZoneStage& stage = sketch.zone;
  const Circle now = stage.at(sketch.moment);
  const bool shrinking = sketch.moment >= static_cast<float>(since_start(stage.starts));
  const float ticks_left =
      static_cast<float>(since_start(shrinking ? stage.ends : stage.starts)) - sketch.moment;
  const fb::Disc current(now.centre.x, now.centre.y, now.radius);
  const fb::Disc next(stage.to.centre.x, stage.to.centre.y, stage.to.radius);
  return fb::CreateZone(builder, &current, &next, shrinking,
                        std::max(0.0F, sketch.rules.per_tick(ticks_left)), !now.contains(sketch.eye),
                        std::max(0.0F, distance(sketch.eye, stage.to.centre) - stage.to.radius),
                        Angle::of(stage.to.centre - sketch.eye).radians());
}

}  // namespace

void Sketch::add_bullet(const SeenBullet& bullet) {
  const Ray path{bullet.position, bullet.direction.direction()};
  const float flown =
      (moment - static_cast<float>(since_start(bullet.at))) * rules.per_tick(rules.bullet_speed);
  if (flown < longest_flight && !terrain.cast(path, flown))
    tracers.push_back({path, flown, bullet.direction, bullet.weapon});
}

void Sketch::open_canopy_over(Vec2 place) {
  if (const ObstacleId tree = terrain.canopy_over({place, 0}); tree != ObstacleId::none)
    open_canopies.push_back(tree);
}

void write_scenery(const Briefing& briefing, const Map& map, flatbuffers::FlatBufferBuilder& builder) {
  builder.Clear();
  const auto walls = pack_structs(builder, map.wall_boxes(), [](const Box& wall) {
    return fb::Rect(wall.min.x, wall.min.y, wall.max.x, wall.max.y);
  });
  builder.Finish(fb::CreateScenery(builder, map.size(), walls, pack_briefing(builder, briefing)));
}

void finish_frame(const Sketch& sketch, const Happenings& happenings, flatbuffers::Offset<fb::Hud> hud,
                  flatbuffers::FlatBufferBuilder& builder) {
  const Map& map = sketch.terrain.map();
  std::vector<Vec2> lit;
  if (sketch.shadows)
    lit =
        lit_outline(sketch.eye, map.vicinity_of(sketch.eye).walls, Box::around(sketch.eye, sketch.view / 2));
  std::vector<std::uint32_t> canopies;
  canopies.reserve(sketch.open_canopies.size());
  for (const ObstacleId tree : sketch.open_canopies) canopies.push_back(std::to_underlying(tree));

  const fb::Point eye = point_of(sketch.eye);
  const fb::Point view = point_of(sketch.view);
  builder.Finish(fb::CreateFrame(
      builder, &eye, &view, pack_structs(builder, lit, point_of),
      pack_structs(builder, sketch.figures, figure_of), pack_structs(builder, sketch.piles, pile_of),
      pack_structs(builder, sketch.tracers, tracer_of), builder.CreateVectorOfStructs(props(map, happenings)),
      builder.CreateVector(canopies), builder.CreateVectorOfStructs(effects(happenings)),
      pack_notices(happenings, builder), pack_zone(sketch, builder), hud));
}

}  // namespace parlor::royale
