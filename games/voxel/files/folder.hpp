// The files of a desktop world, on a disk or in a zip.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "core/bytes.hpp"

namespace parlor::voxel {

constexpr std::string_view region_folder = "region/";

struct FolderFile {
  std::uint64_t size = 0;
  /// No more than `size`. It throws `Damage`.
  std::function<Buffer()> read;
};

/// By path, in UTF-8 and with "/".
using Folder = std::map<std::string, FolderFile, std::less<>>;
/// Is given each file of a folder that is being written.
using FileSink = std::function<void(const std::string& path, Buffer content)>;

inline std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}
inline std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

/// The files at its top and in its folder of regions.
Folder folder_on_disk(const std::filesystem::path& path);
/// It throws if anything has that path.
void require_absent(const std::filesystem::path& path);
/// It throws rather than replace a file, and leaves none that is half written.
void write_new_file(const std::filesystem::path& path, Bytes content);

}  // namespace parlor::voxel
