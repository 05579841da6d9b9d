#include "royale/sim/snapshot_builder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/select.hpp"
#include "royale/sim/goals.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

Bearings bearing_of(Vec2 offset) {
  constexpr float tan_of_a_sixteenth = 0.41421356F;
  const auto lean = [](float along, float across) {
    const float level = tan_of_a_sixteenth * std::abs(across);
    return 1 + static_cast<int>(along > level) - static_cast<int>(along < -level);
  };
  constexpr std::array<std::array<int, 3>, 3> compass{{{5, 6, 7}, {4, 0, 0}, {3, 2, 1}}};
  return static_cast<Bearings>(1U << compass[lean(offset.y, offset.x)][lean(offset.x, offset.y)]);
}

class SnapshotBuilder {
 public:
  SnapshotBuilder(const World& world, Seat subject, Vision& vision, Snapshot& out)
      : world_(world),
        rules_(world.rules),
        subject_(subject),
        self_(world[subject]),
        vision_(vision),
        out_(out) {
    vision_.look(world, self_);
    seen_ = vision_.sees_among(world.where.actors);
  }

  void self() {
    out_.self = self_.body;
    out_.self_looks = world_.where.figures[index(subject_)].seen.appearance;
    out_.self_looks.mate = place_in_team(subject_);
    out_.self_attacked = world_.where.figures[index(subject_)].seen.attacked;
    out_.kills = self_.kills;
  }

  void actors() {
    const SpatialIndex::Starts& starts = world_.where.starts;
    std::span<const std::uint32_t> seen = seen_;
    // Calls `add` for the next kind, with indices into the world's list of those.
    const auto each_from = [&](std::uint32_t start, std::uint32_t end, auto add) {
      for (; !seen.empty() && seen.front() < end; seen = seen.subspan(1)) add(seen.front() - start);
    };
    out_.players.clear();
    each_from(0, starts.bullets, [this](std::uint32_t id) { add_player(id); });
    add_gliders();
    out_.bullets.clear();
    each_from(starts.bullets, starts.effects, [this](std::uint32_t id) { add_bullet(world_.bullets[id]); });
    out_.effects.clear();
    each_from(starts.effects, starts.cars, [this](std::uint32_t id) { add_effect(world_.effects[id]); });
    out_.cars.clear();
    each_from(starts.cars, starts.grenades, [this](std::uint32_t id) { out_.cars.push_back(car(id)); });
    add_own_car();
    out_.grenades.clear();
    each_from(starts.grenades, world_.where.actors.size(),
              [this](std::uint32_t id) { out_.grenades.push_back(seen_grenade(world_.grenades[id])); });
  }

  void smokes() {
    out_.smokes.clear();
    for (const Smoke& smoke : world_.smokes) {
      if (vision_.sees_smoke({smoke.position, rules_.smoke.radius})) out_.smokes.push_back(smoke);
    }
  }

  void noises() {
    out_.heard = 0;
    const Circle earshot{self_.body.position, rules_.view.earshot};
    if (earshot.radius <= 0 || self_.body.airborne()) return;
    const auto is_heard = [&](const Noise& noise) { return earshot.contains(noise.position); };
    for_each_that(world_.noises, is_heard, [&](const Noise& noise) {
      // A count has no branches, and takes several at a time.
      const bool is_seen = noise.shooter
                               ? noise.shooter == subject_ ||
                                     std::ranges::count(seen_, static_cast<std::uint32_t>(*noise.shooter)) > 0
                               : vision_.sees({noise.position, 0});
      out_.heard |= is_seen ? Bearings{} : bearing_of(noise.position - earshot.centre);
    });
  }

