#pragma once

#include <string>
#include <string_view>

namespace parlor {

bool is_utf8(std::string_view text);

// These return text that is not UTF-8 as it is.

/// In NFC. A Mac stores a letter and its accents apart.
std::string composed(std::string_view text);
/// The same for any two names that differ only in letter case or normalisation form.
std::string fold_name(std::string_view name);

}  // namespace parlor
