#pragma once

#include <fmt/format.h>

namespace parlor {

/// Untrusted text in double quotes, with control characters and invalid UTF-8 escaped, for an error's
/// argument.
inline std::string in_quotes(std::string_view text) { return fmt::format("{:?}", text); }

}  // namespace parlor