  void team() {
    const Team& team = world_[self_.team];
    out_.spotted = team.spotted;
    out_.spotted.insert(out_.spotted.end(), team.revealed.begin(), team.revealed.end());
    const std::span<const Seat> squad = world_.squad_of(self_);
    out_.team.resize(squad.size());
    for (std::size_t i = 0; i < squad.size(); ++i) {
      const Player& member = world_[squad[i]];
      Mate& mate = out_.team[i];
      if (mate.name != member.name) mate.name = member.name;
      // The subject's own place is in `self`, more exactly.
      mate.position = squad[i] == subject_ ? Vec2{} : as_seen(member.body.position);
      mate.health_percent = health_percent(member.body, rules_);
      mate.life = member.body.life;
      mate.revival_percent = mate.life == Life::knocked ? revival_percent(world_, squad[i]) : 0;
      mate.ping = world_.tick < member.ping_until ? std::optional(member.ping) : std::nullopt;
    }
  }

  void descent() {
    out_.descent = {};
    if (!self_.body.airborne()) return;
    const Glide& glide = self_.glide;
    out_.descent = {as_seen(glide.landing), glide.chosen, glide.follows, place_in_team(self_.leader),
                    glide.descends};
  }

 private:
  void add_player(std::uint32_t id) {
    if (id == index(subject_)) return;
    const Figure& other = world_.where.figures[id];
    out_.players.push_back(other.seen);
    if (other.team == self_.team) out_.players.back().appearance.mate = place_in_team(static_cast<Seat>(id));
  }

  /// Nothing hides them, except from somebody under a roof.
  void add_gliders() {
    if (world_.where.gliders.empty()) return;
    if (!self_.body.airborne() && world_.map->building_over(self_.body.position) != nullptr) return;
    for (const std::uint32_t id : world_.where.gliders) {
      if (vision_.box().contains(world_.where.figures[id].seen.position)) add_player(id);
    }
    std::ranges::sort(out_.players, {}, &SeenPlayer::key);
  }

  void add_bullet(const Bullet& bullet) {
    // Constructed in place: a copy would stall on the stores of its fields.
    out_.bullets.emplace_back(bullet.key, as_seen(bullet.path.origin), world_.tick, bullet.angle,
                              bullet.weapon, bullet.shooter == subject_);
  }

  void add_effect(const Effect& effect) {
    const bool by_me = effect.by == subject_;
    out_.effects.emplace_back(effect.kind, as_seen(effect.position),
                              effect.direction.rounded_to(seen_aim_bits), effect.obstacle, by_me,
                              effect.on == subject_, by_me ? round_to_int(effect.damage) : 0, effect.weapon);
  }

  void add_own_car() {
    if (!self_.body.riding() || std::ranges::any_of(out_.cars, &SeenCar::own)) return;
    const SeenCar own = car(static_cast<Key>(self_.car));
    out_.cars.insert(std::ranges::upper_bound(out_.cars, own.key, {}, &SeenCar::key), own);
  }

  [[nodiscard]] SeenCar car(Key key) const {
    SeenCar seen = seen_car(world_.cars[key], key);
    seen.own = self_.body.riding() && index(self_.car) == key;
    return seen;
  }

  [[nodiscard]] std::uint8_t place_in_team(Seat seat) const {
    if (world_[seat].squad != self_.squad) return ally;
    return static_cast<std::uint8_t>(index(seat) - index(self_.squad) + 1);
  }

  const World& world_;
  const Rules& rules_;
  Seat subject_;
  const Player& self_;
  Vision& vision_;
  Snapshot& out_;
  std::span<const std::uint32_t> seen_;  ///< Indices into `SpatialIndex::actors`.
};

bool sees_obstacle(const Terrain& truth, ObstacleId id, Vision& vision) {
  const Obstacle& obstacle = truth.map()[id];
  // A trunk is under its own canopy, and so is hidden by the usual rule; a felled tree is missed from afar.
  const float outline = obstacle.radius * (obstacle.square ? std::numbers::sqrt2_v<float> : 1);
  return vision.sees({obstacle.centre, truth.stands(id) ? outline : std::max(outline, obstacle.canopy)});
}

