#include "royale/sim/kill_cam.hpp"

#include <algorithm>
#include <utility>

#include "royale/shared/shot.hpp"
#include "royale/sim/recorder.hpp"

namespace parlor::royale {

namespace {

constexpr float clip_seconds = 5;

RecordedPlayer recorded_player(const World& world, Seat seat, const SeenPlayer& seen, Tick then) {
  const Player& player = world[seat];
  return {.name = player.name,
          .position = seen.position,
          .aim = seen.aim,
          .attacked = seen.attacked,
          .appearance = seen.appearance,
          .life = !player.alive() && then >= player.died_at ? Life::dead : Life::standing};
}

}  // namespace

KillCamRecorder::KillCamRecorder(const Rules& rules)
    : moments_(rules.ticks(clip_seconds) / rules.send_interval) {}

void KillCamRecorder::record(const World& world) {
  Moment& moment = moments_[recorded_++ % moments_.size()];
  moment.tick = world.tick;
  moment.figures = world.where.figures;
  moment.effects = world.effects;
  moment.shots.clear();
  const Key known = std::exchange(last_key_, world.last_key);
  const auto fresh = std::ranges::upper_bound(world.bullets, known, {}, &Bullet::key);
  for (const Bullet& bullet : std::span(fresh, world.bullets.end())) {
    moment.shots.push_back(
        {bullet.shooter, {bullet.key, as_seen(bullet.path.origin), world.tick, bullet.angle, bullet.weapon}});
  }
  moment.grenades.clear();
  for (const Grenade& grenade : world.grenades) moment.grenades.push_back(seen_grenade(grenade));
  moment.cars.clear();
  for (const Car& car : world.cars) moment.cars.push_back(seen_car(car));
}

KillCam KillCamRecorder::clip(const World& world, Seat killer, Seat victim) const {
  const auto part_of = [&](std::optional<Seat> seat) {
    return seat == killer ? PlayerIndex(0) : seat == victim ? PlayerIndex(1) : std::nullopt;
  };
  const std::size_t first = recorded_ - std::min(recorded_, moments_.size());
  KillCam clip{.starts = moments_[first % moments_.size()].tick};
  std::vector<SeenBullet> bullets;
  for (std::size_t i = first; i < recorded_; ++i) {
    const Moment& moment = moments_[i % moments_.size()];
    std::erase_if(bullets, [&](const SeenBullet& bullet) {
      return static_cast<float>(moment.tick - bullet.at) * speed_of_shot(bullet.weapon, world.rules) >=
             reach_of(bullet.weapon, world.rules);
    });
    for (const Shot& shot : moment.shots) {
      if (part_of(shot.shooter)) bullets.push_back(shot.bullet);
    }
    Overview& overview = clip.moments.emplace_back(
        Overview{.bullets = bullets, .cars = moment.cars, .grenades = moment.grenades});
    for (const Seat seat : {killer, victim})
      overview.players.push_back(recorded_player(world, seat, moment.figures[index(seat)].seen, moment.tick));
    for (const Effect& effect : moment.effects) {
      if (part_of(effect.on) || (!effect.on && part_of(effect.by)) || effect.kind == EffectKind::blast)
        overview.effects.push_back({recorded_effect(effect), part_of(effect.by), part_of(effect.on)});
    }
  }
  return clip;
}

}  // namespace parlor::royale
