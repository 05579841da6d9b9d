// What a visitor's pack can make one tick cost: with the built-in rules, with the pack in bench/packs that is
// written to cost the most, and with the costliest of some random packs.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <numeric>

#include "../tests/engine/random_pack.hpp"
#include "bench.hpp"
#include "cli/games.hpp"
#include "engine/local_services.hpp"
#include "engine/segmenter.hpp"
#include "towers/shared/order.hpp"

namespace parlor::bench {

namespace {

constexpr std::size_t most_steps_timed = 9000;
constexpr std::uint64_t seeds_started = 20;

/// Outside versus, Tower Defense's bot never plays on a host, so a person builds on every tile that they can.
void build_everywhere(Match& match, Seat seat) {
  for (const TilePos tile : TileRect{{}, {19, 19}})
    std::ignore = match.input(seat, towers::encode_order({towers::Order::Kind::build, tile}));
}

/// A tick is a step, its record, and the views of the watchers that the game has room for.
nlohmann::json time_ticks(const Game& game, const OptionValues& values = {}) {
  LocalServices services;
  const Options options = Options::parse(game.options(), values).value();
  const auto started = game.start({.options = options, .seed = 1}, services);
  if (!started) return {{"mean_ms", 0}};
  Match& match = **started;
  std::vector<Seat> seats;
  if (game.id() == "towers" && options.word("mode") != "versus")
    build_everywhere(match, seats.emplace_back(match.join({}).value()));
  while (const auto seat = match.join({.role = Role::watcher})) seats.push_back(*seat);
  for (const Seat seat : seats) match.connect(seat);
  Segmenter recording(match.recorder());
  std::vector<double> times;
  for (Buffer view; times.size() < most_steps_timed && match.next_step();) {
    const double before = cpu_ms();
    match.step();
    recording.follow();
    for (const Seat seat : seats) {
      while (match.write_view(seat, view)) view.clear();
    }
    times.push_back(cpu_ms() - before);
  }
  std::ranges::sort(times);
  return {{"mean_ms", std::reduce(times.begin(), times.end()) / static_cast<double>(times.size())},
          {"p99_ms", times.at(times.size() * 99 / 100)},
          {"max_ms", times.back()}};
}

/// The longest of some seeds, whether or not the match can start.
double time_start(const Game& game) {
  double longest = 0;
  for (std::uint64_t seed = 1; seed <= seeds_started; ++seed) {
    LocalServices services;
    const double before = cpu_ms();
    std::ignore = game.start({.options = Options::parse(game.options(), {}).value(), .seed = seed}, services);
    longest = std::max(longest, cpu_ms() - before);
  }
  return longest;
}

nlohmann::json time_packs(const Game& game, int random_packs) {
  const auto written =
      read_pack_at(fmt::format("bench/packs/{}.toml", game.id()), {&game}, RulesOrigin::visitor);
  if (!written) throw std::runtime_error(written.error().front().text());
  nlohmann::json costliest{{"mean_ms", 0}};
  double start_ms = time_start(**written);
  for (int seed = 1; seed <= random_packs; ++seed) {
    const RandomPack pack(game, seed);
    start_ms = std::max(start_ms, time_start(*pack.packed));
    nlohmann::json times = time_ticks(*pack.packed);
    times["seed"] = seed;
    if (times["mean_ms"] > costliest["mean_ms"]) costliest = times;
  }
  nlohmann::json figures{{"built_in", time_ticks(game)},
                         {"written", time_ticks(**written)},
                         {"random", costliest},
                         {"built_in_start_ms", time_start(game)},
                         {"longest_start_ms", start_ms}};
  if (game.id() != "towers") return figures;
  const OptionValues versus{{"mode", "versus"}, {"players", "8"}};
  figures.update({{"written_campaign", time_ticks(**written, {{"mode", "campaign"}})},
                  {"built_in_versus", time_ticks(game, versus)},
                  {"written_versus", time_ticks(**written, versus)}});
  return figures;
}

}  // namespace

void add_packs(CLI::App& app, const Print& print) {
  CLI::App* command =
      app.add_subcommand("packs", "The tick times of the costliest packs. Run it from the repository");
  const auto random_packs = std::make_shared<int>(40);
  command->add_option("--random", *random_packs, "How many random packs to try for each game");
  command->callback([=] {
    nlohmann::json figures;
    for (const auto& game : all_games()) {
      if (game->replay_codec() > 0) figures[std::string(game->id())] = time_packs(*game, *random_packs);
    }
    print(figures);
  });
}

}  // namespace parlor::bench
