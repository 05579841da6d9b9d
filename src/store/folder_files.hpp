#pragma once

#include <vector>

#include "store/file_store.hpp"

namespace parlor {

/// Files in a folder, which are read and edited where they lie.
class FolderFiles final : public FileStore {
 public:
  explicit FolderFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void append(const std::string& name, Bytes bytes) override;
  void add(const std::string& name, const std::filesystem::path& source) override;
  void remove(const std::string& name) override;
  std::optional<std::int64_t> size(const std::string& name) override;
  LocalFile read(const std::string& name) override { return {folder_ / name}; }
  std::shared_ptr<EditedFile> edit(const std::string& name) override;
  void clean_up() override;

 private:
  std::filesystem::path folder_;
  /// Files that could not be deleted: Windows refuses while one is being downloaded.
  std::vector<std::string> undeleted_;
};

}  // namespace parlor
