#pragma once
// Plays a line of a game's tests/pinned.txt, which is one of:
//   HASH bots SEED [KEY=VALUE]...   the match of `parlor simulate`, and its last `state_hash`
//   HASH/VIEWS crowd SEED           1,500 steps of a `Crowd`, its last `state_hash`, and a hash of every view

#include <flatbuffers/base.h>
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

/// Each version of FlatBuffers lays a message out in its own way. The views are pinned for Debian 12's.
inline constexpr bool views_are_pinned = FLATBUFFERS_VERSION_MAJOR == 2;

inline std::string hashes_of_crowd(const Game& game, std::uint64_t seed) {
  Crowd crowd(game, seed);
  crowd.play(1500);
  const std::uint64_t state = crowd.match->state_hash();
  crowd.views.add(state);
  return views_are_pinned ? fmt::format("{:016x}/{:016x}", state, crowd.views.value())
                          : fmt::format("{:016x}", state);
}

/// A line, less what this system cannot be held to.
inline std::string as_pinned_here(std::string line) {
  const std::size_t slash = line.find('/');
  if (!views_are_pinned && slash != std::string::npos) line.erase(slash, line.find(' ') - slash);
  return line;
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
  if (players == "crowd") return hashes_of_crowd(game, seed) + recipe;
  return fmt::format("{:016x}{}", hash_of_bots(game, seed, values), recipe);
}

}  // namespace parlor
