// Files in PostgreSQL, so that nodes share no folder.
//
// A file is rows of `file_parts`, each marked with the version of the file that wrote it. A node reads one
// through a copy of its own, which it brings up to date with only the newer parts. A match edits a world in a
// private copy. After each edit, the parts that SQLite wrote are stored in one transaction, so the stored
// file is always a whole database.

#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <set>

#include "store/database.hpp"
#include "store/disk_space.hpp"
#include "store/file_store.hpp"

namespace parlor {

class DatabaseFiles final : public FileStore {
 public:
  static constexpr std::int64_t part_bytes = 8192;

  /// The copies go in `folder`.
  DatabaseFiles(Database& database, std::filesystem::path folder)
      : database_(database), folder_(std::move(folder)) {}

  void append(const std::string& name, Bytes bytes) override;
  void add(const std::string& name, const std::filesystem::path& source) override;
  void remove(const std::string& name) override;
  std::optional<std::int64_t> size(const std::string& name) override;
  LocalFile read(const std::string& name) override;
  std::shared_ptr<EditedFile> edit(const std::string& name) override;
  void clean_up() override;

 private:
  class WorkingCopy;
  struct Copy {
    std::shared_ptr<ScratchFile> file;
    std::int64_t version = 0;
    std::chrono::steady_clock::time_point used_at;
  };

  /// Its folder is not made yet.
  std::shared_ptr<ScratchFile> new_scratch_file();
  /// Null if there is no such file.
  const Copy* current_copy(const std::string& name);
  /// Returns the version that the copy then has.
  std::int64_t fetch_newer_parts(const std::string& name, const Copy& copy, const Row& stored);
  void put_parts(const std::string& name, std::int64_t version, const std::map<std::int64_t, Buffer>& parts);
  /// Those that begin at `starts`.
  void put_parts(const std::string& name, std::int64_t version, const std::filesystem::path& source,
                 const std::set<std::int64_t>& starts);

  Database& database_;
  std::filesystem::path folder_;
  std::atomic<int> scratch_files_ = 0;
  std::map<std::string, Copy> copies_;
};

}  // namespace parlor
