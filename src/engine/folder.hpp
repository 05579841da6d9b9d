// Files that belong together, on a disk or in a zip.

#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/bytes.hpp"
#include "engine/error.hpp"
#include "engine/utf8_path.hpp"

namespace parlor {

/// One file, or one part of a file, cannot be read. The rest may still be readable.
struct Damage : Exception {
  using Exception::Exception;
};

struct FolderFile {
  std::uint64_t size = 0;
  /// No more than `size`. It throws `Damage`.
  std::function<Buffer()> read;
};

/// By path, in UTF-8 and with "/".
using Folder = std::map<std::string, FolderFile, std::less<>>;

}  // namespace parlor
