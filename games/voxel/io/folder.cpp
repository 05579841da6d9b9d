#include "voxel/io/folder.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <memory>

namespace parlor::voxel {

namespace fs = std::filesystem;

namespace {

ByteStream open_on_disk(const fs::path& path) {
  return [file = std::make_shared<std::ifstream>(path, std::ios::binary)](std::span<std::uint8_t> out) {
    if (!file->read(reinterpret_cast<char*>(out.data()), std::ssize(out))) throw Damage("it cannot be read");
  };
}

}  // namespace

StreamedFolder folder_on_disk(const fs::path& path) {
  StreamedFolder folder;
  for (const std::string_view within : {std::string_view(), region_folder}) {
    if (!fs::is_directory(path / within)) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(path / within)) {
      if (!entry.is_regular_file()) continue;
      folder[std::string(within) + utf8_of(entry.path().filename())] = {
          entry.file_size(), [file = entry.path()] { return open_on_disk(file); }};
    }
  }
  return folder;
}

void require_content(const fs::path& path) {
  if (!fs::is_regular_file(path)) throw std::runtime_error("there is no such file");
  if (fs::file_size(path) == 0) throw std::runtime_error("it is empty");
}

void require_absent(const fs::path& path) {
  if (fs::exists(fs::symlink_status(path)))
    throw std::runtime_error(
        fmt::format("{} is there already; move it, or choose another name", utf8_of(path)));
}

void close_written(std::ofstream& file, const fs::path& path) {
  file.close();
  if (file) return;
  const std::error_code why(errno, std::generic_category());
  throw std::runtime_error(fmt::format("{} cannot be written: {}", utf8_of(path), why.message()));
}

void write_new_file(const fs::path& path, Bytes content) {
  require_absent(path);
  TemporaryPath written(path);
  std::ofstream file(path, std::ios::binary);
  file << text_of(content);
  close_written(file, path);
  written.keep();
}

}  // namespace parlor::voxel