/// A closed door is in its own shadow, so what is looked for is the ground on either side of it.
bool sees_door(const Obstacle& door, Vision& vision) {
  constexpr float clearance = 4;
  const Box sill = door.box.grown(clearance);
  const bool lies_across = sill.max.x - sill.min.x > sill.max.y - sill.min.y;
  for (const float along : {0.5F, 0.1F, 0.9F}) {
    for (const float side : {0.0F, 1.0F}) {
      const Vec2 point{lerp(sill.min, sill.max, lies_across ? along : side).x,
                       lerp(sill.min, sill.max, lies_across ? side : along).y};
      if (vision.sees({point, 0})) return true;
    }
  }
  return false;
}

/// Brings the memory of each of the obstacles that has changed, and that `sees` accepts, up to date.
void notice_changes(std::span<const ObstacleId> obstacles, const Terrain& truth, Terrain& memory,
                    Snapshot& out, auto sees) {
  const auto differs = [&](ObstacleId id) { return truth.condition(id) != memory.condition(id); };
  for_each_that(obstacles, differs, [&](ObstacleId id) {
    if (!sees(id)) return;
    memory.set(id, truth.condition(id));
    out.damage.push_back(id);
  });
}

}  // namespace

void build_snapshot(const World& world, Seat seat, Terrain& memory, Vision& vision, Snapshot& out) {
  snapshot_actors(world, seat, memory, vision, out);
  snapshot_scenery(world, memory, vision, out);
}

void snapshot_scenery(const World& world, Terrain& memory, Vision& vision, Snapshot& out) {
  out.piles.clear();
  for (const std::uint32_t id : vision.sees_among(world.where.piles)) out.piles.push_back(world.piles[id]);

  notice_changes(vision.vicinity().obstacles, world.terrain, memory, out,
                 [&](ObstacleId id) { return sees_obstacle(world.terrain, id, vision); });
}

void snapshot_actors(const World& world, Seat seat, Terrain& memory, Vision& vision, Snapshot& out) {
  const Seat subject = world[seat].watching;
  out.tick = world.tick;
  out.watching = subject != seat;
  out.alive = world.players_left;
  out.zone = world.zone.schedule;
  out.airdrops = world.airdrops;
  out.result = result_of(world, seat);
  out.alarms = world.alarms;
  out.spent_beacons = world.spent_beacons;
  out.scores = world.scores;
  out.side = world.goal == Goal::survive ? TeamId{} : world[seat].team;
  const bool will_return = has_respawns(world.goal) && !world[seat].alive();
  out.respawns = will_return ? world[seat].died_at + world.rules.goals[world.goal].respawn_time : Tick{};

  SnapshotBuilder builder(world, subject, vision, out);
  builder.self();
  if (out.watching) out.self.spread_seed = 0;
  builder.actors();
  builder.smokes();
  builder.noises();
  builder.team();
  builder.descent();

  out.damage.clear();
  notice_changes(vision.vicinity().doors, world.terrain, memory, out,
                 [&](ObstacleId id) { return sees_door((*world.map)[id], vision); });
}

Notice notice_of(const World& world, const Downing& downing, Seat seat) {
  const DamageSource& blow = downing.blow;
  return {.attacker = blow.attacker ? world[*blow.attacker].name : std::string(),
          .victim = world[downing.victim].name,
          .cause = blow.cause,
          .weapon = blow.weapon,
          .knock = downing.knock,
          .headshot = blow.headshot,
          .by_me = blow.attacker == seat,
          .on_me = downing.victim == seat};
}

std::optional<Result> result_of(const World& world, Seat seat) {
  const Player& player = world[seat];
  const bool is_out = !player.alive() && !has_respawns(world.goal);
  if (!is_out && !world.over()) return std::nullopt;
  const int rank = rank_of(world, seat);
  return Result{.rank = rank,
                .teams = static_cast<int>(world.teams.size()),
                .kills = player.kills,
                // Told any sooner, this would show whether a shot into the dark had hit.
                .damage = rank > 0 ? round_to_int(player.damage_dealt) : 0,
                .seconds = since_start(is_out ? player.died_at : world.tick) / world.rules.tick_rate,
                .over = world.over(),
                .winner = winner_of(world),
                .deaths = player.deaths,
                .path = rank > 0 ? player.path : std::vector<TilePos>()};
}

}  // namespace parlor::royale
