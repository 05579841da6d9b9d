#include "store/saves.hpp"

#include <nlohmann/json.hpp>

#include "store/statement.hpp"

namespace parlor {

std::optional<StoredSave> Saves::find(const SlotKey& key) {
  const auto document = documents_.find(key.owner, key.game, key.slot);
  if (!document) return std::nullopt;
  StoredSave save{*document, {documents_.content(*document)}};
  for (auto row = prepare(database_, "SELECT profile, seat FROM saved_seats WHERE save = ?", document->id);
       row.executeStep();)
    save.game.seats[PersonId{row.getColumn(0).getInt64()}] = static_cast<Seat>(row.getColumn(1).getInt());
  for (auto row =
           prepare(database_, "SELECT profile, tallies FROM saved_tallies WHERE save = ?", document->id);
       row.executeStep();)
    nlohmann::json::parse(row.getColumn(1).getString())
        .get_to(save.game.tallies[PersonId{row.getColumn(0).getInt64()}]);
  return save;
}

Buffer Saves::pack_of(const Document& save) {
  auto row = prepare(database_, "SELECT content FROM saved_packs WHERE save = ?", save.id);
  return row.executeStep() ? blob_of(row.getColumn(0)) : Buffer();
}

std::int64_t Saves::count(ProfileId owner) {
  return select_value(database_, "SELECT count(*) FROM documents WHERE owner = ? AND slot != ''", owner)
      .getInt64();
}

std::int64_t Saves::total_bytes() {
  return database_
      .execAndGet(
          "SELECT total(bytes) + (SELECT total(length(content)) FROM saved_packs) FROM documents WHERE slot "
          "!= ''")
      .getInt64();
}

Document Saves::write(Document document, const SavedGame& game, Bytes pack) {
  SQLite::Transaction transaction(database_);
  if (documents_.replace(document, game.content)) {
    ++document.revision;
  } else {
    document.id.clear();
    document.replaced = documents_.find(document.owner, document.game, document.slot).has_value();
    document = documents_.add(document, game.content);
  }
  // Binding it costs a copy, so it is not bound at every save.
  if (!pack.empty() &&
      !prepare(database_, "SELECT 1 FROM saved_packs WHERE save = ?", document.id).executeStep())
    execute(database_, "INSERT INTO saved_packs VALUES (?, ?)", document.id, pack);
  execute(database_, "DELETE FROM saved_seats WHERE save = ?", document.id);
  for (const auto [person, seat] : game.seats) {
    execute(database_, "INSERT INTO saved_seats SELECT ?, id, ? FROM profiles WHERE id = ?", document.id,
            seat, person);
  }
  execute(database_, "DELETE FROM saved_tallies WHERE save = ?", document.id);
  for (const auto& [person, tallies] : game.tallies) {
    execute(database_, "INSERT INTO saved_tallies SELECT ?, id, ? FROM profiles WHERE id = ?", document.id,
            nlohmann::json(tallies).dump(), person);
  }
  transaction.commit();
  return document;
}

int Saves::append(const std::string& game, const Score& score) {
  const int added = execute(database_,
                            "INSERT INTO scores (profile, game, board, points, stars, details) "
                            "SELECT id, ?, ?, ?, ?, ? FROM profiles WHERE id = ?",
                            game, score.board, score.points, score.stars, score.details, score.person);
  if (added == 0) return 0;
  return select_value(
             database_,
             "SELECT count(*) FROM scores WHERE profile = ? AND game = ? AND board = ? AND points >= ?",
             score.person, game, score.board, score.points)
      .getInt();
}

std::vector<int> Saves::finish(const Document& save, const std::vector<Score>& scores,
                               const TalliesByPerson& totals) {
  SQLite::Transaction transaction(database_);
  execute(database_, "DELETE FROM documents WHERE id = ? AND owner = ? AND revision = ?", save.id, save.owner,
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
      execute(database_,
              "INSERT INTO tallies SELECT id, ?, ?, ? FROM profiles WHERE id = ? "
              "ON CONFLICT DO UPDATE SET total = total + excluded.total",
              game, name, amount, person);
    }
  }
}

