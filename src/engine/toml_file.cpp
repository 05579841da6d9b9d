#include "engine/toml_file.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <boost/nowide/utf/utf.hpp>

#include "engine/errors.hpp"
#include "engine/quote.hpp"
#include "engine/text_faults.hpp"

namespace parlor {

namespace {

/// The parser recurses once for each part of a dotted key, with no limit of its own.
constexpr std::ptrdiff_t max_dots_in_a_line = 200;
constexpr std::size_t excerpt_characters = 60;

/// toml++ has no error codes, so its errors are told apart by a phrase. The first that matches counts.
constexpr auto causes_by_phrase = std::to_array<std::pair<std::string_view, Error (*)()>>({
    {"escape sequence", errors::lone_backslash},
    {"unicode scalar", errors::lone_backslash},
    {"cannot redefine", errors::toml_duplicate},
    {"cannot insert", errors::toml_duplicate},
    {"not representable", errors::huge_number},
    {"exceeds maximum length", errors::huge_number},
    {"string:", errors::open_quote},
    {"parsing array", errors::toml_bad_list},
    {"inline table", errors::toml_bad_list},
    {"table header", errors::toml_bad_heading},
    {"root table", errors::toml_bad_line},
    {"expected '='", errors::toml_bad_line},
    {"parsing key:", errors::toml_bad_line},
});

/// The size in bytes of the first `count` characters.
std::size_t size_of_characters(std::string_view text, std::size_t count) {
  auto end = text.begin();
  for (; count > 0 && end != text.end(); --count)
    boost::nowide::utf::utf_traits<char>::decode(end, text.end());
  return end - text.begin();
}

Error toml_cause(const toml::parse_error& error, std::string_view line) {
  if (line.substr(0, line.size() - 1).contains('\r')) return errors::toml_bare_return();
  const auto known = std::ranges::find_if(
      causes_by_phrase, [&](const auto& cause) { return error.description().contains(cause.first); });
  const auto cause = known != causes_by_phrase.end() ? known->second : errors::toml_bad_value;
  if (cause == errors::open_quote) {
    if (has_curly_quote(line)) return errors::curly_quote();
    return boost::trim_copy(std::string(line)).ends_with("\\\"") ? errors::lone_backslash() : cause();
  }
  if (cause == errors::lone_backslash) return cause();
  const std::size_t column = std::max(1U, error.source().begin.column);
  return character_fault(line.substr(size_of_characters(line, column - 1))).value_or(cause());
}

Expected<toml::table> parse_lines(std::string_view text, Quoting quoting) {
  if (text.size() > max_toml_bytes) return std::unexpected(errors::toml_too_large(max_toml_bytes / 1024));
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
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
    const std::size_t number = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    const std::string_view line = lines[number - 1];
    const std::string excerpt =
        boost::trim_copy(std::string(line.substr(0, size_of_characters(line, excerpt_characters))));
    ErrorPlace place{places::line(number)};
    if (quoting == Quoting::line) place.push_back(places::excerpt(in_quotes(excerpt)));
    return std::unexpected(errors::not_toml(toml_cause(error, line)).at(std::move(place)));
  }
}

}  // namespace

Expected<toml::table> parse_toml(std::string_view text, Quoting quoting) {
  auto table = parse_lines(text, quoting);
  if (!table) table.error() = encoding_fault(text).value_or(table.error());
  return table;
}

}  // namespace parlor
