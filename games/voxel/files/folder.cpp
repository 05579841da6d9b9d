#include "voxel/files/folder.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>

#include "game/file_bytes.hpp"
#include "voxel/files/jbt.hpp"

namespace parlor::voxel {

namespace fs = std::filesystem;

namespace {

Buffer read_file(const fs::path& path, std::uint64_t size) {
  auto content = read_bytes<Buffer>(path, size);
  if (!content) throw Damage("it cannot be read");
  return std::move(*content);
}

}  // namespace

Folder folder_on_disk(const fs::path& path) {
  Folder folder;
  for (const std::string_view within : {std::string_view(), region_folder}) {
    if (!fs::is_directory(path / within)) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(path / within)) {
      if (!entry.is_regular_file()) continue;
      const std::uint64_t size = entry.file_size();
      folder[std::string(within) + utf8_of(entry.path().filename())] = {
          size, [file = entry.path(), size] { return read_file(file, size); }};
    }
  }
  return folder;
}

void require_absent(const fs::path& path) {
  if (fs::exists(fs::symlink_status(path)))
    throw std::runtime_error(
        fmt::format("{} is there already; move it, or choose another name", utf8_of(path)));
}

void write_new_file(const fs::path& path, Bytes content) {
  require_absent(path);
  std::ofstream file(path, std::ios::binary);
  file << text_of(content);
  file.close();
  if (file) return;
  const std::error_code why(errno, std::generic_category());
  std::error_code ignored;
  fs::remove(path, ignored);
  throw std::runtime_error(fmt::format("{} cannot be written: {}", utf8_of(path), why.message()));
}

}  // namespace parlor::voxel
