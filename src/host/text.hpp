#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace parlor {

/// A name or a line of chat, sanitised for display: on one line, trimmed, without control characters or those
/// that reverse the text after them. Nothing if it is not UTF-8, is then empty, or has more than `most`
/// characters.
std::optional<std::string> tidy_text(std::string_view typed, std::size_t most);

/// For comparing names as people would type them: without regard to letter case or to how accents are coded.
std::string fold_case(const std::string& text);

/// Its runs of letters and digits, with one space between them. In a script that is written without spaces,
/// such as Chinese, each character is a word.
std::string words_in(std::string_view text);

}  // namespace parlor
