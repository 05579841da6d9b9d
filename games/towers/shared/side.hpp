// What every player of a versus match sees of every board.

#pragma once

#include <string>
#include <vector>

#include "towers/shared/stats.hpp"

namespace parlor::towers {

constexpr std::size_t most_sides = 8;

/// A tower or an enemy on a small board.
struct Dot {
  Vec2 at;
  std::size_t kind = 0;
};

struct Side {
  std::vector<std::string> names;
  int castle = 0;
  int income = 0;
  Result result = Result::open;
  int place = 0;
  std::vector<Dot> towers;
  std::vector<Dot> enemies;
};

inline int income_of(const Scene& scene) {
  int income = 0;
  for (const Player& player : scene.players) income = std::min(income + player.income, largest_amount);
  return income;
}

inline Side side_of(const Scenario& scenario, const Scene& scene) {
  constexpr std::size_t most_dots = 64;
  Side side{.castle = scene.castle, .income = income_of(scene), .result = scene.result, .place = scene.place};
  for (const Player& player : scene.players) {
    if (player.funded) side.names.push_back(player.name);
  }
  for (const Tower& tower : scene.towers) {
    if (side.towers.size() < most_dots) side.towers.push_back({centre_of(tower.tile), index(tower.kind)});
  }
  for (const Enemy& enemy : scene.enemies) {
    if (side.enemies.size() < most_dots && scene.result == Result::open)
      side.enemies.push_back({position_of(scenario, enemy), index(enemy.kind)});
  }
  return side;
}

}  // namespace parlor::towers
