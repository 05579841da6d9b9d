// An optional interface for a game that adds subcommands to the command line.

#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/error.hpp"

namespace parlor {

struct CommandFailure {
  std::string message;
  bool misused = false;  ///< The arguments made no sense, so nothing was tried.
};

/// A file to store in a data folder. An empty `data` or `config` stands for the default.
struct DocumentAddition {
  std::string kind;
  std::string file;
  std::string data;
  std::string config;
  std::optional<std::int64_t> profile;  ///< The owner's, unless another is named.
};

/// What the program offers a game's commands.
struct CommandContext {
  /// Prints its own result.
  std::function<Expected<void>(const DocumentAddition&)> add_document;
};

/// A command of a game's own: `parlor NAME ARGUMENTS...`. It answers `--help` itself.
struct GameCommand {
  std::string name;
  std::string summary;
  std::function<std::expected<void, CommandFailure>(std::span<const std::string> arguments,
                                                    const CommandContext& context)>
      run;
};

/// See `Game::command_provider`.
class CommandProvider {
 public:
  virtual ~CommandProvider() = default;

  [[nodiscard]] virtual std::vector<GameCommand> commands() const = 0;
};

}  // namespace parlor
