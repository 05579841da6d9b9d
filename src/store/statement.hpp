#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <type_traits>
#include <vector>

#include "core/bytes.hpp"
#include "engine/utf8_path.hpp"

namespace parlor {

constexpr int busy_timeout_ms = 2000;

template <class Value>
void bind_value(SQLite::Statement& statement, int place, const Value& value) {
  if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
    statement.bind(place, static_cast<std::int64_t>(value));
  } else if constexpr (std::is_convertible_v<Value, Bytes>) {
    // A null pointer would bind NULL, not an empty blob.
    statement.bind(place, value.empty() ? static_cast<const void*>("") : value.data(),
                   static_cast<int>(value.size()));
  } else {
    statement.bind(place, value);
  }
}

/// A statement with the values bound to its parameters, in order.
SQLite::Statement prepare(SQLite::Database& database, const std::string& sql, const auto&... values) {
  SQLite::Statement statement(database, sql);
  int place = 0;
  (bind_value(statement, ++place, values), ...);
  return statement;
}

/// Returns how many rows it changed.
int execute(SQLite::Database& database, const std::string& sql, const auto&... values) {
  return prepare(database, sql, values...).exec();
}

/// The first column of the first row. It throws if there is no row.
SQLite::Column select_value(SQLite::Database& database, const std::string& sql, const auto&... values) {
  SQLite::Statement row = prepare(database, sql, values...);
  row.executeStep();
  return row.getColumn(0);
}

inline std::vector<std::string> first_column(SQLite::Statement rows) {
  std::vector<std::string> texts;
  while (rows.executeStep()) texts.push_back(rows.getColumn(0).getString());
  return texts;
}

inline Buffer blob_of(const SQLite::Column& column) {
  const auto* bytes = static_cast<const std::uint8_t*>(column.getBlob());
  return {bytes, bytes + column.getBytes()};
}

}  // namespace parlor
