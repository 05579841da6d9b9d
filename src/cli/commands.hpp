// The commands of `parlor`. Each prints its own result or error, and returns the exit status.

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/game.hpp"
#include "engine/game_commands.hpp"
#include "engine/pack.hpp"
#include "engine/utf8_path.hpp"
#include "net/server.hpp"

namespace parlor {

/// `work_lost` means that a host ran, and could not save before it stopped.
enum class Exit : std::uint8_t { success, failure, usage, work_lost };

/// Prints to standard error.
Exit report_error(std::string_view message, Exit status = Exit::failure);
/// Those of one file. It is a success if there are none.
Exit report_errors(const std::string& path, const Errors& problems);
/// Null, and the error has been reported, if there is no such game.
const Game* game_named(const std::string& id, const Games& games);

struct ServeArguments {
  ServerSettings server;
  std::string data;  ///< Empty for the platform's user data folder.
  std::string config;
  bool no_open = false;
  bool desktop = false;  ///< It was started from an icon.
  std::vector<std::string> rules;
  std::string word_list;
  std::string log_level = "info";
};
Exit serve(const ServeArguments& arguments, const Games& games);
Exit backup(const ServeArguments& arguments, const std::string& target, const Games& games);
enum class Direction : bool { to_database, to_folder };
Exit migrate(const ServeArguments& arguments, Direction direction, const Games& games);
Expected<std::filesystem::path> data_folder(const ServeArguments& arguments);
Expected<void> add_document(const ServeArguments& arguments, const Game& game,
                            const DocumentAddition& addition, const Games& games);

struct SimulateArguments {
  std::string game;
  std::uint64_t seed = 1;
  std::vector<std::string> settings;
  std::string record;  ///< Where to write a replay, if anywhere.
  int runs = 0;  ///< Zero if it was not given.
  std::string map;
  std::string compare;
  std::string report;
};
Exit simulate(const SimulateArguments& arguments, const Games& games);

Expected<std::string> read_file(const std::filesystem::path& path);

Exit inspect(const std::string& path, const Games& games);
Exit validate(const std::string& path, const Games& games);

/// A rules file or a pack of the owner's, for one of the choices.
GameOrErrors read_rules_at(const std::string& path, const GameChoices& choices, const Games& games);
/// Replaces the game that the file names with one that plays by it.
Exit apply_rules_file(const std::string& path, Games& games);
Exit print_schema(const std::string& game, const Games& games);
Exit read_word_list(const std::string& path, Policy& policy);

}  // namespace parlor
