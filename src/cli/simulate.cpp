#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "engine/local_services.hpp"
#include "store/replay_file.hpp"

namespace parlor {

namespace {

/// Writes a match to a replay file as it is played.
class ReplayWriter {
 public:
  ReplayWriter(const std::string& path, const Game& game, const Options& options, Match& match)
      : file_(path_from_utf8(path), std::ios::binary), segmenter_(match.recorder()) {
    write(replay_opening(
        {std::string(game.id()), game.replay_codec(), segmenter_.ticks_per_second(), options.values()}));
    follow();
  }

  void follow() {
    if (const auto segment = segmenter_.follow()) write(replay_segment(*segment));
  }
  void finish(const Outcome& outcome) {
    if (const auto segment = segmenter_.finish()) write(replay_segment(*segment));
    write(replay_ending(outcome));
  }
  [[nodiscard]] bool written() const { return file_.good(); }

 private:
  void write(Bytes bytes) { file_ << text_of(bytes) << std::flush; }

  std::ofstream file_;
  Segmenter segmenter_;
};

}  // namespace

Exit simulate(const SimulateArguments& arguments, const Games& games) {
  const Game* game = find_game(games, arguments.game);
  if (game == nullptr) {
    std::vector<std::string_view> ids;
    for (const auto& one : games) ids.push_back(one->id());
    return report_error(
        fmt::format("there is no game {:?}. The games are: {}", arguments.game, fmt::join(ids, ", ")),
        Exit::usage);
  }
  OptionValues values;
  for (const std::string& setting : arguments.settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
      return report_error(fmt::format("--set takes KEY=VALUE, not {:?}", setting), Exit::usage);
    values[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  const auto options = Options::parse(game->options(), values);
  if (!options) return report_error("--set " + options.error().text(), Exit::usage);

  LocalServices services;
  const auto started = game->start({.options = *options, .seed = arguments.seed}, services);
  if (!started) return report_error(started.error().text());
  Match& match = **started;
  std::optional<ReplayWriter> replay;
  if (!arguments.record.empty()) {
    if (game->replay_codec() == 0) return report_error(fmt::format("{} has no replays", game->title()));
    replay.emplace(arguments.record, *game, *options, match);
  }
  for (services.deliver(); !match.outcome() && match.next_step(); services.deliver()) {
    match.step();
    if (replay) replay->follow();
  }
  const auto outcome = match.outcome();
  if (!outcome) return report_error(fmt::format("{} does not play itself to an end", game->title()));
  if (replay) replay->finish(*outcome);
  if (replay && !replay->written())
    return report_error(fmt::format("{}: cannot be written", arguments.record));

  nlohmann::json result{{"game", game->id()},
                        {"seed", arguments.seed},
                        {"options", options->values()},
                        {"ticks", outcome->ticks},
                        {"winner", outcome->winner ? nlohmann::json(*outcome->winner) : nlohmann::json()},
                        {"state_hash", fmt::format("{:016x}", match.state_hash())}};
  match.report(result);
  fmt::print("{}\n", result.dump());
  return Exit::success;
}

}  // namespace parlor
