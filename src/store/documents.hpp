#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "store/database.hpp"
#include "store/disk_space.hpp"
#include "store/file_store.hpp"

namespace parlor {

enum class ProfileId : std::int64_t {};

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
  std::int64_t revision = 1;  ///< Incremented whenever the content is replaced.
  std::string slot;  ///< Empty unless it is a save.
  bool replaced = false;  ///< A save that another has replaced, and that can be restored.
  std::int64_t played_at = 0;  ///< When its owner last opened a room in it, if it is a world. Zero for never.
};

/// A profile's storage use, or its quota.
struct Usage {
  std::int64_t documents = 0;
  std::int64_t bytes = 0;
};

/// Limits on the recordings that nobody has chosen to keep.
struct RecordingBudget {
  /// This many of a profile's newest recordings are exempt from its quota.
  static constexpr int newest_spared = 10;

  std::int64_t total_bytes = 0;
  /// A profile's recordings are at most this many, and get the bytes that its other documents leave.
  Usage quota;
};

/// The documents table. A recording is listed only once it is closed.
class Documents {
 public:
  Documents(Database& database, DiskSpace& space, FileStore& files)
      : database_(database), space_(space), files_(files) {}

  /// After a host was killed, as is the next.
  void close_recordings();
  /// Outdates the facts of the files that it may have changed.
  void note_interrupted_edits();

  /// Newest first. An empty game or kind matches all.
  std::vector<Document> list(ProfileId owner, const std::string& game, const std::string& kind);
  std::optional<Document> find(const std::string& id);
  /// The save in a slot.
  std::optional<Document> find(ProfileId owner, const std::string& game, const std::string& slot);
  Buffer content(const Document& document);
  /// It must have one.
  LocalFile file_of(const Document& document) { return files_.read(document.file); }
  /// Counts only kept documents: the others are pruned when space is needed.
  Usage kept_by(ProfileId owner);
  /// Whether the profile can keep one more document of this size.
  bool has_room(ProfileId owner, std::int64_t bytes, Usage quota);
  /// Measures all that is stored, and updates its `DiskSpace`.
  void measure();

  /// Assigns an id if the document has none. The content is written to `document.file` if that is set.
  Document add(Document document, Bytes content);
  /// The same for content in a file on the same disk, which is moved to `document.file`.
  Document add(Document document, const ScratchFile& content);
  /// Stores its owner, name and `kept`.
  void update(const Document& document);
  /// Stores the name, facts and content of one that has no file. False unless it is at `document.revision`.
  bool replace(const Document& document, Bytes content);
  /// Records the size of the document's file, which a match may have changed.
  void update_size(const std::string& id);
  /// `update_size`, and makes the document its owner's most recent.
  void touch(const std::string& id);
  /// `touch`, and makes it the one that its owner has played last.
  void note_played(const std::string& id);
  /// A JPEG, or empty.
  Buffer picture(const Document& document);
  void set_picture(const Document& document, Bytes jpeg);
  void remove(const Document& document);

  /// Marks the facts for recomputing, because the file has changed.
  void outdate_facts(const std::string& id);
  std::vector<Document> with_stale_facts();
  /// The facts stay stale if the file has changed again since `document.revision`.
  void set_facts(const Document& document, const std::string& facts);

  /// Gives `document.owner` a share in the recording that goes to `document.file`.
  void open_recording(const Document& document);
  void append(const std::string& file, Bytes bytes);
  /// `facts` is a JSON object, which is laid over the recording's own facts in that share of it.
  void note_viewer(const std::string& id, const std::string& facts);
  /// A recording is deleted if it is empty, or was left within a second.
  void close_recording(const std::string& file);
  /// Deletes unkept recordings until the rest fit, each time the oldest of the profile that has the most.
  /// Those that a leaderboard or a report leads to are spared, and not counted.
  void prune_recordings(const RecordingBudget& budget);
  /// Pruning reads every document, so nodes leave it to their periodic maintenance.
  void prune_unless_shared(const RecordingBudget& budget) {
    if (!database_.is_shared()) prune_recordings(budget);
  }

 private:
  Document insert(Document document, std::int64_t bytes, Bytes content);
  /// One batch. Returns whether there may be more to do.
  bool prune_toward(std::int64_t total_bytes);
  void remove_if_there(const std::string& id);

  Database& database_;
  DiskSpace& space_;
  FileStore& files_;
};

}  // namespace parlor
