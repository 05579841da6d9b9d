#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/file_kind.hpp"
#include "engine/match.hpp"
#include "engine/options.hpp"
#include "engine/services.hpp"

namespace parlor {

struct MatchSetup {
  Options options;
  std::uint64_t seed = 0;  ///< Secret: neither it nor anything that gives it away may reach a client.
  std::optional<SavedGame> save;  ///< To resume. It has passed `SaveFormat::summarize`.
  /// The content of a document that the room was made with, such as a map. It has passed its kind's
  /// `inspect`.
  std::shared_ptr<const Buffer> document;
  std::optional<PersonId> maker;  ///< Whose world it is, or whose save.
};

/// How many people a match can seat, how many play on one side, and how many more may watch.
struct Seating {
  int seats = 1;
  int team_size = 1;
  int watchers = 0;
};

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

/// Describes a game to the host. It never changes, and outlives its matches.
class Game {
 public:
  virtual ~Game() = default;

  [[nodiscard]] virtual std::string_view id() const = 0;
  [[nodiscard]] virtual std::string_view title() const = 0;
  [[nodiscard]] virtual std::vector<OptionSpec> options() const = 0;
  [[nodiscard]] virtual Seating seating(const Options& options) const = 0;
  [[nodiscard]] virtual Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                               Services& services) const = 0;

  /// The same game, with the numbers in a rules file laid over its own.
  [[nodiscard]] virtual std::expected<std::unique_ptr<Game>, Errors> with_rules(
      std::string_view toml) const = 0;
  /// The version of the records that its matches' recorders write, from 1. Zero if it is not recorded.
  [[nodiscard]] virtual int replay_codec() const { return 0; }
  [[nodiscard]] virtual std::vector<FileKind> file_kinds() const { return {}; }
  /// Null if it has no saved games or scores.
  [[nodiscard]] virtual const SaveFormat* save_format() const { return nullptr; }
  /// The kind of file that its matches take place in, if any. A room then has one such document, which no
  /// other room has open, and needs no lobby.
  [[nodiscard]] virtual std::string_view home_kind() const { return {}; }
  /// Whether one call on a match can take more than a few milliseconds, as a large fill does. Its rooms are
  /// then kept off the event loops of games that cannot bear a late tick.
  [[nodiscard]] virtual bool works_in_bursts() const { return false; }
  [[nodiscard]] virtual std::vector<GameCommand> commands() const { return {}; }
};

using Games = std::vector<std::unique_ptr<Game>>;

inline const Game* find_game(const Games& games, std::string_view id) {
  for (const auto& game : games) {
    if (game->id() == id) return game.get();
  }
  return nullptr;
}

}  // namespace parlor
