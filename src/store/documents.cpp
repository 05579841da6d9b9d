#include "store/documents.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "engine/file_bytes.hpp"
#include "store/replay_file.hpp"

namespace parlor {

namespace {

constexpr std::string_view select_documents =
    "SELECT id, owner, game, kind, name, facts, bytes, kept, saved_at, file, revision, slot, replaced, "
    "played_at FROM documents WHERE recording = 0";

std::vector<Document> documents_where(Database& database, const char* condition, const auto&... values) {
  std::vector<Document> found;
  for (const Row& row : database.select(std::string(select_documents) + " AND " + condition, values...)) {
    found.push_back({row.text(0), ProfileId{row.number(1)}, row.text(2), row.text(3), row.text(4),
                     row.text(5), row.number(6), row.flag(7), row.number(8), row.text(9), row.number(10),
                     row.text(11), row.flag(12), row.number(13)});
  }
  return found;
}

std::vector<std::string> files_being_recorded(Database& database) {
  return database.select("SELECT DISTINCT file FROM documents WHERE recording = 1").first_column();
}

std::string new_document_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
}

}  // namespace

void Documents::close_recordings() {
  for (const auto& file : files_being_recorded(database_)) close_recording(file);
}

void Documents::note_interrupted_edits() {
  for (const Document& document : documents_where(database_, "file != '' AND kind != 'replay'")) {
    if (files_.size(document.file + "-wal")) outdate_facts(document.id);
  }
}

std::vector<Document> Documents::list(ProfileId owner, const std::string& game, const std::string& kind) {
  return documents_where(
      database_, "owner = ? AND ? IN ('', game) AND ? IN ('', kind) ORDER BY saved_at DESC, rowid DESC",
      owner, game, kind);
}

