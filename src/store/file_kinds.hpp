// Validates a file from an upload or the command line, and prepares it for storing.

#pragma once

#include "engine/game.hpp"
#include "store/documents.hpp"

namespace parlor {

/// One of that game's kinds, a pack for it, or a replay of any game.
std::optional<FileKind> find_kind(const Games& games, std::string_view game_id, std::string_view name);

/// The facts of a file in the data folder. It throws nothing.
Expected<nlohmann::json> inspect_stored(const FileKind& kind, const std::filesystem::path& file);
/// The same as JSON text, with the document's name.
Expected<std::string> fresh_facts(const FileKind& kind, const Document& document,
                                  const std::filesystem::path& file);

/// Content that has passed its kind's checks, in memory or else in a file.
struct CheckedFile {
  std::string name;
  std::string game;  ///< Set for a replay, which names its own game.
  std::string facts;
  std::int64_t bytes = 0;
  std::shared_ptr<const Buffer> content;
  std::shared_ptr<ScratchFile> file;

  /// Adds it to the store as `document`, with its facts.
  Document store(Documents& documents, Document document) const;
};

/// For content that Parlor made itself, which needs no `normalize`.
Expected<CheckedFile> check_content(const FileKind& kind, Buffer content);
/// The same, for one in a file.
Expected<CheckedFile> check_own_file(const FileKind& kind, const std::shared_ptr<ScratchFile>& file);
/// For an untrusted file. `to` receives the copy, if its kind is stored as a file.
Expected<CheckedFile> check_file(const FileKind& kind, const std::filesystem::path& from,
                                 const std::shared_ptr<ScratchFile>& to, Trust trust, std::int64_t max_bytes);
/// The same, for one in memory.
Expected<CheckedFile> check_upload(const FileKind& kind, Bytes content,
                                   const std::shared_ptr<ScratchFile>& to, Trust trust,
                                   std::int64_t max_bytes);

}  // namespace parlor
