#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "store/database.hpp"

namespace parlor {

/// An array with an object for each row, whose keys are the names of the columns. A blob is in hexadecimal.
inline nlohmann::json rows_as_json(const Rows& rows) {
  const auto as_json = []<class Value>(const Value& value) -> nlohmann::json {
    if constexpr (std::is_same_v<Value, std::monostate>) {
      return nullptr;
    } else if constexpr (std::is_same_v<Value, Buffer>) {
      return fmt::format("{:02x}", fmt::join(value, ""));
    } else {
      return value;
    }
  };
  nlohmann::json all = nlohmann::json::array();
  for (const Row& row : rows) {
    nlohmann::json& object = all.emplace_back();
    for (std::size_t column = 0; column < rows.columns.size(); ++column)
      object[rows.columns[column]] = std::visit(as_json, row.values[column]);
  }
  return all;
}

}  // namespace parlor
