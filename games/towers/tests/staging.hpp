#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "engine/local_services.hpp"
#include "towers/game.hpp"
#include "towers/io/rules_file.hpp"
#include "towers/match.hpp"

namespace parlor::towers {

constexpr PlayerId ada{0};
constexpr PlayerId bob{1};
/// Above the first stretch of Classic's road, whose middle is 80 px from it after 120 px.
constexpr TilePos lookout{1, 2};

inline std::string file_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

template <class Kind>
std::size_t place_of(const std::vector<Kind>& kinds, std::string_view id) {
  return std::ranges::find(kinds, id, &Kind::id) - kinds.begin();
}

/// A world on Classic's map with one player. Its road starts along row 3, for 200 px.
struct Field : World {
  explicit Field(Mode mode, std::uint64_t secret = 1)
      : Field(default_rules().scenario(mode, "classic"), secret) {}
  explicit Field(Scenario played, std::uint64_t secret = 1) : World(std::move(played), secret) {
    seat_player(*this, ada, "Ada");
  }

  /// No wave comes, no hero stands in the way, and coins are no object.
  static Field quiet(Mode mode = Mode::campaign) {
    Field field(mode);
    field.units.clear();
    field.countdown = 1'000'000;
    field.coins() = 10'000;
    return field;
  }

  int& coins(PlayerId player = ada) { return (*this)[player].coins; }

  Verdict build(std::string_view tower, TilePos tile, PlayerId player = ada) {
    return apply_order(*this, player, {Order::Kind::build, tile, place_of(scenario.towers, tower)});
  }

  EnemyId put(std::string_view enemy, float travelled) {
    const std::size_t kind = place_of(scenario.enemies, enemy);
    const int health = scenario.enemies.at(kind).health;
    enemies.push_back({.id = EnemyId{++enemies_made},
                       .kind = static_cast<EnemyKindId>(kind),
                       .travelled = travelled,
                       .health = health,
                       .full_health = health,
                       .shield = scenario.enemies[kind].shield});
    return enemies.back().id;
  }

  /// One that outlasts any test.
  EnemyId put_sturdy(std::string_view enemy, float travelled) {
    put(enemy, travelled);
    enemies.back().health = enemies.back().full_health = 100'000;
    return enemies.back().id;
  }

  [[nodiscard]] int damage_to(EnemyId id) const {
    const Enemy& enemy = *find_by_id(enemies, id);
    return enemy.full_health - enemy.health;
  }

  /// Builds a tower and takes it to that branch. Returns the branch's numbers.
  TowerLevel build_branch(std::string_view tower, std::string_view branch, TilePos tile) {
    const TowerKind& kind = scenario.towers.at(place_of(scenario.towers, tower));
    const std::size_t choice = kind.levels.back().branch == branch ? 1 : 0;
    EXPECT_EQ(build(tower, tile), Verdict::allowed);
    for (const std::size_t pick : {std::size_t{0}, std::size_t{0}, choice})
      EXPECT_EQ(apply_order(*this, ada, {Order::Kind::upgrade, tile, pick}), Verdict::allowed);
    EXPECT_EQ(stats_of(scenario, towers.back()).branch, branch);
    return stats_of(scenario, towers.back());
  }

  /// Runs until the first shot has landed.
  void run_to_hit() {
    while (ticks_of(Event::Kind::hit, 1).empty()) ASSERT_LT(tick, 500);
  }

  void hold_enemies_still() {
    for (EnemyKind& kind : scenario.enemies) kind.speed = 0;
  }

  void run(int steps) {
    for (; steps > 0; --steps) step(*this);
  }

  /// The ticks at which something of that kind happens in the next steps.
  std::vector<int> ticks_of(Event::Kind kind, int steps) {
    std::vector<int> ticks;
    for (; steps > 0; --steps) {
      events.clear();
      step(*this);
      ticks.insert(ticks.end(), std::ranges::count(events, kind, &Event::kind), tick);
    }
    return ticks;
  }
};

/// A match, as the host starts it.
inline std::unique_ptr<Match> start(Services& services, const OptionValues& options, std::uint64_t seed = 1,
                                    std::optional<Buffer> document = {}) {
  static const auto game = make_game();
  MatchSetup setup{.options = Options::parse(game->options(), options).value(), .seed = seed};
  if (document) setup.document = std::make_shared<Buffer>(std::move(*document));
  return game->start(setup, services).value();
}

inline const World& world_of(const Match& match) { return dynamic_cast<const TowersMatch&>(match).world(); }

inline Buffer state_of(const World& world) { return state_of(world.scenario, world); }

inline void play_out(Match& match) {
  while (match.next_step()) match.step();
}

}  // namespace parlor::towers
