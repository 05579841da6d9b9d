#pragma once

#include <nlohmann/json.hpp>

#include "store/statement.hpp"

namespace parlor {

/// An array with an object for each row, whose keys are the names of the columns.
inline nlohmann::json rows_as_json(SQLite::Statement rows) {
  nlohmann::json all = nlohmann::json::array();
  while (rows.executeStep()) {
    nlohmann::json& row = all.emplace_back();
    for (int number = 0; number < rows.getColumnCount(); ++number) {
      const SQLite::Column column = rows.getColumn(number);
      nlohmann::json& value = row[column.getName()];
      if (column.isInteger()) {
        value = column.getInt64();
      } else if (column.isFloat()) {
        value = column.getDouble();
      } else if (!column.isNull()) {
        value = column.getString();
      }
    }
  }
  return all;
}

}  // namespace parlor
