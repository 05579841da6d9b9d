#include "royale/client/frame.hpp"

#include <algorithm>
#include <utility>

#include "core/sight.hpp"
#include "royale/shared/shot.hpp"
#include "royale_generated.h"

namespace parlor::royale {

namespace {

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

std::vector<fb::Figure> figures(const Session& session, const Body& subject) {
  std::vector<fb::Figure> all;
  for (const SeenPlayer& player : session.timeline().players()) all.push_back(figure_of(player));
  Looks looks = (session.latest().watching ? session.timeline().earlier() : session.latest()).self_looks;
  looks.weapon = subject.kit.weapon();
  looks.task = subject.task;
  all.push_back(figure_of({.position = subject.position, .aim = subject.aim, .looks = looks}));
  return all;
}

std::vector<fb::Pile> piles(const Session& session) {
  std::vector<fb::Pile> all;
  for (const Pile& pile : session.latest().piles) {
    all.emplace_back(pile.key, pile.position.x, pile.position.y, std::to_underlying(pile.item), pile.count);
  }
  return all;
}

std::vector<fb::Tracer> tracers(const Session& session) {
  const Rules& rules = session.rules();
  std::vector<fb::Tracer> all;
  const auto add = [&](const Ray& path, float flown, Angle angle, WeaponId weapon) {
    all.emplace_back(path.at(flown).x, path.at(flown).y, angle.radians(), flown, std::to_underlying(weapon));
  };
  for (const OwnShots::Shot& shot : session.own_shots().in_flight()) {
    add(shot.path, shot.flown - shot.last_step * (1 - session.tick_fraction()), shot.angle, shot.weapon);
  }
  const Timeline& timeline = session.timeline();
  if (timeline.later().tick == timeline.earlier().tick && !session.in_control()) return all;
  for (const SeenBullet& bullet : timeline.earlier().bullets) {
    if (bullet.own && !timeline.earlier().watching) continue;
    const Ray path{bullet.position, bullet.direction.direction()};
    const float flown =
        (timeline.moment() - static_cast<float>(since_start(bullet.at))) * rules.per_tick(rules.bullet_speed);
    if (!session.terrain().cast(path, flown)) add(path, flown, bullet.direction, bullet.weapon);
  }
  return all;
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

auto pack_zone(const Session& session, Vec2 eye, flatbuffers::FlatBufferBuilder& builder) {
  const ZoneStage& stage = session.timeline().earlier().zone;
  const float moment = session.timeline().moment();
  const Circle now = stage.at(moment);
  const bool shrinking = moment >= static_cast<float>(since_start(stage.starts));
  const float ticks_left = static_cast<float>(since_start(shrinking ? stage.ends : stage.starts)) - moment;
  const fb::Disc current(now.centre.x, now.centre.y, now.radius);
  const fb::Disc next(stage.to.centre.x, stage.to.centre.y, stage.to.radius);
  return fb::CreateZone(builder, &current, &next, shrinking,
                        std::max(0.0F, session.rules().per_tick(ticks_left)), !now.contains(eye),
                        std::max(0.0F, distance(eye, stage.to.centre) - stage.to.radius),
                        Angle::of(stage.to.centre - eye).radians());
}

}  // namespace

void write_scenery(const Session& session, flatbuffers::FlatBufferBuilder& builder) {
  const Map& map = session.terrain().map();
  std::vector<fb::Rect> walls;
  for (const Box& wall : map.wall_boxes()) walls.emplace_back(wall.min.x, wall.min.y, wall.max.x, wall.max.y);
  builder.Clear();
  const auto briefing = pack_briefing(builder, session.briefing());
  builder.Finish(fb::CreateSceneryDirect(builder, map.size(), &walls, briefing));
}

void write_frame(const Session& session, const Happenings& happenings,
                 flatbuffers::FlatBufferBuilder& builder) {
  const Rules& rules = session.rules();
  const Terrain& terrain = session.terrain();
  const Body subject = session.subject();
  // While a correction is being smoothed the drawn player may brush a wall, and an eye inside one sees
  // nothing.
  const Vec2 eye = terrain.map().is_wall(terrain.map().tile_of(subject.position))
                       ? session.prediction().body().position
                       : subject.position;
  const Vec2 view = rules.view.size * rules[subject.kit.weapon()].view_scale;
  std::vector<fb::Point> lit;
  for (const Vec2 point :
       lit_outline(eye, terrain.map().vicinity_of(eye).walls, Box::around(eye, view / 2))) {
    lit.emplace_back(point.x, point.y);
  }
  const ObstacleId canopy = terrain.canopy_over({eye, 0});

  builder.Clear();
  const fb::Point eye_point(eye.x, eye.y);
  const fb::Point view_point(view.x, view.y);
  builder.Finish(fb::CreateFrame(
      builder, &eye_point, &view_point, builder.CreateVectorOfStructs(lit),
      builder.CreateVectorOfStructs(figures(session, subject)), builder.CreateVectorOfStructs(piles(session)),
      builder.CreateVectorOfStructs(tracers(session)),
      builder.CreateVectorOfStructs(props(terrain.map(), happenings)),
      canopy == ObstacleId::none ? -1 : std::to_underlying(canopy),
      builder.CreateVectorOfStructs(effects(happenings)), pack_notices(happenings, builder),
      pack_zone(session, eye, builder), pack_hud(session, subject, builder)));
}

}  // namespace parlor::royale
