#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/balance_report.hpp"
#include "cli/commands.hpp"
#include "cli/desktop.hpp"
#include "cli/errors.hpp"
#include "cli/simulation.hpp"
#include "core/mapped.hpp"
#include "engine/errors.hpp"
#include "engine/pack.hpp"
#include "store/replay_file.hpp"

namespace parlor {

namespace {

constexpr int usual_runs = 100;

/// Just after the write that failed.
Exit fail_to_write(const std::string& path) {
  const Error cause = errno == ENOENT ? errors::no_such_folder()
                                      : error_of(std::system_error(errno, std::generic_category()));
  return report_error(errors::cannot_write({.path = path, .cause = cause}).text());
}

Exit simulate_one(const Simulation& simulation, const SimulateArguments& arguments) {
  const Game& game = *simulation.game;
  const MatchSetup setup{.options = simulation.options, .seed = arguments.seed, .document = simulation.map};
  std::ofstream replay;
  if (!arguments.record.empty()) {
    if (game.replay_codec() == 0) return report_error(fmt::format("{} has no replays", game.title()));
    replay.open(path_from_utf8(arguments.record), std::ios::binary);
    if (!replay) return fail_to_write(arguments.record);
  }
  std::optional<Segmenter> segmenter;
  const auto record = [&](const auto& segment) {
    if (segment) replay << text_of(replay_segment(*segment)) << std::flush;
  };
  const auto watch = [&](Match& match) {
    if (!replay.is_open()) return;
    if (!segmenter) {
      segmenter.emplace(match.recorder());
      replay << text_of(
          replay_opening({std::string(game.id()), game.replay_codec(), segmenter->ticks_per_second(),
                          setup.options.values(), game.label(setup)},
                         game.pack().get()));
    }
    record(segmenter->follow());
  };
  LocalServices services;
  const auto played = play_to_end(game, setup, services, watch);
  if (!played) return report_error(played.error().text());
  const Match& match = **played;
  const Outcome outcome = match.outcome().value();
  if (segmenter) {
    record(segmenter->finish());
    if (!(replay << text_of(replay_ending(outcome)) << std::flush)) return fail_to_write(arguments.record);
  }

  nlohmann::json result{{"game", game.id()},
                        {"seed", arguments.seed},
                        {"options", setup.options.values()},
                        {"ticks", outcome.ticks},
                        {"winner", outcome.winner ? nlohmann::json(*outcome.winner) : nlohmann::json()},
                        {"state_hash", fmt::format("{:016x}", match.state_hash())}};
  match.report(result);
  fmt::print("{}\n", result.dump());
  return Exit::success;
}

/// One line on a terminal, which is rewritten, and erased at the end.
class ProgressLine {
 public:
  explicit ProgressLine(std::size_t total) : total_(total) { show(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (is_shown_) std::ignore = std::fputs("\r                                        \r", stderr);
  }

  void advance() {
    ++done_;
    show();
  }

 private:
  void show() const {
    if (is_shown_) fmt::print(stderr, "\rPlayed {} of {} matches", done_, total_);
  }

  bool is_shown_ = errors_go_to_terminal();
  std::size_t total_;
  std::size_t done_ = 0;
};

Expected<std::vector<std::vector<MatchStatistics>>> play_each(std::span<const Simulation> simulations,
                                                              std::uint64_t seed, int runs) {
  ProgressLine progress(simulations.size() * runs);
  std::vector<std::vector<MatchStatistics>> all;
  for (const Simulation& simulation : simulations) {
    auto played = play_runs(simulation, seed, runs, [&] { progress.advance(); });
    if (!played) return std::unexpected(played.error());
    all.push_back(std::move(*played));
  }
  return all;
}

/// The second simulation, if there is one, is compared with the first.
Exit simulate_many(std::span<const Simulation> simulations, const SimulateArguments& arguments) {
  const int runs = arguments.runs > 0 ? arguments.runs : usual_runs;
  // Opened first, so that a wrong path is told before the long wait.
  std::ofstream report;
  if (!arguments.report.empty()) {
    report.open(path_from_utf8(arguments.report), std::ios::binary | std::ios::app);
    if (!report) return fail_to_write(arguments.report);
  }
  const auto played = play_each(simulations, arguments.seed, runs);
  if (!played) return report_error(played.error().text());

  const Game& game = *simulations.front().game;
  const OptionValues& options = simulations.front().options.values();
  nlohmann::json result = summarize_runs(played->front());
  result.update({{"game", game.id()}, {"seed", arguments.seed}, {"options", options}, {"runs", runs}});
  std::vector<Series> series{{game.pack() ? game.pack()->name : "Built-in rules", played->front()}};
  if (simulations.size() > 1) {
    series.push_back({simulations.back().game->pack()->name, played->back()});
    result["with_pack"] = summarize_runs(played->back());
    result["with_pack"].update(
        {{"name", series.back().name}, {"options", simulations.back().options.values()}});
    result["change"] = compare_runs(played->front(), played->back());
  }
  if (report.is_open()) {
    std::string subtitle = fmt::format("{} matches of bots, from seed {}", runs, arguments.seed);
    for (const auto& [key, value] : options)
      subtitle += value.empty() ? "" : fmt::format(" · {} {}", key, value);
    report = std::ofstream(path_from_utf8(arguments.report), std::ios::binary);
    if (!(report << balance_report(game.title(), subtitle, series) << std::flush))
      return fail_to_write(arguments.report);
  }
  fmt::print("{}\n", result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  return Exit::success;
}

std::expected<std::shared_ptr<const Buffer>, Errors> read_map_for(const Game& game, const std::string& path) {
  if (path.empty()) return nullptr;
  for (const FileKind& kind : game.file_kinds()) {
    if (!kind.read_to_play) continue;
    auto content = kind.read_to_play(path_from_utf8(path));
    if (!content) return std::unexpected(content.error());
    return std::make_shared<Buffer>(std::move(*content));
  }
  return std::unexpected(Errors{errors::has_no_maps(game.title())});
}

}  // namespace

Exit simulate(const SimulateArguments& arguments, const Games& games) {
  const Game* game = game_named(arguments.game, games);
  if (game == nullptr) return Exit::usage;
  OptionValues values;
  for (const std::string& setting : arguments.settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
      return report_error(fmt::format("--set takes KEY=VALUE, not {:?}", setting), Exit::usage);
    values[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  const auto compared =
      arguments.compare.empty() ? GameOrErrors() : read_rules_at(arguments.compare, {game}, games);
  if (!compared) return report_errors(arguments.compare, compared.error());

  std::vector<Simulation> simulations;
  for (const Game* one : {game, static_cast<const Game*>(compared->get())}) {
    if (one == nullptr) continue;
    const auto options = Options::parse(one->options(), values);
    if (!options) return report_error("--set " + options.error().text(), Exit::usage);
    const auto map = read_map_for(*one, arguments.map);
    if (!map) return report_errors(arguments.map, map.error());
    simulations.push_back({one, *options, *map});
  }
  if (arguments.runs == 0 && arguments.compare.empty() && arguments.report.empty())
    return simulate_one(simulations.front(), arguments);
  if (!arguments.record.empty())
    return report_error("--record is for one match, so it cannot go with --runs, --compare or --report",
                        Exit::usage);
  return simulate_many(simulations, arguments);
}

const Game* game_named(const std::string& id, const Games& games) {
  const Game* game = find_game(games, id);
  const auto ids = mapped(games, [](const auto& one) { return one->id(); });
  if (game == nullptr)
    report_error(fmt::format("there is no game {:?}. The games are: {}", id, fmt::join(ids, ", ")));
  return game;
}

}  // namespace parlor
