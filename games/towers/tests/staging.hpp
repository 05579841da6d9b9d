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
      : World(default_rules().scenario(mode, "classic"), secret) {
    seat_player(*this, ada, "Ada");
  }

  /// No wave comes, and coins are no object.
  static Field quiet(Mode mode) {
    Field field(mode);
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
    enemies.push_back({EnemyId{++enemies_made}, static_cast<EnemyKindId>(kind), travelled, health, health});
    return enemies.back().id;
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

inline void play_out(Match& match) {
  while (match.next_step()) match.step();
}

}  // namespace parlor::towers