std::optional<Document> Documents::find(const std::string& id) {
  const auto found = documents_where(database_, "id = ?", id);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::optional<Document> Documents::find(ProfileId owner, const std::string& game, const std::string& slot) {
  const auto found = documents_where(
      database_, "owner = ? AND game = ? AND slot = ? AND slot != '' AND replaced = 0", owner, game, slot);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

Buffer Documents::content(const Document& document) {
  if (document.file.empty())
    return database_.select_one("SELECT content FROM documents WHERE id = ?", document.id).blob(0);
  const LocalFile file = file_of(document);
  return read_bytes<Buffer>(file.path, std::filesystem::file_size(file.path)).value();
}

Usage Documents::kept_by(ProfileId owner) {
  const Row row = database_.select_one(
      "SELECT count(*), CAST(sum(bytes) AS BIGINT) FROM documents WHERE owner = ? AND kept = 1", owner);
  return {row.number(0), row.number(1)};
}

bool Documents::has_room(ProfileId owner, std::int64_t bytes, Usage quota) {
  const Usage used = kept_by(owner);
  return used.documents < quota.documents && used.bytes + bytes <= quota.bytes;
}

void Documents::measure() {
  const auto sum = [this](const char* sql) { return database_.select_one(sql).number(0); };
  if (database_.is_shared()) {
    return space_.set_used(sum("SELECT CAST(sum(bytes) AS BIGINT) FROM files") +
                           sum("SELECT CAST(sum(bytes) AS BIGINT) FROM documents WHERE file = ''"));
  }
  std::int64_t bytes =
      sum("SELECT sum(size) FROM (SELECT max(bytes) AS size FROM documents WHERE file != '' GROUP BY file)") +
      sum("SELECT (page_count - freelist_count) * page_size "
          "FROM pragma_page_count, pragma_freelist_count, pragma_page_size");
  for (const auto& file : files_being_recorded(database_)) bytes += files_.size(file).value_or(0);
  space_.set_used(bytes);
}

Document Documents::insert(Document document, std::int64_t bytes, Bytes content) {
  if (document.id.empty()) document.id = new_document_id();
  try {
    database_.execute(
        "INSERT INTO documents (id, owner, game, kind, name, facts, bytes, kept, file, content, slot, "
        "replaced) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        document.id, document.owner, document.game, document.kind, document.name, document.facts, bytes,
        document.kept, document.file, content, document.slot, document.replaced);
  } catch (const std::exception&) {
    if (!document.file.empty()) files_.remove(document.file);
    throw;
  }
  space_.add_used(bytes);
  return find(document.id).value();
}

Document Documents::add(Document document, Bytes content) {
  if (document.file.empty()) return insert(std::move(document), std::ssize(content), content);
  try {
    files_.append(document.file, content);
  } catch (const std::exception&) {
    files_.remove(document.file);
    throw;
  }
  return insert(std::move(document), std::ssize(content), {});
}

Document Documents::add(Document document, const ScratchFile& content) {
  const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(content.path()));
  files_.add(document.file, content.path());
  return insert(std::move(document), bytes, {});
}

void Documents::update(const Document& document) {
  database_.execute(
      "UPDATE documents SET owner = ?1, name = ?2, kept = ?3, "
      "played_at = CASE WHEN owner = ?1 THEN played_at ELSE 0 END WHERE id = ?4",
      document.owner, document.name, document.kept, document.id);
}

bool Documents::replace(const Document& document, Bytes content) {
  return database_.execute(
             "UPDATE documents SET name = ?, facts = ?, content = ?, bytes = ?, saved_at = unixepoch(), "
             "revision = revision + 1 WHERE id = ? AND owner = ? AND revision = ? AND file = ''",
             document.name, document.facts, content, std::ssize(content), document.id, document.owner,
             document.revision) > 0;
}

void Documents::update_size(const std::string& id) {
  const auto document = find(id);
  if (!document) return;
  const auto bytes = files_.size(document->file).value();
  if (bytes == document->bytes) return;
  database_.execute("UPDATE documents SET bytes = ? WHERE id = ?", bytes, id);
  space_.add_used(bytes - document->bytes);
}

void Documents::touch(const std::string& id) {
  update_size(id);
  // Sorts after all of its owner's other documents, even within one second.
  database_.execute(R"(
    UPDATE documents AS this SET saved_at = (
      SELECT CASE WHEN max(saved_at) >= unixepoch() THEN max(saved_at) + 1 ELSE unixepoch() END
      FROM documents WHERE owner = this.owner AND id != this.id)
    WHERE id = ?)",
                    id);
}

void Documents::note_played(const std::string& id) {
  touch(id);
  database_.execute("UPDATE documents SET played_at = saved_at WHERE id = ?", id);
}

Buffer Documents::picture(const Document& document) {
  return database_.select_one("SELECT picture FROM documents WHERE id = ?", document.id).blob(0);
}

void Documents::set_picture(const Document& document, Bytes jpeg) {
  database_.execute("UPDATE documents SET picture = ? WHERE id = ?", jpeg, document.id);
}

void Documents::remove(const Document& document) {
  const bool frees_its_file =
      !document.file.empty() &&
      database_
          .select("SELECT 1 FROM documents WHERE file = ? AND id != ? LIMIT 1", document.file, document.id)
          .empty();
  // Delete the file first: even deleting a row needs some free space.
  if (frees_its_file) files_.remove(document.file);
  space_.make_room(DiskSpace::Need::deletion);
  database_.execute("DELETE FROM documents WHERE id = ?", document.id);
  if (frees_its_file || document.file.empty()) space_.add_used(-document.bytes);
}

void Documents::outdate_facts(const std::string& id) {
  database_.execute("UPDATE documents SET stale_facts = 1, revision = revision + 1 WHERE id = ?", id);
}

std::vector<Document> Documents::with_stale_facts() { return documents_where(database_, "stale_facts = 1"); }

void Documents::set_facts(const Document& document, const std::string& facts) {
  database_.execute(
      "UPDATE documents SET facts = ?, stale_facts = CAST(revision != ? AS INTEGER) WHERE id = ?", facts,
      document.revision, document.id);
}

