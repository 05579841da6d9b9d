#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "store/database.hpp"
#include "store/disk_space.hpp"
#include "store/profile.hpp"

namespace parlor {

/// Something that a profile keeps: a replay, a formation, a world, a saved game.
struct Document {
  std::string id;  ///< Unguessable, so that it can be shared as a link.
  ProfileId owner{};
  std::string game;
  std::string kind;
  std::string name;
  std::string facts = "{}";  ///< JSON.
  std::int64_t bytes = 0;
  bool kept = true;  ///< False for a recording or a replaced save that may be pruned.
  std::int64_t saved_at = 0;  ///< In Unix seconds.
  /// Where its content is, unless that is in the database. The players of one match share a file.
  std::string file;
  std::int64_t revision = 1;  ///< It rises whenever the content is replaced.
  std::string slot;  ///< Empty unless it is a save.
  bool replaced = false;  ///< A save that has made way for another, and can be restored.
};

/// What one profile has.
struct Usage {
  std::int64_t documents = 0;
  std::int64_t bytes = 0;
};

/// What recordings that nobody keeps may take.
struct RecordingBudget {
  /// So many of a profile's are not pruned for its quota.
  static constexpr int newest_spared = 10;

  std::int64_t total_bytes = 0;
  /// A profile's recordings are at most this many, and get the bytes that its other documents leave.
  Usage quota;
};

/// The documents in the store. A recording is not one of them until it is closed.
class Documents {
 public:
  Documents(SQLite::Database& database, DiskSpace& space, std::filesystem::path folder);

  /// After a host was killed: closes its recordings, and notes which files it may have changed.
  void recover();

  /// Newest first. An empty game or kind matches all.
  std::vector<Document> list(ProfileId owner, const std::string& game, const std::string& kind);
  std::optional<Document> find(const std::string& id);
  /// The save in a slot.
  std::optional<Document> find(ProfileId owner, const std::string& game, const std::string& slot);
  Buffer content(const Document& document);
  [[nodiscard]] std::filesystem::path path_of(const std::string& file) const { return folder_ / file; }
  /// What the profile keeps: its other documents are pruned to make way.
  Usage kept_by(ProfileId owner);
  /// Whether the profile can keep one more document of this size.
  bool has_room(ProfileId owner, std::int64_t bytes, Usage quota);
  /// Counts what the data folder holds, for its `DiskSpace`.
  void measure();

  /// Gives it an id, unless it has one. The content goes to `file` if that is named.
  Document add(Document document, Bytes content);
  /// The same for content in a file on the same disk, which is moved to `document.file`.
  Document add(Document document, const ScratchFile& content);
  /// Stores its owner, name and `kept`.
  void update(const Document& document);
  /// Stores the name, facts and content of one that has no file. False unless it is at `document.revision`.
  bool replace(const Document& document, Bytes content);
  /// Notes the size of its file, which a match may have changed.
  void weigh(const std::string& id);
  /// The same, and makes it its owner's latest.
  void touch(const std::string& id);
  /// A JPEG, or empty.
  Buffer picture(const Document& document);
  void set_picture(const Document& document, Bytes jpeg);
  void remove(const Document& document);

  /// Its file has changed, so its facts must be worked out again.
  void outdate_facts(const std::string& id);
  std::vector<Document> with_stale_facts();
  /// They stay stale if the file has changed again since `document.revision`.
  void set_facts(const Document& document, const std::string& facts);

  /// Gives `document.owner` a share in the recording that goes to `document.file`.
  void open_recording(const Document& document);
  void append(const std::string& file, Bytes bytes);
  /// One with nothing to play is thrown away.
  void close_recording(const std::string& file);
  /// Removes recordings that nobody keeps until the rest fit: always the oldest of whoever holds the most.
  void prune_recordings(const RecordingBudget& budget);

 private:
  Document insert(Document document, std::int64_t bytes, Bytes content);
  void remove_file(const std::string& file);

  SQLite::Database& database_;
  DiskSpace& space_;
  std::filesystem::path folder_;
  /// Files that could not be deleted: Windows refuses while one is being downloaded.
  std::vector<std::string> undeleted_;
};

}  // namespace parlor
