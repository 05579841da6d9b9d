#include "engine/toml_file.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "engine/errors.hpp"
#include "engine/quote.hpp"

namespace parlor {

namespace {

constexpr std::size_t max_toml_bytes = std::size_t{256} * 1024;
/// The parser recurses once for each part of a dotted key, with no limit of its own.
constexpr std::ptrdiff_t max_dots_in_a_line = 200;

}  // namespace

Expected<toml::table> parse_toml(std::string_view text, Quoting quoting) {
  if (text.size() > max_toml_bytes) {
    return std::unexpected(errors::toml_too_large(max_toml_bytes / 1024));
  }
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, text.find('\n', start) - start));
    if (std::ranges::count(lines.back(), '.') > max_dots_in_a_line) {
      return std::unexpected(errors::toml_too_many_dots(max_dots_in_a_line).at({places::line(lines.size())}));
    }
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    if (quoting == Quoting::none)
      return std::unexpected(errors::not_toml_unquoted().at({places::line(line)}));
    const std::string quoted = boost::trim_copy(std::string(lines[line - 1].substr(0, 60)));
    return std::unexpected(
        errors::not_toml(error.description()).at({places::line(line), places::excerpt(in_quotes(quoted))}));
  }
}

}  // namespace parlor
