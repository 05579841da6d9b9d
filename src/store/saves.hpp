#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/game.hpp"
#include "store/documents.hpp"

namespace parlor {

/// One profile's slot in one game.
struct SlotKey {
  ProfileId owner{};
  std::string game;
  std::string slot;  ///< See `slot_name`.

  friend bool operator==(const SlotKey&, const SlotKey&) = default;
};

inline std::string slot_name(const SaveSlot& slot) { return slot.mode + "/" + slot.map; }
inline PersonId person_of(ProfileId profile) { return PersonId{std::to_underlying(profile)}; }

struct StoredSave {
  Document document;
  SavedGame game;
};

struct ScoreRow {
  std::int64_t points = 0;
  std::string details;
  std::int64_t scored_at = 0;  ///< In Unix seconds.
};

struct ScoreBoard {
  std::string board;
  int stars = 0;  ///< The highest of any score on the board.
  std::int64_t count = 0;
  std::vector<ScoreRow> best;
};

/// Saves, which are documents with a slot, and the scores and totals of finished games.
class Saves {
 public:
  static constexpr int replaced_per_slot = 5;

  Saves(Database& database, Documents& documents) : database_(database), documents_(documents) {}

  std::optional<StoredSave> find(const SlotKey& key);
  /// The `Pack::zip` that it is played with, or empty.
  Buffer pack_of(const Document& save);
  std::int64_t count(ProfileId owner);
  /// Over all profiles.
  std::int64_t total_bytes();

  /// Writes over the revision of the save that `document` names, or makes a new save if it has no id, and
  /// returns what to name in the next write. A stale write changes no save that is there: it becomes a new
  /// one, which is `replaced` if the slot is taken. A save keeps the first `Pack::zip` that it is given.
  Document write(Document document, const SavedGame& game, Bytes pack = {});
  /// Deletes that revision of the save, appends the scores and adds to the totals, in one transaction.
  /// Returns each score's rank, or zero for a profile that is gone. Without a save, only its `game` is set.
  std::vector<int> finish(const Document& save, const std::vector<Score>& scores,
                          const TalliesByPerson& totals);

  enum class Keep : bool { temporarily, permanently };
  /// Empties the save's slot. A slot keeps its newest `replaced_per_slot` replaced saves, and all permanent
  /// ones.
  void set_aside(const Document& save, Keep keep);
  /// Puts a replaced save back in its slot, and sets aside the one that is there.
  void restore(const Document& save);

  std::vector<ScoreBoard> scores(ProfileId profile, const std::string& game, int max_on_a_board);

  /// Gives slots to the saves of a version 1 database, and turns its lists of scores into rows. A document
  /// that the game cannot read is kept as it is.
  void upgrade(const Games& games);

 private:
  void mark_replaced(const Document& save, Keep keep);
  void add_to_profiles(const std::string& game, const TalliesByPerson& totals);
  int append(const std::string& game, const Score& score);
  void upgrade(const SaveFormat& format, const Document& document);

  Database& database_;
  Documents& documents_;
};

}  // namespace parlor
