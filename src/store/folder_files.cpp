#include "store/folder_files.hpp"

#include <fstream>
#include <utility>

namespace parlor {

namespace {

class FileInPlace final : public EditedFile {
 public:
  explicit FileInPlace(std::filesystem::path path) : path_(std::move(path)) {}
  [[nodiscard]] std::filesystem::path path() const override { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace

void FolderFiles::append(const std::string& name, Bytes bytes) {
  std::ofstream out(folder_ / name, std::ios::binary | std::ios::app);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush();
}

void FolderFiles::add(const std::string& name, const std::filesystem::path& source) {
  // A rename fails if the owner has put the documents on another disk.
  std::error_code other_disk;
  std::filesystem::rename(source, folder_ / name, other_disk);
  if (other_disk) std::filesystem::copy_file(source, folder_ / name);
}

void FolderFiles::remove(const std::string& name) {
  std::error_code in_use;
  std::filesystem::remove(folder_ / name, in_use);
  if (in_use) return undeleted_.push_back(name);
  // A file that is itself a database may have these beside it.
  for (const char* suffix : {"-wal", "-shm", ".repair"})
    std::filesystem::remove(folder_ / (name + suffix), in_use);
}

std::optional<std::int64_t> FolderFiles::size(const std::string& name) {
  std::error_code missing;
  const std::uintmax_t bytes = std::filesystem::file_size(folder_ / name, missing);
  return missing ? std::nullopt : std::optional(static_cast<std::int64_t>(bytes));
}

std::shared_ptr<EditedFile> FolderFiles::edit(const std::string& name) {
  return std::make_shared<FileInPlace>(folder_ / name);
}

void FolderFiles::clean_up() {
  for (const std::string& name : std::exchange(undeleted_, {})) remove(name);
}

}  // namespace parlor
