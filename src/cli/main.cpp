#include <tuple>
#include <utility>

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/desktop.hpp"
#include "cli/errors.hpp"
#include "cli/games.hpp"
#include "cli/settings.hpp"
#include "cli/settings_file.hpp"

namespace parlor {

namespace {

/// Every error printed so far, for the error dialog.
std::string& reported_errors() {
  static std::string all;
  return all;
}

void add_simulate_options(CLI::App& command, SimulateArguments& arguments) {
  command.add_option("GAME", arguments.game, "The game's id")->required();
  add_value(command, "--seed", "N", arguments.seed, "The same seed plays the same match")
      ->capture_default_str()
      ->transform(as_whole_number<std::uint64_t>(0, UINT64_MAX));
  add_value(command, "--set", "KEY=VALUE", arguments.settings, "One of a room's options");
  add_value(command, "--record", "FILE", arguments.record, "Write a replay of the match");
  add_value(command, "--map", "FILE", arguments.map, "A Tiled map or a tower map to play");
  add_value(command, "--runs", "N", arguments.runs, "Play this many seeds, and print their statistics")
      ->transform(as_whole_number<int>(1, 100'000));
  add_value(command, "--compare", "FILE", arguments.compare, "Play the same seeds with this pack too");
  add_value(command, "--report", "FILE", arguments.report, "Draw the statistics in an HTML file");
}

Exit run_game_command(const Game& game, const GameCommand& command, const std::vector<std::string>& arguments,
                      ServeArguments& serving, const std::function<Errors()>& read_settings,
                      const Games& games) {
  const auto add = [&](const DocumentAddition& addition) -> Expected<void> {
    if (!addition.config.empty()) serving.config = addition.config;
    if (const Errors problems = read_settings(); !problems.empty()) return std::unexpected(problems[0]);
    if (!addition.data.empty()) serving.data = addition.data;
    return attempt([&] { return add_document(serving, game, addition, games); });
  };
  const auto done = command.run(arguments, {add});
  if (done) return Exit::success;
  return report_error(done.error().message, done.error().misused ? Exit::usage : Exit::failure);
}

/// The rules and the word list.
Exit read_named_files(ServeArguments& serving, Games& games) {
  for (const std::string& file : serving.rules) {
    if (const Exit status = apply_rules_file(file, games); status != Exit::success) return status;
  }
  return serving.word_list.empty() ? Exit::success : read_word_list(serving.word_list, serving.server.policy);
}

Exit run(int argc, char** argv, ServeArguments& serving) {
  Games games = all_games();
  SimulateArguments simulating;
  std::string path;

  CLI::App app("Parlor serves games to any browser. With no command, it serves.", "parlor");
  // On Windows too, an argument that begins with a slash is a path.
  app.allow_windows_style_options(false);
  app.set_version_flag("--version", "parlor " PARLOR_VERSION);
  app.require_subcommand(0, 1);
  CLI::App* serve_command = app.add_subcommand("serve", "Start the host, and open it in a browser");
  CLI::App* backup_command =
      app.add_subcommand("backup", "Copy the data folder, even while a host is using it");
  CLI::App* migrate_command =
      app.add_subcommand("migrate", "Copy a data folder into PostgreSQL or back out, and check the copy");
  CLI::App* simulate_command =
      app.add_subcommand("simulate", "Play one match or many with bots, and print the result as JSON");
  CLI::App* inspect_command = app.add_subcommand("inspect", "Print what a file holds, as JSON");
  CLI::App* validate_command =
      app.add_subcommand("validate", "Say whether a file can be played, or list its problems");
  CLI::App* schema_command = app.add_subcommand("schema", "Print the JSON Schema of a game's packs");
  schema_command->add_option("GAME", simulating.game, "The game's id")->required();
  for (CLI::App* command : {&app, serve_command}) add_serve_options(*command, serving);
  for (CLI::App* command : {backup_command, migrate_command}) {
    add_data_option(*command, serving);
    add_database_option(*command, serving);
  }
  const CLI::Option* back =
      migrate_command->add_flag("--back")->description("From the database to a new data folder");
  add_value(*backup_command, "TARGET,--to", "DIR", path, "The folder to make")->required();
  add_rules_option(*simulate_command, serving);
  add_simulate_options(*simulate_command, simulating);
  for (CLI::App* command : {inspect_command, validate_command})
    add_value(*command, "PATH", "FILE", path,
              "A replay, a pack, a settings file, or a file of one of the games")
        ->required();

  std::vector<std::tuple<CLI::App*, const Game*, GameCommand>> own_commands;
  for (const auto& game : games) {
    if (game->command_provider() == nullptr) continue;
    for (const GameCommand& command : game->command_provider()->commands()) {
      CLI::App* parser = app.add_subcommand(command.name, command.summary)->prefix_command();
      parser->set_help_flag();
      own_commands.emplace_back(parser, game.get(), command);
    }
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view text = error.what();
    return report_error(errors::one_value().at({places::key(text.substr(0, text.find(':')))}).text(),
                        Exit::usage);
  } catch (const CLI::ParseError& error) {
    reported_errors() = error.what();
    return app.exit(error) == 0 ? Exit::success : Exit::usage;
  }

  const auto read_settings = [&] {
    return fill_settings(*serve_command,
                         std::array<const CLI::App*, 4>{&app, serve_command, backup_command, migrate_command},
                         serving);
  };
  for (const auto& [parsed, game, command] : own_commands)
    if (*parsed) return run_game_command(*game, command, parsed->remaining(), serving, read_settings, games);
  if (*schema_command) return print_schema(simulating.game, games);
  if (*inspect_command) return inspect(path, games);
  if (*validate_command) return validate(path, games);
  if (!*simulate_command) {
    const Errors problems = read_settings();
    for (const Error& one : problems) report_error(one.text());
    if (!problems.empty()) return Exit::failure;
  }
  if (*backup_command) return backup(serving, path, games);
  if (*migrate_command) return migrate(serving, *back ? Direction::to_folder : Direction::to_database, games);
  if (const Exit status = read_named_files(serving, games); status != Exit::success) return status;
  return *simulate_command ? simulate(simulating, games) : serve(serving, games);
}

Exit run_and_report(int argc, char** argv) {
  ServeArguments serving{.desktop = !open_terminal()};
  Exit status = Exit::failure;
  try {
    status = run(argc, argv, serving);
  } catch (const std::exception& failure) {
    report_error(error_of(failure).text());
  }
  if (status != Exit::success && serving.desktop)
    show_failure((status == Exit::work_lost ? "Parlor has stopped, and " : "Parlor could not start: ") +
                 reported_errors());
  return status == Exit::work_lost ? Exit::failure : status;
}

}  // namespace

Exit report_error(std::string_view message, Exit status) {
  fmt::print(stderr, "parlor: {}\n", message);
  reported_errors() += fmt::format("{}\n", message);
  return status;
}

}  // namespace parlor

int main(int argc, char** argv) { return std::to_underlying(parlor::run_and_report(argc, argv)); }