void Documents::open_recording(const Document& document) {
  database_.execute(
      "INSERT INTO documents (id, owner, game, kind, file, kept, recording) VALUES (?, ?, ?, 'replay', "
      "?, 0, 1)",
      document.id, document.owner, document.game, document.file);
}

void Documents::append(const std::string& file, Bytes bytes) {
  files_.append(file, bytes);
  space_.add_used(std::ssize(bytes));
}

void Documents::note_viewer(const std::string& id, const std::string& facts) {
  database_.execute("UPDATE documents SET facts = ? WHERE id = ? AND recording = 1", facts, id);
}

void Documents::close_recording(const std::string& file) {
  const Rows shares = database_.select("SELECT id, facts FROM documents WHERE file = ?", file);
  const LocalFile local = files_.read(file);
  if (std::ifstream recording(local.path, std::ios::binary); recording && !shares.empty()) {
    const auto index = read_replay_index(recording, CheckDepth::headings);
    if (index && !index->segments.empty() && (index->outcome || index->seconds() > 0)) {
      Transaction transaction(database_);
      for (const Row& share : shares) {
        nlohmann::json facts = index->facts();
        facts.merge_patch(nlohmann::json::parse(share.text(1)));
        database_.execute(
            "UPDATE documents SET recording = 0, facts = ?, bytes = ?, saved_at = unixepoch() WHERE id = ?",
            facts.dump(), std::filesystem::file_size(local.path), share.text(0));
      }
      return transaction.commit();
    }
  }
  files_.remove(file);
  database_.execute("DELETE FROM documents WHERE file = ?", file);
}

void Documents::prune_recordings(const RecordingBudget& budget) {
  const Rows over_quota =
      database_.select(R"(
    SELECT id FROM (
      SELECT id, kept, file, sum(bytes) OVER kept_then_newest AS total_bytes,
             count(*) FILTER (WHERE kept = 0 AND file != '') OVER kept_then_newest AS recordings
      FROM documents WHERE recording = 0 AND (kept = 1 OR id NOT IN (SELECT id FROM held_replays))
      WINDOW kept_then_newest AS (PARTITION BY owner ORDER BY kept DESC, saved_at DESC, rowid DESC)
    ) AS counted WHERE kept = 0 AND file != '' AND recordings > ? AND (total_bytes > ? OR recordings > ?))",
                       RecordingBudget::newest_spared, budget.quota.bytes, budget.quota.documents);
  for (const std::string& id : over_quota.first_column()) remove_if_there(id);
  while (prune_toward(budget.total_bytes)) continue;
}

/// A recording goes when its profile has the most, which is when it and the profile's newer ones add up to
/// the most. A shared file counts in full for each of its holders, and once in the total.
bool Documents::prune_toward(std::int64_t total_bytes) {
  const Rows doomed = database_.select(R"(
    WITH loose AS (
      SELECT file, max(bytes) AS size, count(*) AS shares FROM documents WHERE file != '' GROUP BY file
      HAVING count(*) FILTER (WHERE kept = 1 OR recording = 1 OR id IN (SELECT id FROM held_replays)) = 0
    ), budget AS (SELECT CAST(sum(size) AS BIGINT) - ? AS excess FROM loose)
    SELECT id, file, size, shares, excess FROM documents JOIN loose USING (file), budget WHERE excess > 0
    ORDER BY sum(bytes) OVER (PARTITION BY owner ORDER BY saved_at DESC, documents.rowid DESC) DESC,
             saved_at, documents.rowid
    LIMIT 1000)",
                                       total_bytes);
  std::int64_t freed = 0;
  std::map<std::string, std::int64_t> shares_removed;
  for (const Row& row : doomed) {
    remove_if_there(row.text(0));
    if (++shares_removed[row.text(1)] == row.number(3)) freed += row.number(2);
    if (freed >= row.number(4)) return false;
  }
  return !doomed.empty();
}

/// Another node may be pruning too.
void Documents::remove_if_there(const std::string& id) {
  if (const auto document = find(id)) remove(*document);
}

}  // namespace parlor
