#include "royale/sim/recorder.hpp"

#include <utility>

#include "royale/sim/snapshot_builder.hpp"

namespace parlor::royale {

namespace {

PlayerIndex somebody(std::optional<Seat> seat) {
  return seat ? PlayerIndex(std::to_underlying(*seat)) : std::nullopt;
}

}  // namespace

WorldRecorder::WorldRecorder(const World& world, Buffer match_info)
    : world_(world), setting_{std::move(match_info)} {
  for (const Obstacle& obstacle : world.map->obstacles()) {
    if (!obstacle.built_in) setting_.obstacles.push_back({obstacle.corner, obstacle.kind});
  }
}

std::optional<int> WorldRecorder::due() const {
  return world_.is_view_tick() ? std::optional(since_start(world_.tick)) : std::nullopt;
}

void WorldRecorder::write_keyframe(Buffer& out) {
  look();
  encode_keyframe(setting_, now_, out);
}

void WorldRecorder::write_change(Buffer& out, std::vector<Mark>& marks) {
  look();
  for (const Seat seat : world_.seats)
    now_.players[index(seat)].attacked = just_attacked(world_, world_[seat]);
  for (const Effect& effect : world_.effects)
    now_.effects.push_back({recorded_effect(effect), somebody(effect.by), somebody(effect.on)});
  for (; downings_told_ < world_.downings.size(); ++downings_told_) {
    const auto& [victim, blow, knock, tick, place, downed_by] = world_.downings[downings_told_];
    now_.downings.push_back(
        {somebody(blow.attacker), somebody(victim), blow.cause, blow.weapon, knock, blow.headshot});
    if (!knock)
      marks.push_back(
          {since_start(world_.tick), world_[victim].name, blow.attacker ? world_[*blow.attacker].name : ""});
  }
  encode_change(now_, before_, out);
}

void WorldRecorder::look() {
  std::swap(now_, before_);
  now_.zone = world_.zone.schedule;
  now_.players.resize(world_.players.size());
  for (const Seat seat : world_.seats) {
    const Player& player = world_[seat];
    RecordedPlayer& seen = now_.players[index(seat)];
    if (seen.name != player.name) seen.name = player.name;
    seen.position = as_seen(player.body.position);
    seen.aim = player.body.aim.rounded_to(seen_aim_bits);
    seen.attacked = false;
    seen.appearance = appearance_of(world_, player);
    seen.life = player.body.life;
    seen.health_percent = health_percent(player.body, world_.rules);
    seen.kills = player.kills;
    seen.scope_percent =
        static_cast<std::uint8_t>(round_to_int(100 * player.body.inventory.scope_scale(world_.rules)));
  }
  if (!same_keys(now_.piles, world_.piles)) now_.piles = world_.piles;
  look_at_bullets();
  now_.cars.clear();
  for (const Car& car : world_.cars) now_.cars.push_back(seen_car(car));
  now_.grenades.clear();
  for (const Grenade& grenade : world_.grenades) now_.grenades.push_back(seen_grenade(grenade));
  now_.smokes = world_.smokes;
  now_.airdrops = world_.airdrops;
  now_.alarms = world_.alarms;
  now_.spent_beacons = world_.spent_beacons;
  now_.scores = world_.scores;
  now_.obstacles.assign(world_.terrain.conditions().begin(), world_.terrain.conditions().end());
  now_.effects.clear();
  now_.downings.clear();
}

/// A bullet stays as it was first seen, so that a keyframe agrees with the records before it.
void WorldRecorder::look_at_bullets() {
  now_.bullets.clear();
  auto known = before_.bullets.begin();
  for (const Bullet& bullet : world_.bullets) {
    while (known != before_.bullets.end() && known->key < bullet.key) ++known;
    now_.bullets.push_back(
        known != before_.bullets.end()
            ? *known
            : SeenBullet{bullet.key, as_seen(bullet.path.origin), world_.tick, bullet.angle, bullet.weapon});
  }
}

}  // namespace parlor::royale
