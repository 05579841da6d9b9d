// What a room plays, and how that is looked up in the store.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/game.hpp"
#include "store/store.hpp"

namespace parlor {

/// For one of the host's own games, which outlive every room.
inline std::shared_ptr<const Game> unowned(const Game& game) { return {std::shared_ptr<void>(), &game}; }

/// The pack that somebody has chosen for a room, in place of the host's rules.
struct ChosenPack {
  std::string document;  ///< It may have been changed or deleted since.
  std::shared_ptr<const Game> game;  ///< Null until the document has been read.

  /// Empty for none.
  [[nodiscard]] std::string id() const;
};

/// A room's people, chat, voice and access do not depend on it.
struct GameSelection {
  std::shared_ptr<const Game> game;  ///< As its pack, its save or its world changes it.
  Options options;
  std::optional<Document> world_file;  ///< See `WorldFileFormat`.
  std::shared_ptr<const Buffer> document;  ///< See `MatchSetup`.
  std::string document_id;  ///< Of the world file, or else of the document.
  std::string map_name;  ///< The document's name, unless it is a save.
  std::optional<SlotKey> resumes;  ///< The save that it was chosen to continue.
  ChosenPack pack;
  RemovedProfiles kept_out;  ///< Of a world that has a lasting link.

  [[nodiscard]] Seating seating() const { return game->seating(options); }
  [[nodiscard]] GameTraits traits() const { return game->traits(options); }
  [[nodiscard]] bool is_saved() const {
    return game->save_format() != nullptr && game->save_format()->is_saved(options);
  }
  [[nodiscard]] MatchLabel label(const MatchSetup& setup) const;
  /// See `Game::fixed_options`. A value is empty if there is none to show.
  [[nodiscard]] MatchLabel fixed_options() const;
  /// Nothing if it is not saved, or the document is no map. Each pack has slots of its own.
  [[nodiscard]] std::optional<SlotKey> slot_of(ProfileId owner) const;
};

inline bool has_quick_play(const Game& game) {
  return game.world_file_format() == nullptr &&
         game.seating(Options::parse(game.options(), {}).value()).seats > 1;
}

/// One against one, which quick play matches by rating.
inline bool is_duel(const GameSelection& selection) {
  return selection.seating().seats == 2 && !selection.traits().cooperative;
}

inline Ladder ladder_of(const GameSelection& selection) {
  const auto mode = selection.options.values().find("mode");
  return {std::string(selection.game->id()), mode != selection.options.values().end() ? mode->second : ""};
}

struct GameRequest {
  /// What to do about an option that the game does not take, or a pack that has gone.
  enum class Mismatch : bool { refuse, use_default };

  const Game* game = nullptr;  ///< One of the host's own.
  OptionValues options;
  /// A map, which may be anybody's, since having its id is the right to read it. Or one of the owner's worlds
  /// or saves. Without one, a game that needs a world gets the owner's last played, or newest, or a new one.
  std::string document;
  ProfileId owner{};
  ChosenPack pack;  ///< It may be anybody's too. A save has its own, which counts instead.
  Mismatch mismatch = Mismatch::refuse;
};

// These run on the disk thread. Their errors are refusals.

Expected<GameSelection> select_game(Store& store, const GameRequest& request, Usage quota);
/// `request.document` is the first place to look for the save's map.
Expected<GameSelection> select_save(Store& store, const GameRequest& request, const Document& save);
/// The game as the pack that a save carries changes it. Null if it carries none.
Expected<std::shared_ptr<const Game>> game_of_save(Store& store, const Game& game, const Document& save);

}  // namespace parlor
