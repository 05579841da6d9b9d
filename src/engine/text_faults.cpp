#include "engine/text_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <nlohmann/json.hpp>
#include <tuple>

#include "engine/errors.hpp"
#include "engine/file_sniffing.hpp"

namespace parlor {

namespace {

namespace utf = boost::nowide::utf;

/// With the column too if the line is long, as in JSON that a program wrote.
ErrorPlace place_of_byte(std::string_view content, std::size_t offset) {
  constexpr std::size_t long_line = 100;
  const std::string_view before = content.substr(0, offset);
  const std::string_view in_line = before.substr(before.rfind('\n') + 1);
  ErrorPlace place{places::line(std::ranges::count(before, '\n') + 1)};
  if (in_line.size() > long_line)
    place.push_back(places::column(1 + std::ranges::count_if(in_line, utf::utf_traits<char>::is_lead)));
  return place;
}

/// `offset` is of the byte at which the parser stopped, and `complaint` is what it said.
Error json_cause(std::string_view content, std::size_t offset, std::string_view complaint) {
  if (offset >= content.size()) return errors::json_cut_short();
  if (complaint.contains("backslash") || complaint.contains("'\\u'")) return errors::lone_backslash();
  const std::string_view before = content.substr(0, offset);
  if (complaint.contains("control character"))
    return has_curly_quote(before.substr(before.rfind('\n') + 1)) ? errors::curly_quote()
                                                                  : errors::open_quote();
  if (auto fault = character_fault(content.substr(offset))) return *fault;
  const char letter = content[offset];
  const bool follows_comma = before.substr(0, before.find_last_not_of(" \t\r\n") + 1).ends_with(',');
  if ((letter == '}' || letter == ']') && follows_comma)
    return errors::json_trailing_comma(content.substr(offset, 1));
  if (letter == '/' || letter == '#') return errors::json_comment();
  if (before.find_first_of("{[") == std::string_view::npos) return errors::json_bad_start();
  if (letter == '\'' || complaint.contains("invalid literal")) return errors::json_needs_quotes();
  return errors::json_out_of_place();
}

}  // namespace

std::optional<Error> encoding_fault(std::string_view content) {
  if (auto foreign = foreign_format(content)) return foreign;
  const bool has_mark = content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF");
  const bool alternates = content.size() > 3 && (content[0] == 0) != (content[1] == 0) &&
                          (content[0] == 0) == (content[2] == 0) && (content[1] == 0) == (content[3] == 0);
  if (has_mark || alternates) return errors::in_utf16().at({places::line(1)});
  if (content.contains('\0')) return errors::not_text();
  for (auto next = content.begin(); next != content.end();) {
    const std::size_t offset = next - content.begin();
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, content.end())))
      return errors::not_utf8().at(place_of_byte(content, offset));
  }
  return std::nullopt;
}

bool has_curly_quote(std::string_view text) {
  constexpr std::array quotes{"“", "”", "„", "‘", "’", "«", "»"};
  return std::ranges::any_of(quotes, [&](const char* quote) { return text.contains(quote); });
}

std::optional<Error> character_fault(std::string_view text) {
  auto end = text.begin();
  const utf::code_point code = utf::utf_traits<char>::decode(end, text.end());
  if (code < 0x80 || !utf::is_valid_codepoint(code)) return std::nullopt;
  const std::string_view character(text.begin(), end);
  if (has_curly_quote(character)) return errors::curly_quote();
  return errors::odd_character(fmt::format("\"{}\" (U+{:04X})", character, code));
}

std::optional<Error> json_fault(std::string_view content) {
  using nlohmann::json;
  try {
    std::ignore = json::parse(content);
    return std::nullopt;
  } catch (const json::parse_error& error) {
    if (auto fault = encoding_fault(content)) return fault;
    const std::size_t offset = std::min(error.byte - 1, content.size());
    return errors::not_json(json_cause(content, offset, error.what())).at(place_of_byte(content, offset));
  } catch (const json::out_of_range& error) {
    // This error has no position, but ends with the number in single quotes.
    std::string_view number = error.what();
    number = number.substr(0, number.size() - 1).substr(number.find('\'') + 1);
    return errors::huge_number().at(place_of_byte(content, content.find(number)));
  }
}

}  // namespace parlor
