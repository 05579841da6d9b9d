#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "game/local_services.hpp"

namespace parlor {

Exit simulate(const SimulateArguments& arguments, const Games& games) {
  const Game* game = find_game(games, arguments.game);
  if (game == nullptr) {
    std::vector<std::string_view> ids;
    for (const auto& one : games) ids.push_back(one->id());
    return complain(
        fmt::format("there is no game {:?}. The games are: {}", arguments.game, fmt::join(ids, ", ")),
        Exit::usage);
  }
  OptionValues values;
  for (const std::string& setting : arguments.settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
      return complain(fmt::format("--set takes KEY=VALUE, not {:?}", setting), Exit::usage);
    values[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  const auto options = Options::parse(game->options(), values);
  if (!options) return complain("--set " + options.error().text(), Exit::usage);

  LocalServices services;
  const auto started = game->start({.options = *options, .seed = arguments.seed}, services);
  if (!started) return complain(started.error().text());
  Match& match = **started;
  for (services.deliver(match); !match.outcome() && match.next_step(); services.deliver(match)) match.step();
  const auto outcome = match.outcome();
  if (!outcome) return complain(fmt::format("{} does not play itself to an end", game->title()));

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
