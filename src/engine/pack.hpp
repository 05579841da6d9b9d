// A pack: a rules file with its images. See docs/packs.md.

#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "engine/game.hpp"
#include "engine/looks.hpp"

namespace parlor {

/// What a game has beside the rules that it was read from.
struct Pack {
  static constexpr std::string_view kind = "pack";
  static constexpr std::size_t max_upload_bytes = std::size_t{8} << 20U;
  static constexpr std::size_t max_files = 500;

  std::string id;  ///< A hash of its content.
  std::string name;
  Looks looks;
  std::string looks_json;  ///< See `looks_to_json`. Empty if no kind has a look.
  Buffer zip;  ///< The rules file and the images that it names. This is what is stored.

  /// Sets the looks, and mixes them into the id.
  void set_looks(Looks all);
};

/// The games that a pack may be for.
using GameChoices = std::vector<const Game*>;

/// The game that the pack names, as the pack changes it. `content` is a rules file or a zip.
GameOrErrors read_pack(Bytes content, const GameChoices& games, RulesOrigin origin);
/// A rules file with its images beside it, a zip or a folder.
GameOrErrors read_pack_at(const std::filesystem::path& path, const GameChoices& games, RulesOrigin origin);
/// Whether a zip or a folder has a rules file, and no Tiled map whose content that may be.
bool holds_pack(const std::filesystem::path& path);

/// What `parlor inspect` prints of a game that was read from a pack.
nlohmann::json pack_facts(const Game& packed);
/// The game must outlive it.
FileKind pack_file_kind(const Game& game);
/// The JSON Schema of the game's packs.
nlohmann::json pack_schema(const Game& game);
/// The game's starter pack, with that schema.
Buffer starter_zip(const Game& game);

}  // namespace parlor
