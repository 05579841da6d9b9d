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

/// Fills the span with a file's next bytes, or throws `Damage`. A zip's checksum is compared with the last
/// byte.
using ByteStream = std::function<void(std::span<std::uint8_t>)>;

struct FolderFile {
  std::uint64_t size = 0;
  std::function<ByteStream()> open;

  /// The whole file. Callers limit the size first.
  [[nodiscard]] Buffer read() const {
    const ByteStream stream = open();
    Buffer content(size);
    stream(content);
    return content;
  }
};

/// By path, in UTF-8 and with "/".
using Folder = std::map<std::string, FolderFile, std::less<>>;

}  // namespace parlor
