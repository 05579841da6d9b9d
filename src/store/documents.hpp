#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "game/services.hpp"
#include "store/profile.hpp"

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name.
class Database;
}

namespace parlor {

/// Something that a profile keeps: a replay, a formation, a world.
struct Document {
  std::string id;  ///< Unguessable, so that it can be shared as a link.
  ProfileId owner{};
  std::string game;
  std::string kind;
  std::string name;
  std::string facts = "{}";  ///< JSON.
  std::int64_t bytes = 0;
  bool kept = true;  ///< False for a recording, which may be pruned.
  std::int64_t saved_at = 0;  ///< In Unix seconds.
  /// Where its content is, unless that is in the database. The players of one match share a file.
  std::string file;
};

/// What one profile keeps.
struct Usage {
  std::int64_t documents = 0;
  std::int64_t bytes = 0;
};

constexpr Usage unlimited{INT64_MAX, INT64_MAX};

/// The documents in the store. A recording is not one of them until it is closed.
class Documents {
 public:
  /// Closes the recordings that a host which was killed has left open.
  Documents(SQLite::Database& database, std::filesystem::path folder);

  /// Newest first. An empty game or kind matches all.
  std::vector<Document> list(ProfileId owner, const std::string& game, const std::string& kind);
  std::optional<Document> find(const std::string& id);
  Buffer content(const Document& document);
  [[nodiscard]] std::filesystem::path path_of(const std::string& file) const { return folder_ / file; }
  Usage usage(ProfileId owner);
  /// Whether the profile can keep one more document of this size.
  bool has_room(ProfileId owner, std::int64_t bytes, Usage quota);

  /// Gives it an id, unless it has one. The content goes to `file` if that is named.
  Document add(Document document, Bytes content);
  /// Stores its owner, name, facts and `kept`.
  void update(const Document& document);
  /// Notes the size of its file, which a match may have changed.
  void weigh(const std::string& id);
  /// The same, and makes it its owner's latest.
  void touch(const std::string& id);
  /// A JPEG, or empty.
  Buffer picture(const Document& document);
  void set_picture(const Document& document, Bytes jpeg);
  void remove(const Document& document);

  /// What a match keeps by name through `Services`. False if the name is new, and past the quota.
  bool save(ProfileId owner, const std::string& game, const DocumentName& name, Bytes content,
            Usage quota = unlimited);
  std::optional<Buffer> load(ProfileId owner, const std::string& game, const DocumentName& name);

  /// Gives `document.owner` a share in the recording that goes to `document.file`.
  void open_recording(const Document& document);
  void append(const std::string& file, Bytes bytes);
  /// One with nothing to play is thrown away.
  void close_recording(const std::string& file);
  /// Removes the oldest recordings that nobody keeps, until the rest fit.
  void prune_recordings(std::int64_t budget_bytes);

 private:
  void remove_file(const std::string& file);

  SQLite::Database& database_;
  std::filesystem::path folder_;
};

}  // namespace parlor
