#pragma once

#include <filesystem>

#include "engine/utf8_path.hpp"
#include "host/secrets.hpp"

namespace parlor {

/// A path for a folder that is deleted, if it was made, when the test ends.
struct ScratchFolder {
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / path_from_utf8("parlor tệst " + random_word(10));
};

}  // namespace parlor
