// Optional interfaces for a game whose matches edit a file in place, as Cybrion's edit a world. Its rooms
// each have one such file, which no other room has open, and need no lobby.

#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string_view>

#include "engine/game.hpp"
#include "engine/jobs.hpp"

namespace parlor {

/// The game's part. See `Game::world_file_format`.
class WorldFileFormat {
 public:
  virtual ~WorldFileFormat() = default;

  /// Which of the game's `file_kinds` a world file is.
  [[nodiscard]] virtual std::string_view world_file_kind() const = 0;
  /// A world keeps the kinds of every pack that it has been played with. This is the game with those too, or
  /// null if it needs no others. It only reads the file, which a match may have open.
  [[nodiscard]] virtual Expected<std::shared_ptr<const Game>> with_kinds_of(
      const std::filesystem::path& /*world*/) const {
    return nullptr;
  }
};

/// The host's part. See `MatchSetup::world_file`. Its jobs run one at a time, in order with the host's other
/// disk work. Only they and those of `for_reading` may touch the file, and never two at once.
class WorldFileAccess : public JobQueue {
 public:
  [[nodiscard]] virtual std::filesystem::path path() const = 0;
  /// Tells this host's `PersonId`s from those of another that the file has been on.
  [[nodiscard]] virtual std::string host_id() const = 0;
  /// Fetches one of the game's documents, whose id is the right to read it. `done` is called as a job's is.
  virtual void read_document(std::string id, std::string kind,
                             std::function<void(Expected<Buffer>)> done) = 0;
};

/// A competition that was held in a world. It counts as a round of the room's standings.
struct Contest {
  MatchLabel label;
  std::map<PersonId, Standing> standings;
};

/// The match's part. See `Match::world_file_writer`.
class WorldFileWriter {
 public:
  virtual ~WorldFileWriter() = default;

  /// While this is true the match outlives its last player, so that it can go on trying to save.
  [[nodiscard]] virtual bool has_unsaved_work() const = 0;
  /// Whether the last attempt to save that work failed.
  [[nodiscard]] virtual bool cannot_save() const = 0;
  /// While growth is not allowed, the match refuses edits that would enlarge the file.
  virtual void allow_growth(bool allowed) = 0;
  /// Each is handed over once, when it has been decided.
  virtual std::optional<Contest> take_contest() { return std::nullopt; }
};

}  // namespace parlor
