#include "royale/client/frame.hpp"

namespace parlor::royale {

namespace {

SeenPlayer own_figure(const Session& session, const Body& subject) {
  Looks looks = (session.latest().watching ? session.timeline().earlier() : session.latest()).self_looks;
  looks.weapon = subject.kit.weapon();
  looks.task = subject.task;
  return {.position = subject.position, .aim = subject.aim, .looks = looks};
}

void add_tracers(const Session& session, Sketch& sketch) {
  for (const OwnShots::Shot& shot : session.own_shots().in_flight()) {
    sketch.tracers.push_back(
        {shot.path, shot.flown - shot.last_step * (1 - session.tick_fraction()), shot.angle, shot.weapon});
  }
  const Timeline& timeline = session.timeline();
  if (timeline.later().tick == timeline.earlier().tick && !session.in_control()) return;
  for (const SeenBullet& bullet : timeline.earlier().bullets) {
    if (!bullet.own || timeline.earlier().watching) sketch.add_bullet(bullet);
  }
}

}  // namespace

void write_frame(const Session& session, const Happenings& happenings,
                 flatbuffers::FlatBufferBuilder& builder) {
  const Rules& rules = session.rules();
  const Map& map = session.terrain().map();
  const Body subject = session.subject();
  // While a correction is being smoothed the drawn player may brush a wall, and an eye inside one sees
  // nothing.
  const Vec2 eye =
      map.is_wall(map.tile_of(subject.position)) ? session.prediction().body().position : subject.position;
  Sketch sketch{.rules = rules,
                .terrain = session.terrain(),
                .moment = session.timeline().moment(),
                .eye = eye,
                .view = rules.view.size * rules[subject.kit.weapon()].view_scale,
                .zone = session.timeline().earlier().zone,
                .figures = session.timeline().players(),
                .piles = session.latest().piles};
  sketch.figures.push_back(own_figure(session, subject));
  sketch.open_canopy_over(eye);
  add_tracers(session, sketch);
  builder.Clear();
  finish_frame(sketch, happenings, pack_hud(session, subject, builder), builder);
}

}  // namespace parlor::royale
