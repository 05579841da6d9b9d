#pragma once
// Plays a line of a game's tests/pinned.txt, which is one of:
//   HASH bots SEED [KEY=VALUE]...   the match of `parlor simulate`, and its last `state_hash`
//   HASH crowd SEED                 1,500 steps of a `Crowd`, and a hash of the state and of every view

#include <fmt/format.h>

#include <sstream>

#include "engine/crowd.hpp"

namespace parlor {

inline std::uint64_t hash_of_bots(const Game& game, std::uint64_t seed, const OptionValues& values) {
  LocalServices services;
  const Options options = Options::parse(game.options(), values).value();
  const auto match = game.start({.options = options, .seed = seed}, services).value();
  for (services.deliver(); !match->outcome() && match->next_step(); services.deliver()) match->step();
  return match->state_hash();
}

inline std::uint64_t hash_of_crowd(const Game& game, std::uint64_t seed) {
  Crowd crowd(game, seed);
  crowd.play(1500);
  crowd.views.add(crowd.match->state_hash());
  return crowd.views.value();
}

/// The same line, with the hash that it gives today.
inline std::string play_pinned(const Game& game, const std::string& line) {
  const std::string recipe = line.substr(line.find(' '));
  std::istringstream words(recipe);
  std::string players;
  std::uint64_t seed = 0;
  words >> players >> seed;
  OptionValues values;
  for (std::string key; std::getline(words >> std::ws, key, '=');) words >> values[key];
  const auto hash = players == "bots" ? hash_of_bots(game, seed, values) : hash_of_crowd(game, seed);
  return fmt::format("{:016x}{}", hash, recipe);
}

}  // namespace parlor
