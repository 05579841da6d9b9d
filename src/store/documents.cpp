#include "store/documents.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "store/replay_file.hpp"
#include "store/statement.hpp"

namespace parlor {

namespace {

constexpr std::string_view select_documents =
    "SELECT id, owner, game, kind, name, facts, bytes, kept, saved_at, file, revision, slot, replaced, "
    "played_at FROM documents WHERE NOT recording";

std::vector<Document> documents_where(SQLite::Database& database, const char* condition,
                                      const auto&... values) {
  std::vector<Document> found;
  auto row = prepare(database, std::string(select_documents) + " AND " + condition, values...);
  while (row.executeStep()) {
    const auto text = [&](int column) { return row.getColumn(column).getString(); };
    const auto number = [&](int column) { return row.getColumn(column).getInt64(); };
    found.push_back({text(0), ProfileId{number(1)}, text(2), text(3), text(4), text(5), number(6),
                     number(7) != 0, number(8), text(9), number(10), text(11), number(12) != 0, number(13)});
  }
  return found;
}

std::vector<std::string> files_being_recorded(SQLite::Database& database) {
  return first_column(prepare(database, "SELECT DISTINCT file FROM documents WHERE recording"));
}

void append_to(const std::filesystem::path& file, Bytes bytes) {
  std::ofstream out(file, std::ios::binary | std::ios::app);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush();
}

}  // namespace

Documents::Documents(SQLite::Database& database, DiskSpace& space, std::filesystem::path folder)
    : database_(database), space_(space), folder_(std::move(folder)) {
  std::filesystem::create_directories(folder_);
}

void Documents::recover() {
  for (const auto& file : files_being_recorded(database_)) close_recording(file);
  for (const Document& document : documents_where(database_, "file != '' AND kind != 'replay'")) {
    if (std::filesystem::exists(path_of(document.file + "-wal"))) outdate_facts(document.id);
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
      database_, "owner = ? AND game = ? AND slot = ? AND slot != '' AND NOT replaced", owner, game, slot);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

Buffer Documents::content(const Document& document) {
  if (document.file.empty())
    return blob_of(select_value(database_, "SELECT content FROM documents WHERE id = ?", document.id));
  Buffer bytes(std::filesystem::file_size(path_of(document.file)));
  std::ifstream file(path_of(document.file), std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

Usage Documents::kept_by(ProfileId owner) {
  auto row =
      prepare(database_, "SELECT count(*), total(bytes) FROM documents WHERE owner = ? AND kept", owner);
  row.executeStep();
  return {row.getColumn(0).getInt64(), row.getColumn(1).getInt64()};
}

bool Documents::has_room(ProfileId owner, std::int64_t bytes, Usage quota) {
  const Usage used = kept_by(owner);
  return used.documents < quota.documents && used.bytes + bytes <= quota.bytes;
}

void Documents::measure() {
  for (const std::string& file : std::exchange(undeleted_, {})) remove_file(file);
  std::int64_t bytes = select_value(database_, R"(
    SELECT (SELECT total(size) FROM (SELECT max(bytes) AS size FROM documents WHERE file != '' GROUP BY file))
         + (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size)")
                           .getInt64();
  for (const auto& file : files_being_recorded(database_)) {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(path_of(file), missing);
    if (!missing) bytes += static_cast<std::int64_t>(size);
  }
  space_.set_used(bytes);
}

Document Documents::insert(Document document, std::int64_t bytes, Bytes content) {
  if (document.id.empty())
    document.id = database_.execAndGet("SELECT lower(hex(randomblob(12)))").getString();
  try {
    execute(database_,
            "INSERT INTO documents (id, owner, game, kind, name, facts, bytes, kept, file, content, slot, "
            "replaced) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            document.id, document.owner, document.game, document.kind, document.name, document.facts, bytes,
            document.kept, document.file, content, document.slot, document.replaced);
  } catch (const std::exception&) {
    if (!document.file.empty()) remove_file(document.file);
    throw;
  }
  space_.add_used(bytes);
  return find(document.id).value();
}

Document Documents::add(Document document, Bytes content) {
  if (document.file.empty()) return insert(std::move(document), std::ssize(content), content);
  try {
    append_to(path_of(document.file), content);
  } catch (const std::exception&) {
    remove_file(document.file);
    throw;
  }
  return insert(std::move(document), std::ssize(content), {});
}

Document Documents::add(Document document, const ScratchFile& content) {
  const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(content.path()));
  // A rename fails if the owner has put the documents on another disk.
  std::error_code other_disk;
  std::filesystem::rename(content.path(), path_of(document.file), other_disk);
  if (other_disk) std::filesystem::copy_file(content.path(), path_of(document.file));
  return insert(std::move(document), bytes, {});
}

void Documents::update(const Document& document) {
  execute(database_,
          "UPDATE documents SET owner = ?1, name = ?2, kept = ?3, played_at = iif(owner = ?1, played_at, 0) "
          "WHERE id = ?4",
          document.owner, document.name, document.kept, document.id);
}

bool Documents::replace(const Document& document, Bytes content) {
  return execute(database_,
                 "UPDATE documents SET name = ?, facts = ?, content = ?, bytes = ?, saved_at = unixepoch(), "
                 "revision = revision + 1 WHERE id = ? AND owner = ? AND revision = ? AND file = ''",
                 document.name, document.facts, content, std::ssize(content), document.id, document.owner,
                 document.revision) > 0;
}

void Documents::update_size(const std::string& id) {
  const auto document = find(id);
  if (!document) return;
  const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(path_of(document->file)));
  if (bytes == document->bytes) return;
  execute(database_, "UPDATE documents SET bytes = ? WHERE id = ?", bytes, id);
  space_.add_used(bytes - document->bytes);
}

void Documents::touch(const std::string& id) {
  update_size(id);
  // Sorts after all of its owner's other documents, even within one second.
  execute(database_,
          "UPDATE documents AS this SET saved_at = max(unixepoch(), (SELECT coalesce(max(saved_at), 0) + 1 "
          "FROM documents WHERE owner = this.owner AND id != this.id)) WHERE id = ?",
          id);
}

void Documents::note_played(const std::string& id) {
  touch(id);
  execute(database_, "UPDATE documents SET played_at = saved_at WHERE id = ?", id);
}

Buffer Documents::picture(const Document& document) {
  return blob_of(select_value(database_, "SELECT picture FROM documents WHERE id = ?", document.id));
}

void Documents::set_picture(const Document& document, Bytes jpeg) {
  execute(database_, "UPDATE documents SET picture = ? WHERE id = ?", jpeg, document.id);
}

void Documents::remove(const Document& document) {
  const bool frees_its_file =
      !document.file.empty() &&
      !prepare(database_, "SELECT 1 FROM documents WHERE file = ? AND id != ?", document.file, document.id)
           .executeStep();
  // Delete the file first: even deleting a row needs some free space.
  if (frees_its_file) remove_file(document.file);
  space_.make_room(DiskSpace::Need::deletion);
  execute(database_, "DELETE FROM documents WHERE id = ?", document.id);
  if (frees_its_file || document.file.empty()) space_.add_used(-document.bytes);
}

void Documents::outdate_facts(const std::string& id) {
  execute(database_, "UPDATE documents SET stale_facts = 1, revision = revision + 1 WHERE id = ?", id);
}

std::vector<Document> Documents::with_stale_facts() { return documents_where(database_, "stale_facts"); }

void Documents::set_facts(const Document& document, const std::string& facts) {
  execute(database_, "UPDATE documents SET facts = ?, stale_facts = revision != ? WHERE id = ?", facts,
          document.revision, document.id);
}

void Documents::open_recording(const Document& document) {
  execute(database_,
          "INSERT INTO documents (id, owner, game, kind, file, kept, recording) VALUES (?, ?, ?, 'replay', "
          "?, 0, 1)",
          document.id, document.owner, document.game, document.file);
}

void Documents::append(const std::string& file, Bytes bytes) {
  append_to(path_of(file), bytes);
  space_.add_used(std::ssize(bytes));
}

void Documents::note_viewer(const std::string& id, const std::string& facts) {
  execute(database_, "UPDATE documents SET facts = ? WHERE id = ? AND recording", facts, id);
}

void Documents::close_recording(const std::string& file) {
  int shares = 0;
  if (std::ifstream recording(path_of(file), std::ios::binary); recording) {
    const auto index = read_replay_index(recording, CheckDepth::headings);
    if (index && !index->segments.empty() && (index->outcome || index->seconds() > 0)) {
      shares = execute(database_,
                       "UPDATE documents SET recording = 0, facts = json_patch(?, facts), bytes = ?, "
                       "saved_at = unixepoch() WHERE file = ?",
                       index->facts().dump(),
                       static_cast<std::int64_t>(std::filesystem::file_size(path_of(file))), file);
    }
  }
  if (shares > 0) return;
  remove_file(file);
  execute(database_, "DELETE FROM documents WHERE file = ?", file);
}

void Documents::prune_recordings(const RecordingBudget& budget) {
  const auto remove_all = [this](SQLite::Statement ids) {
    const std::vector<std::string> doomed = first_column(std::move(ids));
    for (const std::string& id : doomed) remove(find(id).value());
    return !doomed.empty();
  };
  remove_all(prepare(database_, R"(
    SELECT id FROM (
      SELECT id, kept, file, sum(bytes) OVER kept_then_newest AS total_bytes,
             sum(NOT kept AND file != '') OVER kept_then_newest AS recordings
      FROM documents WHERE NOT recording AND (kept OR id NOT IN held_replays)
      WINDOW kept_then_newest AS (PARTITION BY owner ORDER BY kept DESC, saved_at DESC, rowid DESC)
    ) WHERE NOT kept AND file != '' AND recordings > ? AND (total_bytes > ? OR recordings > ?))",
                     RecordingBudget::newest_spared, budget.quota.bytes, budget.quota.documents));
  // A shared file counts in full for each of its holders, and once in the total.
  constexpr const char* next_to_go = R"(
    WITH loose AS (
      SELECT file, max(bytes) AS size FROM documents WHERE file != '' GROUP BY file
      HAVING NOT max(kept OR recording OR id IN held_replays)
    )
    SELECT id FROM documents JOIN loose USING (file) WHERE (SELECT total(size) FROM loose) > ?
    ORDER BY sum(bytes) OVER (PARTITION BY owner) DESC, saved_at, documents.rowid LIMIT 1)";
  while (remove_all(prepare(database_, next_to_go, budget.total_bytes))) continue;
}

void Documents::remove_file(const std::string& file) {
  std::error_code in_use;
  std::filesystem::remove(path_of(file), in_use);
  if (in_use) return undeleted_.push_back(file);
  // A file that is itself a database may have these beside it.
  for (const char* suffix : {"-wal", "-shm", ".repair"})
    std::filesystem::remove(path_of(file + suffix), in_use);
}

}  // namespace parlor
