#include "store/documents.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "store/replay_file.hpp"
#include "store/statement.hpp"

namespace parlor {

namespace {

constexpr std::string_view select_documents =
    "SELECT id, owner, game, kind, name, facts, bytes, kept, saved_at, file FROM documents WHERE NOT "
    "recording";

std::vector<Document> documents_where(SQLite::Database& database, const char* condition,
                                      const auto&... values) {
  std::vector<Document> found;
  auto row = prepare(database, std::string(select_documents) + " AND " + condition, values...);
  while (row.executeStep()) {
    const auto text = [&](int column) { return row.getColumn(column).getString(); };
    const auto number = [&](int column) { return row.getColumn(column).getInt64(); };
    found.push_back({text(0), ProfileId{number(1)}, text(2), text(3), text(4), text(5), number(6),
                     number(7) != 0, number(8), text(9)});
  }
  return found;
}

std::vector<std::string> first_column(SQLite::Statement rows) {
  std::vector<std::string> texts;
  while (rows.executeStep()) texts.push_back(rows.getColumn(0).getString());
  return texts;
}

}  // namespace

Documents::Documents(SQLite::Database& database, std::filesystem::path folder)
    : database_(database), folder_(std::move(folder)) {
  std::filesystem::create_directories(folder_);
  for (const auto& file :
       first_column(prepare(database_, "SELECT DISTINCT file FROM documents WHERE recording")))
    close_recording(file);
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

Buffer Documents::content(const Document& document) {
  if (document.file.empty()) {
    auto row = prepare(database_, "SELECT content FROM documents WHERE id = ?", document.id);
    row.executeStep();
    return blob_of(row.getColumn(0));
  }
  Buffer bytes(std::filesystem::file_size(path_of(document.file)));
  std::ifstream file(path_of(document.file), std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

Usage Documents::usage(ProfileId owner) {
  auto row =
      prepare(database_, "SELECT count(*), total(bytes) FROM documents WHERE owner = ? AND kept", owner);
  row.executeStep();
  return {row.getColumn(0).getInt64(), row.getColumn(1).getInt64()};
}

bool Documents::has_room(ProfileId owner, std::int64_t bytes, Usage quota) {
  const Usage used = usage(owner);
  return used.documents < quota.documents && used.bytes + bytes <= quota.bytes;
}

Document Documents::add(Document document, Bytes content) {
  if (document.id.empty())
    document.id = database_.execAndGet("SELECT lower(hex(randomblob(12)))").getString();
  try {
    if (!document.file.empty()) append(document.file, content);
    prepare(database_,
            "INSERT INTO documents (id, owner, game, kind, name, facts, bytes, kept, file, content) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            document.id, document.owner, document.game, document.kind, document.name, document.facts,
            std::ssize(content), static_cast<int>(document.kept), document.file,
            document.file.empty() ? content : Bytes{})
        .exec();
  } catch (const std::exception&) {
    if (!document.file.empty()) std::filesystem::remove(path_of(document.file));
    throw;
  }
  return find(document.id).value();
}

void Documents::update(const Document& document) {
  prepare(database_, "UPDATE documents SET owner = ?, name = ?, facts = ?, kept = ? WHERE id = ?",
          document.owner, document.name, document.facts, static_cast<int>(document.kept), document.id)
      .exec();
}

void Documents::weigh(const std::string& id) {
  const auto document = find(id);
  if (!document) return;
  const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(path_of(document->file)));
  if (bytes != document->bytes)
    prepare(database_, "UPDATE documents SET bytes = ? WHERE id = ?", bytes, id).exec();
}

void Documents::touch(const std::string& id) {
  weigh(id);
  // Later than all of its owner's others, even within one second.
  prepare(database_,
          "UPDATE documents AS this SET saved_at = max(unixepoch(), (SELECT coalesce(max(saved_at), 0) + 1 "
          "FROM documents WHERE owner = this.owner AND id != this.id)) WHERE id = ?",
          id)
      .exec();
}

Buffer Documents::picture(const Document& document) {
  auto row = prepare(database_, "SELECT picture FROM documents WHERE id = ?", document.id);
  row.executeStep();
  return blob_of(row.getColumn(0));
}

void Documents::set_picture(const Document& document, Bytes jpeg) {
  prepare(database_, "UPDATE documents SET picture = ? WHERE id = ?", jpeg, document.id).exec();
}

void Documents::remove(const Document& document) {
  prepare(database_, "DELETE FROM documents WHERE id = ?", document.id).exec();
  if (!document.file.empty() &&
      !prepare(database_, "SELECT 1 FROM documents WHERE file = ?", document.file).executeStep())
    remove_file(document.file);
}

bool Documents::save(ProfileId owner, const std::string& game, const DocumentName& name, Bytes content,
                     Usage quota) {
  const int changed = prepare(database_,
                              "UPDATE documents SET content = ?, bytes = ?, saved_at = unixepoch() "
                              "WHERE owner = ? AND game = ? AND kind = ? AND name = ? AND file = ''",
                              content, std::ssize(content), owner, game, name.kind, name.name)
                          .exec();
  if (changed > 0) return true;
  if (!has_room(owner, std::ssize(content), quota)) return false;
  add({.owner = owner, .game = game, .kind = name.kind, .name = name.name}, content);
  return true;
}

std::optional<Buffer> Documents::load(ProfileId owner, const std::string& game, const DocumentName& name) {
  const auto found = documents_where(database_, "owner = ? AND game = ? AND kind = ? AND name = ?", owner,
                                     game, name.kind, name.name);
  return found.empty() ? std::nullopt : std::optional(content(found[0]));
}

void Documents::open_recording(const Document& document) {
  prepare(database_,
          "INSERT INTO documents (id, owner, game, kind, file, kept, recording) VALUES (?, ?, ?, 'replay', "
          "?, 0, 1)",
          document.id, document.owner, document.game, document.file)
      .exec();
}

void Documents::append(const std::string& file, Bytes bytes) {
  std::ofstream out(path_of(file), std::ios::binary | std::ios::app);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush();
}

void Documents::close_recording(const std::string& file) {
  int shares = 0;
  if (std::ifstream recording(path_of(file), std::ios::binary); recording) {
    const auto index = read_replay_index(recording, Scrutiny::headings);
    if (index && !index->segments.empty()) {
      shares = prepare(database_,
                       "UPDATE documents SET recording = 0, facts = ?, bytes = ?, saved_at = unixepoch() "
                       "WHERE file = ?",
                       index->facts().dump(),
                       static_cast<std::int64_t>(std::filesystem::file_size(path_of(file))), file)
                   .exec();
    }
  }
  if (shares == 0) remove_file(file);
}

void Documents::prune_recordings(std::int64_t budget_bytes) {
  auto too_old = prepare(database_, R"(
    SELECT file FROM (
      SELECT file, sum(max(bytes)) OVER (ORDER BY max(saved_at) DESC, max(rowid) DESC) AS with_newer
      FROM documents WHERE file != '' GROUP BY file HAVING NOT max(kept OR recording)
    ) WHERE with_newer > ?)",
                         budget_bytes);
  for (const auto& file : first_column(std::move(too_old))) remove_file(file);
}

void Documents::remove_file(const std::string& file) {
  prepare(database_, "DELETE FROM documents WHERE file = ?", file).exec();
  // A file that is itself a database may have these beside it.
  for (const char* suffix : {"", "-wal", "-shm"}) std::filesystem::remove(path_of(file + suffix));
}

}  // namespace parlor
