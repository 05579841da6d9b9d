#pragma once

#include "store/replay_file.hpp"

namespace parlor {

/// Of the toy game, in segments of 40 ticks.
inline Buffer sample_replay(int segments, const std::optional<Outcome>& outcome = {}) {
  Buffer file = replay_opening({"toy", 1, 10, {{"pairs", "2"}}});
  const auto append = [&](const Buffer& more) { file.insert(file.end(), more.begin(), more.end()); };
  for (int i = 0; i < segments; ++i)
    append(replay_segment(
        {40 * i, 40 * (i + 1), {{40 * i + 1, "Bob", "Ann"}}, Buffer(64, static_cast<std::uint8_t>(i))}));
  if (outcome) append(replay_ending(outcome));
  return file;
}

}  // namespace parlor
