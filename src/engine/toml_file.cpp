#include "engine/toml_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "engine/rules_table.hpp"

namespace parlor {

namespace {

/// The parser recurses once for each part of a dotted key, with no limit of its own.
constexpr std::ptrdiff_t max_dots_in_a_line = 200;

}  // namespace

Expected<toml::table> parse_toml(std::string_view text, Quoting quoting) {
  if (text.size() > RulesTable::max_file_bytes) {
    return make_error(fmt::format("such a file can be at most {} kB", RulesTable::max_file_bytes / 1024));
  }
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, text.find('\n', start) - start));
    if (std::ranges::count(lines.back(), '.') > max_dots_in_a_line) {
      return make_error(fmt::format("a line can have at most {} dots", max_dots_in_a_line),
                        fmt::format("line {}", lines.size()));
    }
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    if (quoting == Quoting::none)
      return make_error("this is not TOML in UTF-8: write key = 12 or key = \"text\", each key once",
                        fmt::format("line {}", line));
    const std::string quoted = boost::trim_copy(std::string(lines[line - 1].substr(0, 60)));
    return make_error(fmt::format("this is not TOML in UTF-8 ({})", error.description()),
                      fmt::format("line {}, {:?}", line, quoted));
  }
}

}  // namespace parlor
