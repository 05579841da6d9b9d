// Where documents' files are: worlds, which are SQLite databases that a match edits in place, and files that
// only ever grow at their end.

#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "core/bytes.hpp"

namespace parlor {

/// A file to read on this machine. It is there for as long as any copy of this is.
struct LocalFile {
  std::filesystem::path path;
  std::shared_ptr<const void> keeper;
};

/// A file that one match edits in place.
class EditedFile {
 public:
  virtual ~EditedFile() = default;

  /// Any thread may ask.
  [[nodiscard]] virtual std::filesystem::path path() const = 0;
  /// Before each edit.
  virtual void prepare() {}
  /// After it. What has been edited is not stored until then.
  virtual void store_changes() {}

  /// Whoever uses the file holds this. Neither of those two may be called with it held.
  std::mutex mutex;
};

class FileStore {
 public:
  virtual ~FileStore() = default;

  /// It makes the file if there is none.
  virtual void append(const std::string& name, Bytes bytes) = 0;
  /// A new file, for which `source` may be moved.
  virtual void add(const std::string& name, const std::filesystem::path& source) = 0;
  virtual void remove(const std::string& name) = 0;
  /// Nothing if there is no such file.
  virtual std::optional<std::int64_t> size(const std::string& name) = 0;
  /// If there is no such file, nothing is at the path.
  virtual LocalFile read(const std::string& name) = 0;
  /// Any thread may call this, and it does not wait.
  virtual std::shared_ptr<EditedFile> edit(const std::string& name) = 0;
  /// Frees the space of what is no longer needed on this machine.
  virtual void clean_up() = 0;
};

}  // namespace parlor
