#pragma once

#include <toml++/toml.h>

#include <string_view>

#include "engine/error.hpp"

namespace parlor {

constexpr std::size_t max_toml_bytes = std::size_t{256} * 1024;

/// Whether an error quotes the line that it is in. It must not if the file may hold a secret.
enum class Quoting : bool { line, none };

/// The text is untrusted.
Expected<toml::table> parse_toml(std::string_view text, Quoting quoting = Quoting::line);

}  // namespace parlor
