// Saved games and scores, as a game sees them. docs/saves.md describes what the host does with them.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"
#include "engine/options.hpp"
#include "engine/seat.hpp"

namespace parlor {

/// A profile has one save for each game, mode and map.
struct SaveSlot {
  std::string mode;
  std::string map;

  friend bool operator==(const SaveSlot&, const SaveSlot&) = default;
};

/// Counts, such as wins and kills, by name.
using Tallies = std::map<std::string, std::int64_t>;
using TalliesByPerson = std::map<PersonId, Tallies>;

struct SavedGame {
  Buffer content;
  /// Who sat where, so that each gets their own seat back.
  std::map<PersonId, Seat> seats;
  /// What each has earned so far, which counts once the game ends. The host fills this in.
  TalliesByPerson tallies;
};

struct SaveSummary {
  SaveSlot slot;
  std::string facts;  ///< A JSON object, from which the page describes the save.
};

/// One person's result in a finished game.
struct Score {
  PersonId person{};
  std::string board;  ///< Scores are ranked against the same person's others on this board.
  std::int64_t points = 0;
  int stars = 0;
  std::string details = "{}";  ///< A JSON object, for the page.
};

/// What a room's options say to do if its slot has a save.
enum class SaveIntent : std::uint8_t { resume, ask, start_over };

/// The part of a game that has saves. It is called on any thread.
class SaveFormat {
 public:
  virtual ~SaveFormat() = default;

  /// The kind of document that a save is.
  [[nodiscard]] virtual std::string_view save_kind() const = 0;
  /// Whether a match with these options is saved at all.
  [[nodiscard]] virtual bool is_saved(const Options& /*options*/) const { return true; }
  /// `document` is as in `MatchSetup`, and may be null.
  [[nodiscard]] virtual Expected<SaveSlot> slot_for(const Options& options, const Buffer* document) const = 0;
  /// The options that a room needs to resume that save, such as those that decide its seats.
  [[nodiscard]] virtual OptionValues options_of(Bytes /*content*/) const { return {}; }
  [[nodiscard]] virtual SaveIntent intent_of(const Options& /*options*/) const { return SaveIntent::ask; }
  /// Nothing if the save is damaged, or of a later version.
  [[nodiscard]] virtual std::optional<SaveSummary> summarize(Bytes content) const = 0;
  /// The scores in a document that version 1 of the database kept them in. Nothing if it is not one.
  [[nodiscard]] virtual std::optional<std::vector<Score>> read_score_list(std::string_view /*kind*/,
                                                                          Bytes /*content*/) const {
    return std::nullopt;
  }
};

}  // namespace parlor
