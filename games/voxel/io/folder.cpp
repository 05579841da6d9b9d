#include "voxel/io/folder.hpp"

#include <cerrno>

#include "engine/errors.hpp"
#include "voxel/errors.hpp"

namespace parlor::voxel {

namespace fs = std::filesystem;

void require_content(const fs::path& path) {
  if (!fs::is_regular_file(path)) throw Exception(errors::no_such_file());
  if (fs::file_size(path) == 0) throw Exception(errors::empty_file());
}

void require_absent(const fs::path& path) {
  if (fs::exists(fs::symlink_status(path))) throw Exception(errors::path_taken(utf8_of(path)));
}

void close_written(std::ofstream& file, const fs::path& path) {
  file.close();
  if (file) return;
  const std::error_code why(errno, std::generic_category());
  throw Exception(errors::cannot_write({.path = utf8_of(path), .cause = why.message()}));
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
