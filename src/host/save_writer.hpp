#pragma once

#include <memory>

#include "host/async_store.hpp"
#include "host/game_selection.hpp"

namespace parlor {

/// Writes one match's saves, scores and totals. One write is under way at a time, and only the latest
/// save waits behind it, so a slow disk gets no queue. A write that fails is tried again until it works.
class SaveWriter : public std::enable_shared_from_this<SaveWriter> {
 public:
  struct Target {
    SlotKey key;
    std::shared_ptr<const Game> game;  ///< The save carries its pack.
    ChosenPack pack;
    std::string source;  ///< The id of the document that the room was made with.
    std::optional<Document> resumed;
  };
  /// Called when a write has ended, with the rank of each score that it stored. It may destroy the writer.
  using OnWritten = std::function<void(const std::map<PersonId, int>& ranks)>;

  SaveWriter(Loop& loop, AsyncStore& store, Target target, OnWritten on_written);

  void save(SavedGame game);
  /// Later saves are ignored.
  void finish(std::vector<Score> scores, TalliesByPerson totals);

  [[nodiscard]] bool busy() const { return writing_ || pending_ != nullptr; }
  /// Whether its last write failed.
  [[nodiscard]] bool failing() const { return !failure_.empty(); }
  /// What to tell the players, as a key in the page's catalogue. Empty if all is well.
  [[nodiscard]] std::string failure() const;

 private:
  struct Write {
    std::optional<SavedGame> game;  ///< Nothing if the write is that of `finish`.
    std::vector<Score> scores;
    TalliesByPerson totals;
  };
  struct Written {
    Document document;
    std::map<PersonId, int> ranks;
    std::string refusal;
  };

  static Written write(Store& store, const Target& target, Document document, const Write& wanted);
  void write_next();
  void on_write_done(const std::shared_ptr<const Write>& tried, const Expected<Written>& written);

  Loop& loop_;
  AsyncStore& store_;
  Target target_;
  OnWritten on_written_;
  Document document_;  ///< The revision that the next write replaces.
  std::shared_ptr<const Write> pending_;
  bool writing_ = false;
  bool finished_ = false;
  std::string failure_;
  std::unique_ptr<Timer> retry_;
};

}  // namespace parlor
