#include "cli/balance.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "core/mapped.hpp"

namespace parlor {

namespace {

using nlohmann::json;

constexpr double z_for_95_percent = 1.959964;

double rounded(double value) { return std::round(value * 10'000) / 10'000; }

json as_pair(Interval interval) { return {rounded(interval.low), rounded(interval.high)}; }

/// With its interval by the normal approximation, which one value does not have.
json mean_of(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  if (values.size() < 2) return {{"mean", rounded(mean)}, {"interval", nullptr}};
  const double margin = z_for_95_percent * std::sqrt(squares / (count - 1) / count);
  return {{"mean", rounded(mean)}, {"interval", as_pair({mean - margin, mean + margin})}};
}

bool has_won(const MatchStatistics& run, const std::string& side) {
  return run.wins.contains(side) && run.wins.at(side);
}

std::set<std::string> sides_in(Runs runs) {
  std::set<std::string> sides;
  for (const MatchStatistics& run : runs) {
    for (const auto& [side, won] : run.wins) sides.insert(side);
  }
  return sides;
}

json win_rates(Runs runs) {
  json rates = json::object();
  const auto count = static_cast<int>(runs.size());
  for (const std::string& side : sides_in(runs)) {
    const auto wins =
        static_cast<int>(std::ranges::count_if(runs, [&](const auto& run) { return has_won(run, side); }));
    rates[side] = {{"wins", wins},
                   {"rate", rounded(1.0 * wins / count)},
                   {"interval", as_pair(interval_of_rate(wins, count))}};
  }
  return rates;
}

json lengths(Runs runs) {
  std::vector<double> all = mapped(runs, std::mem_fn(&MatchStatistics::length));
  std::ranges::sort(all);
  json length = mean_of(all);
  length.update({{"unit", runs.front().time_unit},
                 {"min", rounded(all.front())},
                 {"median", rounded((all[(all.size() - 1) / 2] + all[all.size() / 2]) / 2)},
                 {"max", rounded(all.back())}});
  return length;
}

json shares(const KindGroup& group) {
  KindFigures total;
  for (const auto& [id, figures] : group.kinds) {
    total.uses += figures.uses;
    total.kills += figures.kills;
  }
  const auto share = [](double part, double whole) { return whole > 0 ? rounded(part / whole) : 0; };
  json all = json::object();
  for (const auto& [id, figures] : group.kinds) {
    all[id] = {{"uses", rounded(figures.uses)},
               {"use_share", share(figures.uses, total.uses)},
               {"kills", rounded(figures.kills)},
               {"kill_share", share(figures.kills, total.kills)}};
  }
  return {{"uses_are", group.use}, {"kills_are", group.kill}, {"shares", all}};
}

json kinds(Runs runs) {
  std::map<std::string, KindGroup> sums;
  for (const MatchStatistics& run : runs) {
    for (const auto& [name, group] : run.groups) {
      KindGroup& sum = sums.try_emplace(name, KindGroup{group.use, group.kill}).first->second;
      for (const auto& [id, figures] : group.kinds) {
        sum.kinds[id].uses += figures.uses;
        sum.kinds[id].kills += figures.kills;
      }
    }
  }
  json all = json::object();
  for (const auto& [name, group] : sums) all[name] = shares(group);
  return all;
}

}  // namespace

Interval interval_of_rate(int wins, int runs) {
  const double rate = 1.0 * wins / runs;
  const double pull = z_for_95_percent * z_for_95_percent / runs;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double margin = z_for_95_percent * std::sqrt((rate * (1 - rate) + pull / 4) / runs) / (1 + pull);
  return {std::max(0.0, centre - margin), std::min(1.0, centre + margin)};
}

json summarize_runs(Runs runs) {
  return {{"win_rates", win_rates(runs)}, {"length", lengths(runs)}, {"kinds", kinds(runs)}};
}

json compare_runs(Runs without, Runs with) {
  const auto change_in = [&](const auto& figure) {
    std::vector<double> changes;
    changes.reserve(with.size());
    for (std::size_t run = 0; run < with.size(); ++run)
      changes.push_back(figure(with[run]) - figure(without[run]));
    return mean_of(changes);
  };
  json change{{"length", change_in(std::mem_fn(&MatchStatistics::length))}, {"win_rates", json::object()}};
  std::set<std::string> sides = sides_in(without);
  sides.merge(sides_in(with));
  for (const std::string& side : sides)
    change["win_rates"][side] = change_in([&](const auto& run) { return has_won(run, side) ? 1.0 : 0.0; });
  return change;
}

std::vector<double> survival_curve(Runs runs, double end, int steps) {
  std::vector<double> curve(steps + 1);
  for (const MatchStatistics& run : runs) {
    for (const auto [time, share] : run.losses) {
      const auto step = static_cast<int>(std::ceil(time / end * steps));
      curve[std::clamp(step, 0, steps)] -= share / static_cast<double>(runs.size());
    }
  }
  curve.front() += 1;
  std::partial_sum(curve.begin(), curve.end(), curve.begin());
  return curve;
}

}  // namespace parlor
