#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <type_traits>
#include <utility>

#include "core/bytes.hpp"
#include "engine/utf8_path.hpp"

namespace parlor {

constexpr int busy_timeout_ms = 2000;

template <class Value>
void bind_value(SQLite::Statement& statement, int place, const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    statement.bind(place, std::to_underlying(value));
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

inline Buffer blob_of(const SQLite::Column& column) {
  const auto* bytes = static_cast<const std::uint8_t*>(column.getBlob());
  return {bytes, bytes + column.getBytes()};
}

}  // namespace parlor
