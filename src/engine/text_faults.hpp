// Why a text file does not parse, in words for the person who wrote it. A parser's own message names what it
// expected, which is seldom the cause.

#pragma once

#include <optional>
#include <string_view>

#include "engine/error.hpp"

namespace parlor {

/// If it is not plain text in UTF-8: what it is, and how to save it.
std::optional<Error> encoding_fault(std::string_view content);

/// If the text begins with a character that is not ASCII, such as a word processor puts in place of what was
/// typed.
std::optional<Error> character_fault(std::string_view text);
bool has_curly_quote(std::string_view text);

/// Nothing if it is JSON. It parses all of it, so call it once a reader has failed.
std::optional<Error> json_fault(std::string_view content);

}  // namespace parlor
