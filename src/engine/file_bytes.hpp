#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

namespace parlor {

/// The first `size` bytes of a file, if it has that many and can be read. Callers limit the size first.
template <class Content = std::string>
std::optional<Content> read_bytes(const std::filesystem::path& path, std::size_t size) {
  Content content(size, 0);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(content.data()), std::ssize(content))) return std::nullopt;
  return content;
}

}  // namespace parlor
