#include "store/saves.hpp"

#include <nlohmann/json.hpp>

namespace parlor {

std::optional<StoredSave> Saves::find(const SlotKey& key) {
  const auto document = documents_.find(key.owner, key.game, key.slot);
  if (!document) return std::nullopt;
  StoredSave save{*document, {documents_.content(*document)}};
  for (const Row& row :
       database_.select("SELECT profile, seat FROM saved_seats WHERE save = ?", document->id))
    save.game.seats[PersonId{row.number(0)}] = static_cast<Seat>(row.number(1));
  for (const Row& row :
       database_.select("SELECT profile, tallies FROM saved_tallies WHERE save = ?", document->id))
    nlohmann::json::parse(row.text(1)).get_to(save.game.tallies[PersonId{row.number(0)}]);
  return save;
}

Buffer Saves::pack_of(const Document& save) {
  const Rows found = database_.select("SELECT content FROM saved_packs WHERE save = ?", save.id);
  return found.empty() ? Buffer() : found[0].blob(0);
}

std::int64_t Saves::count(ProfileId owner) {
  return database_.select_one("SELECT count(*) FROM documents WHERE owner = ? AND slot != ''", owner)
      .number(0);
}

std::int64_t Saves::total_bytes() {
  const Row sums = database_.select_one(
      "SELECT CAST(sum(bytes) AS BIGINT), (SELECT sum(length(content)) FROM saved_packs) "
      "FROM documents WHERE slot != ''");
  return sums.number(0) + sums.number(1);
}

Document Saves::write(Document document, const SavedGame& game, Bytes pack) {
  Transaction transaction(database_);
  if (documents_.replace(document, game.content)) {
    ++document.revision;
  } else {
    document.id.clear();
    document.replaced = documents_.find(document.owner, document.game, document.slot).has_value();
    document = documents_.add(document, game.content);
  }
  // Binding it costs a copy, so it is not bound at every save.
  if (!pack.empty() && database_.select("SELECT 1 FROM saved_packs WHERE save = ?", document.id).empty())
    database_.execute("INSERT INTO saved_packs VALUES (?, ?)", document.id, pack);
  database_.execute("DELETE FROM saved_seats WHERE save = ?", document.id);
  for (const auto [person, seat] : game.seats) {
    database_.execute("INSERT INTO saved_seats SELECT ?, id, ? FROM profiles WHERE id = ?", document.id, seat,
                      person);
  }
  database_.execute("DELETE FROM saved_tallies WHERE save = ?", document.id);
  for (const auto& [person, tallies] : game.tallies) {
    database_.execute("INSERT INTO saved_tallies SELECT ?, id, ? FROM profiles WHERE id = ?", document.id,
                      nlohmann::json(tallies).dump(), person);
  }
  transaction.commit();
  return document;
}

int Saves::append(const std::string& game, const Score& score) {
  const auto added = database_.execute(
      "INSERT INTO scores (profile, game, board, points, stars, details) "
      "SELECT id, ?, ?, ?, ?, ? FROM profiles WHERE id = ?",
      game, score.board, score.points, score.stars, score.details, score.person);
  if (added == 0) return 0;
  return database_
      .select_one("SELECT count(*) FROM scores WHERE profile = ? AND game = ? AND board = ? AND points >= ?",
                  score.person, game, score.board, score.points)
      .small_number(0);
}

std::vector<int> Saves::finish(const Document& save, const std::vector<Score>& scores,
                               const TalliesByPerson& totals) {
  Transaction transaction(database_);
  database_.execute("DELETE FROM documents WHERE id = ? AND owner = ? AND revision = ?", save.id, save.owner,
                    save.revision);
  std::vector<int> ranks;
  ranks.reserve(scores.size());
  for (const Score& score : scores) ranks.push_back(append(save.game, score));
  add_to_profiles(save.game, totals);
  transaction.commit();
  return ranks;
}

void Saves::add_to_profiles(const std::string& game, const TalliesByPerson& totals) {
  for (const auto& [person, tallies] : totals) {
    for (const auto& [name, amount] : tallies) {
      database_.execute(
          "INSERT INTO tallies SELECT id, ?, ?, ? FROM profiles WHERE id = ? "
          "ON CONFLICT (profile, game, name) DO UPDATE SET total = tallies.total + excluded.total",
          game, name, amount, person);
    }
  }
}

/// `replaced` counts up within a slot, so that the one replaced longest ago is pruned first.
void Saves::mark_replaced(const Document& save, Keep keep) {
  database_.execute(R"(
    UPDATE documents AS this SET kept = ?, revision = revision + 1, replaced = 1 +
      (SELECT max(replaced) FROM documents WHERE owner = this.owner AND game = this.game AND slot = this.slot)
    WHERE id = ?)",
                    keep, save.id);
}

