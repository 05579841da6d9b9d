// The files that a map comes with: a zip, a folder, or the map alone.

#pragma once

#include <filesystem>

#include "engine/folder.hpp"

namespace parlor::dungeon {

constexpr std::size_t largest_upload = std::size_t{32} << 20U;

struct MapSource {
  Folder folder;
  std::vector<std::string>
      maps;  ///< At least one. Nearest the top first, with templates last in their folder.
  bool reaches_disk = false;  ///< Whether a map may refer to files outside `folder`.
  std::map<std::string, Buffer>* files_read = nullptr;  ///< Gets each file that is read, if it is not null.
};

/// A zip, or a map alone. `upload` must outlive the result.
Expected<MapSource> open_upload(Bytes upload);
/// A zip or a folder, which are read as uploads. Or a map, which may also refer to any file on the disk.
Expected<MapSource> open_on_disk(const std::filesystem::path& path);
/// Whether a zip or a folder has a map in it, whatever else is wrong with it.
bool zip_holds_map(Bytes zip);
bool folder_holds_map(const std::filesystem::path& folder);

/// Finds and reads the files that one map refers to.
class MapFiles {
 public:
  MapFiles(const MapSource& source, std::string map)
      : source_(source), map_(std::move(map)), index_(source.folder) {}

  // These return nothing if there is no such file, and throw `Damage` if it is unreadable or too large.

  /// A file that is not at its path is looked for by name. The kit's tileset is supplied if it is missing.
  std::optional<std::string> read(const std::string& path);
  /// Only from the map's own folder.
  std::optional<std::string> read_beside_map(std::string_view name);

  /// The path of a file of that name, in any folder.
  [[nodiscard]] std::optional<std::string> find_anywhere(std::string_view name) const;
  /// The files in which Tiled keeps the default properties of classes.
  [[nodiscard]] std::vector<std::string> class_files() const;
  /// The name of the map's file, without its extension.
  [[nodiscard]] std::string title() const;
  /// About the files that have been asked for.
  [[nodiscard]] Errors warnings() const;

 private:
  std::string read_found(const std::string& reference, const std::string& path, const FolderFile& file);

  const MapSource& source_;
  std::string map_;
  FolderIndex index_;
  std::map<std::string, std::string> first_references_;  ///< By the path of the file that each led to.
  std::uint64_t bytes_read_ = 0;
  bool missed_non_ascii_ = false;
  Errors warnings_;
};

}  // namespace parlor::dungeon
