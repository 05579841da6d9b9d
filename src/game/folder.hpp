// Files that belong together, on a disk or in a zip.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>

#include "core/bytes.hpp"

namespace parlor {

/// One of the files cannot be read. The others may be.
struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct FolderFile {
  std::uint64_t size = 0;
  /// No more than `size`. It throws `Damage`.
  std::function<Buffer()> read;
};

/// By path, in UTF-8 and with "/".
using Folder = std::map<std::string, FolderFile, std::less<>>;

inline std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}
inline std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace parlor
