// A scoreboard as its difference from the one before. Replays store this, and views use it too.

#pragma once

#include "core/bit_stream.hpp"
#include "royale/shared/goal.hpp"

namespace parlor::royale {

/// Reading, `now` starts as a copy of `before`.
template <class Stream>
void code_scoreboard(Stream& stream, FieldFor<Stream, Scoreboard>& now, const Scoreboard& before) {
  constexpr std::size_t most_teams = 128;
  constexpr std::size_t furthest_px = 1 << 16;
  std::size_t count = now.teams.size();
  stream.below(count, most_teams);
  if constexpr (is_reader<Stream>) now.teams.resize(count);
  const Score nobody;
  for (std::size_t i = 0; i < count; ++i) {
    const Score& old = i < before.teams.size() ? before.teams[i] : nobody;
    stream.near(now.teams[i].points, old.points);
    if (stream.changed(now.teams[i].name, old.name)) stream.text(now.teams[i].name);
  }
  stream.near(now.target, before.target);
  stream.near(now.ends, before.ends);
  stream.near(now.hill_moves, before.hill_moves);
  stream.below(now.holder, most_teams);
  stream.flag(now.contested);
  if (!stream.changed(now.hill, before.hill)) return;
  for (auto* value : {&now.hill.centre.x, &now.hill.centre.y, &now.hill.radius}) {
    auto px = static_cast<int>(*value);
    stream.below(px, furthest_px);
    if constexpr (is_reader<Stream>) *value = static_cast<float>(px);
  }
}

}  // namespace parlor::royale
