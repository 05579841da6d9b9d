// Matching the names that people type.

#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace parlor {

constexpr bool is_name_space(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

constexpr char in_lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Without spaces, and in lower case.
inline std::string normalize_name(std::string_view name) {
  std::string letters;
  for (const char letter : name) {
    if (!is_name_space(letter)) letters += in_lower_case(letter);
  }
  return letters;
}

/// Whether they normalize to the same.
constexpr bool same_name(std::string_view a, std::string_view b) {
  for (;; a.remove_prefix(1), b.remove_prefix(1)) {
    while (!a.empty() && is_name_space(a[0])) a.remove_prefix(1);
    while (!b.empty() && is_name_space(b[0])) b.remove_prefix(1);
    if (a.empty() || b.empty()) return a.empty() && b.empty();
    if (in_lower_case(a[0]) != in_lower_case(b[0])) return false;
  }
}

/// Levenshtein distance, with one row of the table.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = i;
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t best =
          std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

/// The name that was most likely meant, for an error message.
inline std::string nearest_name(std::string_view typed, const std::vector<std::string>& names) {
  constexpr std::size_t letters_compared = 40;
  const std::string wanted = normalize_name(typed.substr(0, letters_compared));
  const auto nearest = std::ranges::min_element(
      names, {}, [&](const std::string& name) { return edit_distance(wanted, normalize_name(name)); });
  return nearest == names.end() ? "" : *nearest;
}

}  // namespace parlor
