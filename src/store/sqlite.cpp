#include "store/sqlite.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include "engine/utf8_path.hpp"

namespace parlor {

namespace {

constexpr int busy_timeout_ms = 2000;

void bind_parameter(SQLite::Statement& statement, int place, const SqlParameter& parameter) {
  if (const auto* number = std::get_if<std::int64_t>(&parameter)) statement.bind(place, *number);
  if (const auto* real = std::get_if<double>(&parameter)) statement.bind(place, *real);
  if (const auto* text = std::get_if<std::string_view>(&parameter)) statement.bind(place, std::string(*text));
  // A null pointer would bind NULL, not an empty blob.
  if (const auto* bytes = std::get_if<Bytes>(&parameter))
    statement.bindNoCopy(place, bytes->empty() ? static_cast<const void*>("") : bytes->data(),
                         static_cast<int>(bytes->size()));
}

SqlValue value_in(const SQLite::Column& column) {
  if (column.isNull()) return {};
  if (column.isInteger()) return column.getInt64();
  if (column.isFloat()) return column.getDouble();
  if (column.isText()) return column.getString();
  const auto* bytes = static_cast<const std::uint8_t*>(column.getBlob());
  return Buffer(bytes, bytes + column.getBytes());
}

}  // namespace

Sqlite::Sqlite(const std::filesystem::path& file)
    : Sqlite(std::make_unique<SQLite::Database>(utf8_of(file), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                                busy_timeout_ms)) {}

Rows Sqlite::run(Access /*access*/, const std::string& sql, std::span<const SqlParameter> parameters) {
  SQLite::Statement statement(*connection_, sql);
  int place = 0;
  for (const SqlParameter& one : parameters) bind_parameter(statement, ++place, one);
  Rows rows;
  const int width = statement.getColumnCount();
  for (int column = 0; column < width; ++column) rows.columns.emplace_back(statement.getColumnName(column));
  while (statement.executeStep()) {
    Row& row = rows.emplace_back();
    for (int column = 0; column < width; ++column)
      row.values.push_back(value_in(statement.getColumn(column)));
  }
  rows.changed = sqlite3_changes(connection_->getHandle());
  return rows;
}

std::unique_ptr<Database> claim_folder(const std::filesystem::path& folder) {
  auto claim = std::make_unique<Sqlite>(std::make_unique<SQLite::Database>(
      utf8_of(folder / "parlor.lock"), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE));
  try {
    claim->run_script("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (const SQLite::Exception& failure) {
    if (failure.getErrorCode() == SQLITE_BUSY) return nullptr;
    throw;
  }
  return claim;
}

}  // namespace parlor
