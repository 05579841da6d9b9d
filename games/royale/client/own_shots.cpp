#include "royale/client/own_shots.hpp"

#include <algorithm>

#include "royale/shared/shot.hpp"

namespace parlor::royale {

namespace {

bool meets_enemy(const Ray& ray, float range, std::span<const SeenPlayer> players, const Rules& rules) {
  return std::ranges::any_of(players, [&](const SeenPlayer& player) {
    const auto met = shot_meets(ray, {player.position, rules.player.body_radius});
    return player.appearance.mate == 0 && met && *met <= range;
  });
}

}  // namespace

void OwnShots::fire(const Body& body, const MoveResult& move_result, const Rules& rules) {
  const WeaponId weapon = body.inventory.weapon();
  for (int pellet = 0; pellet < rules[weapon].pellets; ++pellet) {
    const Angle angle = pellet_direction(body.aim, move_result, pellet);
    shots_.push_back({.weapon = weapon, .angle = angle, .path = {body.position, angle.direction()}});
  }
}

void OwnShots::fly(const Terrain& terrain, std::span<const SeenPlayer> players, const Rules& rules,
                   std::vector<SeenEffect>& effects) {
  for (Shot& shot : shots_) {
    const float reach = reach_of(shot.weapon, rules);
    const Ray ahead{shot.path.at(shot.flown), shot.path.direction};
    shot.last_step = flight_step(shot.weapon, reach - shot.flown, rules);
    shot.flown += shot.last_step;

    const auto blocked = terrain.cast(ahead, shot.last_step);
    if (meets_enemy(ahead, blocked ? blocked->distance : shot.last_step, players, rules)) {
      ++hits_;
      shot.flown = reach;
    } else if (blocked) {
      SeenEffect effect{.position = ahead.at(blocked->distance), .direction = shot.angle, .by_me = true};
      if (blocked->obstacle != ObstacleId::none) {
        effect.kind = EffectKind::obstacle_hit;
        effect.obstacle = terrain.map()[blocked->obstacle].kind;
      }
      effects.push_back(effect);
      shot.flown = reach;
    }
  }
  std::erase_if(shots_, [&](const Shot& shot) { return shot.flown >= reach_of(shot.weapon, rules); });
}

}  // namespace parlor::royale
