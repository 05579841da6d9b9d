// Tells what a file is from how it begins, to word the refusal of a file that could not be read.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/error.hpp"

namespace parlor {

/// What it is and what to do, if it is in a well-known format that Parlor never reads.
std::optional<Error> foreign_format(std::string_view content);

/// The keys of the `key = value` lines that it begins with, also in UTF-16. Empty if it is not like TOML.
std::vector<std::string> leading_toml_keys(std::string_view content);
bool is_like_rules(std::string_view content);

}  // namespace parlor
