// What many matches of bots say about a game's balance.

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "engine/match_statistics.hpp"

namespace parlor {

using Runs = std::span<const MatchStatistics>;

/// A 95% interval.
struct Interval {
  double low = 0;
  double high = 0;
};

/// Wilson's, which unlike the normal approximation holds at rates near 0 and 1.
Interval interval_of_rate(int wins, int runs);

/// `win_rates`, `length` and `kinds`: see docs/packs.md. There must be a run.
nlohmann::json summarize_runs(Runs runs);
/// The mean change in each win rate and in the length, over pairs of runs with one seed.
nlohmann::json compare_runs(Runs without, Runs with);
/// The mean share that survives, at so many even steps of time from 0 to `end`.
std::vector<double> survival_curve(Runs runs, double end, int steps);

}  // namespace parlor
