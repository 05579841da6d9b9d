#include "royale/client/frame.hpp"

#include <algorithm>

namespace parlor::royale {

namespace {

SeenPlayer own_figure(const Session& session, const Body& subject) {
  Appearance appearance =
      (session.latest().watching ? session.timeline().earlier() : session.latest()).self_looks;
  appearance.weapon = subject.inventory.weapon();
  appearance.task = subject.task;
  appearance.winding = subject.wound > 0;
  return {.position = subject.position, .aim = subject.aim, .appearance = appearance};
}

void add_tracers(const Session& session, FrameState& state) {
  for (const OwnShots::Shot& shot : session.own_shots().in_flight()) {
    state.tracers.push_back(
        {shot.path, shot.flown - shot.last_step * (1 - session.tick_fraction()), shot.angle, shot.weapon});
  }
  const Timeline& timeline = session.timeline();
  if (timeline.later().tick == timeline.earlier().tick && !session.in_control()) return;
  for (const SeenBullet& bullet : timeline.earlier().bullets) {
    if (!bullet.own || timeline.earlier().watching) state.add_bullet(bullet);
  }
}

/// A driver is drawn ahead of everybody else, and takes the car and its passengers along.
void add_cars(const Session& session, FrameState& state) {
  state.cars = session.timeline().blended(&Snapshot::cars);
  const std::optional<SeenCar> own = session.own_car();
  if (!own) return;
  const auto played = std::ranges::find(state.cars, own->key, &SeenCar::key);
  if (played == state.cars.end()) return state.cars.push_back(*own);
  for (SeenPlayer& figure : state.figures) {
    const bool aboard = figure.appearance.mate != 0 && figure.appearance.seat != CarSeat::none &&
                        within(figure.position, played->position, state.rules.car.radius);
    if (aboard)
      figure.position = own->position + seat_offset(figure.appearance.seat, own->heading, state.rules);
  }
  *played = *own;
}

}  // namespace

void write_frame(const Session& session, const FrameEvents& frame_events,
                 flatbuffers::FlatBufferBuilder& builder) {
  const Rules& rules = session.rules();
  const Body subject = session.subject();
  // While a correction is being smoothed the drawn player may brush a wall, and an eye inside one sees
  // nothing.
  const Vec2 predicted = session.prediction().body().position;
  const bool on_foot = session.in_control() && !subject.riding() && !subject.airborne();
  const bool in_wall = on_foot && session.terrain().barrier_between(predicted, subject.position);
  const Vec2 eye = in_wall ? predicted : subject.position;
  FrameState state{.rules = rules,
                   .terrain = session.terrain(),
                   .moment = session.timeline().moment(),
                   .eye = eye,
                   .view = rules.view.size * subject.inventory.view_scale(rules),
                   .shadows = !subject.airborne(),
                   .zone = session.timeline().earlier().zone,
                   .figures = session.timeline().players(),
                   .piles = session.latest().piles,
                   .grenades = session.timeline().blended(&Snapshot::grenades),
                   .smokes = session.timeline().earlier().smokes,
                   .airdrops = session.latest().airdrops,
                   .alarms = session.latest().alarms,
                   .spent_beacons = session.match_info().if_beacons_count(session.latest().spent_beacons),
                   .flight = session.match_info().flight};
  add_cars(session, state);
  if (subject.life != Life::dead && subject.air != Air::aboard)
    state.figures.push_back(own_figure(session, subject));
  if (!subject.airborne()) state.open_cover_over(eye);
  add_tracers(session, state);
  builder.Clear();
  finish_frame(state, frame_events, pack_hud(session, subject, builder), builder);
}

}  // namespace parlor::royale
