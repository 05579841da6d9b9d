#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/errors.hpp"
#include "engine/errors.hpp"
#include "engine/local_services.hpp"
#include "store/replay_file.hpp"

namespace parlor {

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
  const MatchSetup setup{.options = *options, .seed = arguments.seed};
  const auto started = game->start(setup, services);
  if (!started) return report_error(started.error().text());
  Match& match = **started;
  std::ofstream replay;
  std::optional<Segmenter> segmenter;
  const auto record = [&](const auto& segment) {
    if (segment) replay << text_of(replay_segment(*segment)) << std::flush;
  };
  const auto fail_to_record = [&] {
    const Error cause = errno == ENOENT ? errors::no_such_folder()
                                        : error_of(std::system_error(errno, std::generic_category()));
    return report_error(errors::cannot_write({.path = arguments.record, .cause = cause}).text());
  };
  if (!arguments.record.empty()) {
    if (game->replay_codec() == 0) return report_error(fmt::format("{} has no replays", game->title()));
    replay.open(path_from_utf8(arguments.record), std::ios::binary);
    if (!replay) return fail_to_record();
    segmenter.emplace(match.recorder());
    replay << text_of(replay_opening({std::string(game->id()), game->replay_codec(),
                                      segmenter->ticks_per_second(), options->values(), game->label(setup)}));
    record(segmenter->follow());
  }
  for (services.deliver(); !match.outcome() && match.next_step(); services.deliver()) {
    match.step();
    if (segmenter) record(segmenter->follow());
  }
  const auto outcome = match.outcome();
  if (!outcome) return report_error(fmt::format("{} does not play itself to an end", game->title()));
  if (segmenter) {
    record(segmenter->finish());
    if (!(replay << text_of(replay_ending(outcome)) << std::flush)) return fail_to_record();
  }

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
