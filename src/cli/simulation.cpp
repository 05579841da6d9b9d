#include "cli/simulation.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "cli/errors.hpp"

namespace parlor {

Expected<std::unique_ptr<Match>> play_to_end(const Game& game, const MatchSetup& setup,
                                             LocalServices& services,
                                             const std::function<void(Match&)>& watch) {
  auto started = game.start(setup, services);
  if (!started) return started;
  Match& match = **started;
  if (watch) watch(match);
  for (services.deliver(); !match.outcome() && match.next_step(); services.deliver()) {
    match.step();
    if (watch) watch(match);
  }
  if (!match.outcome()) return std::unexpected(errors::has_no_end(game.title()));
  return started;
}

Expected<std::vector<MatchStatistics>> play_runs(const Simulation& simulation, std::uint64_t first_seed,
                                                 int runs, const std::function<void()>& on_played) {
  std::vector<Expected<MatchStatistics>> results(runs);
  std::atomic<int> next = 0;
  std::mutex telling;
  const auto play_one = [&](int run) -> Expected<MatchStatistics> {
    LocalServices services;
    const MatchSetup setup{.options = simulation.options,
                           .seed = first_seed + run,
                           .document = simulation.map,
                           .keeps_statistics = true};
    const auto match = play_to_end(*simulation.game, setup, services);
    if (!match) return std::unexpected(match.error());
    return (*match)->statistics();
  };
  const auto work = [&] {
    for (int run = next++; run < runs; run = next++) {
      results[run] = attempt([&] { return play_one(run); });
      if (!results[run]) next = runs;
      const std::scoped_lock lock(telling);
      on_played();
    }
  };
  std::vector<std::thread> threads(std::max(1U, std::thread::hardware_concurrency()));
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();

  std::vector<MatchStatistics> all;
  for (auto& result : results) {
    if (!result) return std::unexpected(result.error());
    all.push_back(std::move(*result));
  }
  return all;
}

}  // namespace parlor
