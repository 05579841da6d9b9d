// A power is used where it catches enough: a crowd, a boss, or anything that is about to reach the castle.
// The hero stands in the way of the walker that is closest to the castle, once that one has met the towers.

#include "towers/bots/tactics.hpp"

#include <vector>

namespace parlor::towers {

namespace {

/// What a power must catch. An enemy counts 1, and more if it is a boss or near the castle.
constexpr float worth_a_power = 5;
constexpr float near_the_castle = 12 * tile_px;
constexpr std::size_t leaders_weighed = 12;
/// The hero is not moved by less than this, since it does not fight while it marches.
constexpr float shortest_march = 100;

struct Sighting {
  const Enemy* enemy = nullptr;
  Vec2 at;
  float way_left = 0;
};

class Tactician {
 public:
  Tactician(const Scenario& scenario, const Scene& scene, PlayerId player)
      : scenario_(scenario), scene_(scene), player_(player) {
    for (const Enemy& enemy : scene.enemies)
      seen_.push_back({&enemy, position_of(scenario, enemy), way_left(scenario, enemy)});
    std::ranges::stable_sort(seen_, {}, &Sighting::way_left);
  }

  [[nodiscard]] std::optional<Order> use_device() const {
    for (const Device& device : scene_.devices) {
      if (device.wait == 0 &&
          worth(scenario_[power_of(scenario_, device)], centre_of(device.tile)) >= worth_a_power)
        return Order{Order::Kind::use, device.tile};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Order> cast_spell() const {
    for (std::size_t spell = 0; spell < scenario_.spells.size(); ++spell) {
      if (scene_[player_].spell_waits[spell] > 0) continue;
      const Power& power = scenario_[scenario_.spells[spell]];
      if (const auto at = power.attack.exists() ? best_target(power) : ambush_point(near_the_castle * 2))
        return Order{.kind = Order::Kind::cast, .choice = spell, .point = *at};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Order> lead_hero() const {
    const Unit* hero = hero_of(scene_, player_);
    if (hero == nullptr || hero->back_in > 0) return std::nullopt;
    const Player& player = scene_[player_];
    const Power& ability = scenario_[scenario_.heroes[player.hero.value_or(0)].ability];
    if (player.ability_wait == 0 && worth(ability, hero->position) >= worth_a_power - 1)
      return Order{Order::Kind::ability};
    const bool is_needed_there = hero->target != EnemyId{} && seen_.front().way_left > near_the_castle * 2;
    const auto at = ambush_point(longest_side * longest_side * tile_px);
    if (!at || is_needed_there || within(*at, hero->post, shortest_march)) return std::nullopt;
    return Order{.kind = Order::Kind::move_hero, .point = *at};
  }

 private:
  [[nodiscard]] float worth(const Power& power, Vec2 centre) const {
    const float reach = power.attack.exists() ? power.attack.splash : 2 * tile_px;
    float total = 0;
    for (const auto& [enemy, at, left] : seen_) {
      if (!within(at, centre, reach) || !can_hit(scenario_, scene_, power.attack, *enemy)) continue;
      total += scenario_[enemy->kind].is_boss || left < near_the_castle ? worth_a_power : 1;
    }
    return total;
  }

  [[nodiscard]] std::optional<Vec2> best_target(const Power& power) const {
    std::optional<Vec2> best;
    float most = worth_a_power - 0.5F;
    for (const Sighting& leader : std::span(seen_).first(std::min(seen_.size(), leaders_weighed))) {
      const float caught = worth(power, leader.at);
      if (caught <= most) continue;
      most = caught;
      best = leader.at;
    }
    return best;
  }

  [[nodiscard]] bool is_under_fire(Vec2 point) const {
    return std::ranges::any_of(scene_.towers, [&](const Tower& tower) {
      const TowerLevel& stats = stats_of(scenario_, tower);
      return stats.attack.exists() && within(centre_of(tower.tile), point, std::min(stats.range, 150.0F));
    });
  }

  /// Ahead of the leading walker, if that is within this of the castle: where towers reach, if they soon do.
  [[nodiscard]] std::optional<Vec2> ambush_point(float from_castle) const {
    const auto leader =
        std::ranges::find_if(seen_, [&](const Sighting& one) { return !scenario_[one.enemy->kind].flies; });
    if (leader == seen_.end() || leader->way_left > from_castle) return std::nullopt;
    const Route& route = route_of(scenario_, *leader->enemy);
    const float lead = std::min(speed_of(scenario_, *leader->enemy) * 14, leader->way_left / 2);
    for (int tiles = 0; tiles < 16 && static_cast<float>(tiles * tile_px) < leader->way_left; ++tiles) {
      const Vec2 point =
          route.point_at(leader->enemy->travelled + lead + static_cast<float>(tiles * tile_px), false);
      if (is_under_fire(point)) return point;
    }
    return route.point_at(leader->enemy->travelled + lead, false);
  }

  const Scenario& scenario_;
  const Scene& scene_;
  PlayerId player_;
  std::vector<Sighting> seen_;  ///< The closest to the castle first.
};

}  // namespace

std::optional<Order> choose_tactic(const Scenario& scenario, const Scene& scene, PlayerId player) {
  if (scenario.powers.empty() || scene.enemies.empty()) return std::nullopt;
  const Tactician tactician(scenario, scene, player);
  if (const auto order = tactician.use_device()) return order;
  if (const auto order = tactician.cast_spell()) return order;
  return tactician.lead_hero();
}

}  // namespace parlor::towers