/// `replaced` counts up within a slot, so that the one replaced longest ago is pruned first.
void Saves::mark_replaced(const Document& save, Keep keep) {
  execute(database_, R"(
    UPDATE documents AS this SET kept = ?, revision = revision + 1, replaced = 1 +
      (SELECT max(replaced) FROM documents WHERE owner = this.owner AND game = this.game AND slot = this.slot)
    WHERE id = ?)",
          keep, save.id);
}

void Saves::set_aside(const Document& save, Keep keep) {
  SQLite::Transaction transaction(database_);
  mark_replaced(save, keep);
  execute(database_, R"(
    DELETE FROM documents WHERE id IN (
      SELECT id FROM documents WHERE owner = ? AND game = ? AND slot = ? AND replaced AND NOT kept
      ORDER BY replaced DESC LIMIT -1 OFFSET ?))",
          save.owner, save.game, save.slot, replaced_per_slot);
  transaction.commit();
}

/// Nothing is pruned here: the two saves only swap places.
void Saves::restore(const Document& save) {
  if (!save.replaced) return;
  SQLite::Transaction transaction(database_);
  if (const auto current = documents_.find(save.owner, save.game, save.slot))
    mark_replaced(*current, Keep::permanently);
  execute(database_, "UPDATE documents SET replaced = 0, kept = 1, revision = revision + 1 WHERE id = ?",
          save.id);
  transaction.commit();
}

std::vector<ScoreBoard> Saves::scores(ProfileId profile, const std::string& game, int max_on_a_board) {
  std::vector<ScoreBoard> boards;
  auto row = prepare(database_, R"(
    SELECT board, most_stars, all_scores, points, details, scored_at FROM (
      SELECT *, max(stars) OVER one_board AS most_stars, count(*) OVER one_board AS all_scores,
             min(id) OVER one_board AS first, row_number() OVER (one_board ORDER BY points DESC, id) AS place
      FROM scores WHERE profile = ? AND game = ? WINDOW one_board AS (PARTITION BY board)
    ) WHERE place <= ? ORDER BY first, place)",
                     profile, game, max_on_a_board);
  while (row.executeStep()) {
    const std::string board = row.getColumn(0).getString();
    if (boards.empty() || boards.back().board != board)
      boards.push_back({board, row.getColumn(1).getInt(), row.getColumn(2).getInt64()});
    boards.back().best.push_back(
        {row.getColumn(3).getInt64(), row.getColumn(4).getString(), row.getColumn(5).getInt64()});
  }
  return boards;
}

void Saves::upgrade(const Games& games) {
  SQLite::Transaction transaction(database_);
  for (const auto& game : games) {
    if (game->save_format() == nullptr) continue;
    // Version 1 gave facts to every document but those that a match wrote.
    const auto ids = first_column(
        prepare(database_,
                "SELECT id FROM documents WHERE game = ? AND slot = '' AND file = '' AND facts = '{}' "
                "ORDER BY saved_at DESC",
                std::string(game->id())));
    for (const std::string& id : ids) upgrade(*game->save_format(), documents_.find(id).value());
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
      execute(database_, "UPDATE scores SET scored_at = ? WHERE id = last_insert_rowid()", document.saved_at);
    }
    return documents_.remove(document);
  }
  // Version 1 left an empty save behind a game that had ended, and named a save for its mode.
  if (content.empty()) return documents_.remove(document);
  const SaveSummary summary = format.summarize(content).value_or(SaveSummary{{document.name, ""}, "{}"});
  const std::string slot = slot_name(summary.slot);
  execute(database_, "UPDATE documents SET slot = ?, facts = ?, replaced = ? WHERE id = ?", slot,
          summary.facts, documents_.find(document.owner, document.game, slot).has_value(), document.id);
}

}  // namespace parlor
