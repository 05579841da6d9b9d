// The commands of `parlor`. Each prints its own result or error, and returns the exit status.

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/game.hpp"
#include "engine/game_commands.hpp"
#include "engine/utf8_path.hpp"
#include "net/server.hpp"

namespace parlor {

/// `work_lost` means that a host ran, and could not save before it stopped.
enum class Exit : std::uint8_t { success, failure, usage, work_lost };

/// Prints to standard error.
Exit report_error(std::string_view message, Exit status = Exit::failure);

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
Expected<void> add_document(const ServeArguments& arguments, const Game& game,
                            const DocumentAddition& addition, const Games& games);

struct SimulateArguments {
  std::string game;
  std::uint64_t seed = 1;
  std::vector<std::string> settings;
  std::string record;  ///< Where to write a replay, if anywhere.
};
Exit simulate(const SimulateArguments& arguments, const Games& games);

Expected<std::string> read_file(const std::filesystem::path& path);

Exit inspect(const std::string& path, const Games& games);
Exit validate(const std::string& path, const Games& games);

/// Replaces the game that the file names with one that plays by it, and notes that in the policy.
Exit apply_rules_file(const std::string& path, Games& games, Policy& policy);
Exit read_word_list(const std::string& path, Policy& policy);

}  // namespace parlor
