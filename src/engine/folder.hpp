// Files that belong together, on a disk or in a zip.

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "core/bytes.hpp"
#include "engine/error.hpp"
#include "engine/utf8_path.hpp"

namespace parlor {

/// One file, or one part of a file, cannot be read. The rest may still be readable.
struct Damage : Exception {
  using Exception::Exception;
};

/// Fills the span with a file's next bytes, or throws `Damage`. A zip's checksum is compared with the last
/// byte.
using ByteStream = std::function<void(std::span<std::uint8_t>)>;

struct FolderFile {
  std::uint64_t size = 0;
  std::function<ByteStream()> open;
  /// If not, the letters of its path that are not ASCII are in an unknown code page, and may be wrong.
  bool has_unicode_path = true;

  /// The whole file. Callers limit the size first.
  [[nodiscard]] Buffer read() const {
    const ByteStream stream = open();
    Buffer content(static_cast<std::size_t>(size));
    stream(content);
    return content;
  }
};

/// By path, in UTF-8 and with "/".
using Folder = std::map<std::string, FolderFile, std::less<>>;

inline std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }
/// With its last "/". Empty at the top.
inline std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }
/// Such as ".DS_Store", or the "._NAME" in which macOS zips a file's attributes.
inline bool is_hidden(std::string_view path) { return file_name_of(path).starts_with('.'); }

/// `content` must outlive it.
FolderFile file_in_memory(Bytes content);
FolderFile file_on_disk(const std::filesystem::path& path);

/// The paths of a folder's own entries, in order. None if it cannot be read. An empty path is the current
/// folder.
std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder);

enum class ExcessFiles : bool { refuse, ignore };

/// The files in and under a folder, but for hidden ones. Those that are ignored are the deepest.
Folder folder_on_disk(const std::filesystem::path& path, std::size_t max_files,
                      ExcessFiles excess = ExcessFiles::refuse);
/// The file at that path, whatever the letter case and Unicode form of its names, as on Windows or macOS.
std::optional<std::filesystem::path> find_on_disk(const std::filesystem::path& path);
/// `extension` is in lower case, with the dot.
std::optional<std::string> first_with_extension(const Folder& folder, std::string_view extension);

/// Finds the file that a path means, when the path was written on another machine or before files were moved.
class FolderIndex {
 public:
  struct Match {
    std::string path;
    bool is_in_place = false;  ///< It differs from the path that was asked for at most as `fold_name` allows.
    bool is_ambiguous = false;  ///< Another file matches as well.
  };

  explicit FolderIndex(const Folder& folder);

  /// Of the files with that name, the one whose path has the longest ending in common with `path`. Between
  /// equals, one under the folder `home` wins.
  [[nodiscard]] std::optional<Match> find(const std::string& path, std::string_view home) const;

 private:
  struct Entry {
    std::string path;
    std::string folded;
  };

  std::map<std::string, std::vector<Entry>, std::less<>> by_name_;
};

}  // namespace parlor
