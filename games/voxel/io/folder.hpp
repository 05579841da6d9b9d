// Files and folders on a disk, for importing and exporting worlds.

#pragma once

#include <filesystem>
#include <fstream>
#include <utility>

#include "engine/folder.hpp"

namespace parlor::voxel {

constexpr std::string_view region_folder = "region/";

/// Whatever has the path is deleted with this, unless it is to be kept.
class TemporaryPath {
 public:
  explicit TemporaryPath(std::filesystem::path path) : path_(std::move(path)) {}
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;
  ~TemporaryPath() {
    std::error_code ignored;
    if (!kept_) std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void keep() { kept_ = true; }

 private:
  std::filesystem::path path_;
  bool kept_ = false;
};

/// It throws unless that is a file with something in it.
void require_content(const std::filesystem::path& path);
/// It throws if anything has that path.
void require_absent(const std::filesystem::path& path);
/// It throws if anything that was written to it was lost.
void close_written(std::ofstream& file, const std::filesystem::path& path);
/// It throws rather than replace a file, and leaves none that is half written.
void write_new_file(const std::filesystem::path& path, Bytes content);

}  // namespace parlor::voxel
