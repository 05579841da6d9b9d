// Matches of bots with no host, one or many.

#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "engine/game.hpp"
#include "engine/local_services.hpp"

namespace parlor {

/// A match, less its seed.
struct Simulation {
  const Game* game = nullptr;
  Options options;
  std::shared_ptr<const Buffer> map;
};

/// Plays it to its end. `watch` is called once it has started, and then after each step.
Expected<std::unique_ptr<Match>> play_to_end(const Game& game, const MatchSetup& setup,
                                             LocalServices& services,
                                             const std::function<void(Match&)>& watch = {});

/// The statistics of each seed from `first_seed` on, in order. It plays on all cores, and calls `on_played`
/// from one thread at a time.
Expected<std::vector<MatchStatistics>> play_runs(const Simulation& simulation, std::uint64_t first_seed,
                                                 int runs, const std::function<void()>& on_played);

}  // namespace parlor
