// What the interact key would do. The host acts on these, and the client shows them as a prompt.

#pragma once

#include <optional>
#include <utility>

#include "royale/shared/snapshot.hpp"

namespace parlor::royale {

inline bool in_reach(Vec2 from, Vec2 to, float reach, const Terrain& terrain) {
  return within(from, to, reach) && !terrain.barrier_between(from, to);
}

/// The nearest pile in reach that there is room for, or else the nearest of any; null if none is in reach.
/// With `only`, piles of other items do not count.
template <class Piles>
auto* pile_in_reach(const Body& body, Piles& piles, const Terrain& terrain, const Rules& rules,
                    std::optional<ItemId> only = {}) {
  decltype(&*piles.begin()) best = nullptr;
  const auto order = [&](const auto& pile) {
    return std::pair{!body.inventory.has_room_for(pile.item, rules),
                     length_squared(pile.position - body.position)};
  };
  for (auto& pile : piles) {
    if (!in_reach(body.position, pile.position, rules.player.pickup_reach, terrain)) continue;
    if (only && pile.item != *only) continue;
    if (best == nullptr || order(pile) < order(*best)) best = &pile;
  }
  return best;
}

/// The nearest door in reach, be it open or closed.
inline ObstacleId door_in_reach(Vec2 position, const Map& map, const Rules& rules) {
  ObstacleId best = ObstacleId::none;
  float reach = rules.player.pickup_reach;
  for (const TilePos tile : map.tiles_of(Box::around(position, reach))) {
    const ObstacleId id = map.obstacle_on(tile);
    if (id == ObstacleId::none || !map[id].door) continue;
    const Vec2 handle = map[id].box.nearest_to(position);
    if (!within(position, handle, reach)) continue;
    best = id;
    reach = distance(position, handle);
  }
  return best;
}

/// A door does not close on somebody.
inline bool is_in_doorway(Vec2 position, const Obstacle& door, const Rules& rules) {
  return door.box.grown(rules.player.body_radius / 2).contains(position);
}

/// The index of the unspent beacon that somebody stands at.
inline std::optional<std::size_t> beacon_in_reach(Vec2 position, Beacons spent, const Map& map,
                                                  const Rules& rules) {
  const std::vector<Vec2>& beacons = map.landscape().beacons;
  for (std::size_t i = 0; i < beacons.size(); ++i) {
    if (!is_among(i, spent) && within(position, beacons[i], rules.team.revive_reach)) return i;
  }
  return std::nullopt;
}

/// The visible player who drives the car, or null.
inline const SeenPlayer* driver_of(const SeenCar& car, const Snapshot& snapshot, const Rules& rules) {
  for (const SeenPlayer& player : snapshot.players) {
    if (player.appearance.seat == CarSeat::driver && within(player.position, car.position, rules.car.radius))
      return &player;
  }
  return nullptr;
}

/// Whether somebody is near enough to a car to climb in.
inline bool can_board(Vec2 position, Vec2 car, const Terrain& terrain, const Rules& rules) {
  return in_reach(position, car, rules.player.pickup_reach + 1.5F * rules.car.radius, terrain);
}

}  // namespace parlor::royale
