// Use these for any text that may not be ASCII: on Windows, a path takes a plain string for Latin-1.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace parlor {

inline std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}
inline std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace parlor