void Saves::set_aside(const Document& save, Keep keep) {
  Transaction transaction(database_);
  mark_replaced(save, keep);
  database_.execute(R"(
    DELETE FROM documents WHERE id IN (
      SELECT id FROM documents WHERE owner = ? AND game = ? AND slot = ? AND replaced > 0 AND kept = 0
      ORDER BY replaced DESC LIMIT ? OFFSET ?))",
                    save.owner, save.game, save.slot, no_limit, replaced_per_slot);
  transaction.commit();
}

/// Nothing is pruned here: the two saves only swap places.
void Saves::restore(const Document& save) {
  if (!save.replaced) return;
  Transaction transaction(database_);
  if (const auto current = documents_.find(save.owner, save.game, save.slot))
    mark_replaced(*current, Keep::permanently);
  database_.execute("UPDATE documents SET replaced = 0, kept = 1, revision = revision + 1 WHERE id = ?",
                    save.id);
  transaction.commit();
}

std::vector<ScoreBoard> Saves::scores(ProfileId profile, const std::string& game, int max_on_a_board) {
  std::vector<ScoreBoard> boards;
  const Rows rows = database_.select(R"(
    SELECT board, most_stars, all_scores, points, details, scored_at FROM (
      SELECT *, max(stars) OVER one_board AS most_stars, count(*) OVER one_board AS all_scores,
             min(id) OVER one_board AS first_id, row_number() OVER (one_board ORDER BY points DESC, id) AS place
      FROM scores WHERE profile = ? AND game = ? WINDOW one_board AS (PARTITION BY board)
    ) AS ranked WHERE place <= ? ORDER BY first_id, place)",
                                     profile, game, max_on_a_board);
  for (const Row& row : rows) {
    if (boards.empty() || boards.back().board != row.text(0))
      boards.push_back({row.text(0), row.small_number(1), row.number(2)});
    boards.back().best.push_back({row.number(3), row.text(4), row.number(5)});
  }
  return boards;
}

void Saves::upgrade(const Games& games) {
  Transaction transaction(database_);
  for (const auto& game : games) {
    if (game->save_format() == nullptr) continue;
    // Version 1 gave facts to every document but those that a match wrote.
    const auto ids = database_.select(
        "SELECT id FROM documents WHERE game = ? AND slot = '' AND file = '' AND facts = '{}' "
        "ORDER BY saved_at DESC",
        game->id());
    for (const std::string& id : ids.first_column())
      upgrade(*game->save_format(), documents_.find(id).value());
  }
  transaction.commit();
}

void Saves::upgrade(const SaveFormat& format, const Document& document) {
  const Buffer content = documents_.content(document);
  if (document.kind != format.save_kind()) {
    auto scores = format.read_score_list(document.kind, content);
    if (!scores) return;
    for (Score& score : *scores) {
      score.person = person_of(document.owner);
      append(document.game, score);
      database_.execute("UPDATE scores SET scored_at = ? WHERE id = last_insert_rowid()", document.saved_at);
    }
    return documents_.remove(document);
  }
  // Version 1 left an empty save behind a game that had ended, and named a save for its mode.
  if (content.empty()) return documents_.remove(document);
  const SaveSummary summary = format.summarize(content).value_or(SaveSummary{{document.name, ""}, "{}"});
  const std::string slot = slot_name(summary.slot);
  database_.execute("UPDATE documents SET slot = ?, facts = ?, replaced = ? WHERE id = ?", slot,
                    summary.facts, documents_.find(document.owner, document.game, slot).has_value(),
                    document.id);
}

}  // namespace parlor
