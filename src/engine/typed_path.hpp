#pragma once

#include <filesystem>
#include <string_view>

#include "engine/error.hpp"

namespace parlor {

/// A path from a flag, a variable or a settings file, where no shell may have read it. A leading "~" is the
/// home folder, and other shell syntax is refused, so that no folder named "~" or "$HOME" is made. What
/// already exists under such a name is still found. A relative path starts at `base`.
Expected<std::filesystem::path> typed_path(std::string_view text, const std::filesystem::path& base = {});

}  // namespace parlor
