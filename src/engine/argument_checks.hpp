// Checks for the command line's values, which CLI11 takes as an option's `transform`.

#pragma once

#include <CLI/App.hpp>

#include "engine/errors.hpp"
#include "engine/typed_path.hpp"
#include "engine/utf8_path.hpp"
#include "engine/whole_number.hpp"

namespace parlor {

/// CLI11's own reading takes "010" for eight, and clamps a number that overflows.
template <std::integral Number>
CLI::Validator as_whole_number(Number min, Number max) {
  const auto read = [min, max](std::string& text) {
    const auto number = whole_number<Number>(text);
    if (!number || *number < min || *number > max)
      return errors::not_whole_in_range({.min = min, .max = max}).text();
    text = std::to_string(*number);
    return std::string();
  };
  return {read, ""};
}

/// See `typed_path`.
inline CLI::Validator as_path() {
  const auto read = [](std::string& text) {
    const auto path = typed_path(text);
    if (!path) return path.error().text();
    if (text.starts_with('~')) text = utf8_of(*path);
    return std::string();
  };
  return {read, ""};
}

}  // namespace parlor
