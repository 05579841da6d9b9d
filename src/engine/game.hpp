#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/calendar.hpp"
#include "engine/file_kind.hpp"
#include "engine/match.hpp"
#include "engine/options.hpp"
#include "engine/rules_file.hpp"
#include "engine/services.hpp"

namespace parlor {

class Campaign;
class CommandProvider;
class Game;
class WorldFileAccess;
class WorldFileFormat;
struct Pack;

struct MatchSetup {
  Options options;
  std::uint64_t seed = 0;  ///< Secret: neither it nor anything that gives it away may reach a client.
  std::optional<SavedGame> save;  ///< To resume. It has passed `SaveFormat::summarize`.
  /// The content of a document that the room was made with, such as a map. It has passed its kind's
  /// `inspect`.
  std::shared_ptr<const Buffer> document;
  /// The document may be a save that has since been finished or replaced, so only its map and mode apply.
  bool ignores_progress = false;
  std::optional<PersonId> maker;  ///< The owner of the world file or the save.
  /// Outlives the match. Null without a host, or if the game has no `world_file_format`.
  WorldFileAccess* world_file = nullptr;
  std::optional<Day> day;  ///< For a daily map. Nothing without a host.
  bool monitors_aim = false;  ///< See `Match::suspicions`.
  bool keeps_statistics = false;  ///< See `Match::statistics`.
};

/// How many people a match can seat, how many play on one side, and how many more may watch.
struct Seating {
  int seats = 1;
  int team_size = 1;
  int watchers = 0;
  bool bots = false;  ///< Whether bots take the seats that people leave empty.
};

/// What tells a match from others of its game, in the order to show it: options' keys with the values that
/// really apply, and under "map" a map's id or title. The host puts the document's name in an empty "map".
using MatchLabel = std::vector<std::pair<std::string, std::string>>;

/// What a room needs to know to offer a game, and to run several of its matches at once.
struct GameTraits {
  int minutes = 0;  ///< How long a match usually lasts. Zero if it has no end.
  /// Its players are all on one side. Matches at one time then have the same seed, and are a race.
  bool cooperative = false;
  bool secret_map = false;  ///< Seeing another match with the same seed would help a player.
};

struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

using GameOrErrors = std::expected<std::unique_ptr<Game>, Errors>;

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

  [[nodiscard]] virtual GameTraits traits(const Options& /*options*/) const { return {}; }
  /// For the lobby and the list of replays. It needs only the setup's options, seed, save and document.
  [[nodiscard]] virtual MatchLabel label(const MatchSetup& /*setup*/) const { return {}; }
  /// The keys that a lobby does not offer, because another option or the room's document, which may be null,
  /// decides them.
  [[nodiscard]] virtual std::vector<std::string> fixed_options(const Options& /*options*/,
                                                               const Buffer* /*document*/) const {
    return {};
  }

  /// The names of its leaderboards.
  [[nodiscard]] virtual std::vector<std::string> leaderboards() const { return {}; }
  /// The one that a match with these options counts for, on that day. Nothing if they give an advantage.
  [[nodiscard]] virtual std::optional<std::string> leaderboard_for(const Options& /*options*/,
                                                                   Day /*day*/) const {
    return std::nullopt;
  }

  /// The same game, with a rules file laid over its built-in rules.
  [[nodiscard]] virtual GameOrErrors with_rules(const RulesFile& file) const = 0;
  /// A small pack to start from. Empty if it has none.
  [[nodiscard]] virtual std::span<const EmbeddedFile> starter_pack() const { return {}; }
  /// What it was read from. Null if it has the built-in rules.
  [[nodiscard]] const std::shared_ptr<const Pack>& pack() const { return pack_; }
  void set_pack(std::shared_ptr<const Pack> pack) { pack_ = std::move(pack); }
  /// The version of the records that its matches' recorders write, from 1. Zero if it is not recorded.
  [[nodiscard]] virtual int replay_codec() const { return 0; }
  [[nodiscard]] virtual std::vector<FileKind> file_kinds() const { return {}; }
  /// Whether one call on a match can take more than a few milliseconds, as a large fill does. Its rooms then
  /// run on other threads than those of real-time games, which cannot tolerate a late tick.
  [[nodiscard]] virtual bool has_slow_steps() const { return false; }

  // Optional interfaces: null if the game lacks the capability. WebAssembly builds have no `dynamic_cast`.
  [[nodiscard]] virtual const SaveFormat* save_format() const { return nullptr; }
  [[nodiscard]] virtual const Campaign* campaign() const { return nullptr; }
  [[nodiscard]] virtual const WorldFileFormat* world_file_format() const { return nullptr; }
  [[nodiscard]] virtual const CommandProvider* command_provider() const { return nullptr; }

 private:
  std::shared_ptr<const Pack> pack_;
};

/// For `with_rules`: the game made from the rules that were read, or their errors.
template <class Kind, class Rules>
GameOrErrors game_from(std::expected<Rules, Errors> rules) {
  if (!rules) return std::unexpected(std::move(rules.error()));
  return std::make_unique<Kind>(std::move(*rules));
}

using Games = std::vector<std::unique_ptr<Game>>;

inline const Game* find_game(const Games& games, std::string_view id) {
  for (const auto& game : games) {
    if (game->id() == id) return game.get();
  }
  return nullptr;
}

}  // namespace parlor
