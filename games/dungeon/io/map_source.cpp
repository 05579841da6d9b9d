#include "dungeon/io/map_source.hpp"

#include "dungeon/errors.hpp"
#include "dungeon/io/content_file.hpp"
#include "dungeon/io/kit.hpp"
#include "dungeon/io/sheet_image.hpp"
#include "dungeon/io/tiled/map.hpp"
#include "engine/errors.hpp"
#include "engine/file_bytes.hpp"
#include "engine/unicode.hpp"
#include "engine/zip.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::size_t max_files = 2000;
constexpr std::uint64_t max_unzipped_bytes = std::uint64_t{64} << 20U;
constexpr std::string_view project_extension = ".tiled-project";
/// What held classes before Tiled 1.9.
constexpr std::string_view object_types_file = "objecttypes.xml";
constexpr std::string_view unnamed_map = "Map";

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(bytes_of(text), [](std::uint8_t byte) { return byte < 0x80; });
}

std::optional<std::string> from_kit(const std::string& path) {
  const std::string name = fold_name(file_name_of(path));
  if (name == tileset_file) return tileset_xml(*default_content());
  if (name == sheet_file) return std::string(text_of(sheet_png()));
  return std::nullopt;
}

bool is_json_map(const FolderFile& file) {
  try {
    const Buffer content = file.read();
    const std::string_view text = text_of(content);
    return text.contains("\"orientation\"") && text.contains("\"tilewidth\"") && text.contains("\"layers\"");
  } catch (const Damage&) {
    return false;
  }
}

std::vector<std::string> maps_in(const Folder& folder) {
  std::vector<std::string> paths;
  std::uint64_t left_to_read = max_unzipped_bytes;
  for (const auto& [path, file] : folder) {
    const std::string name = fold_name(path);
    if (is_hidden(path)) continue;
    const bool may_be = name.ends_with(".json") &&
                        file.size <= std::min<std::uint64_t>(left_to_read, tiled::limits::file_bytes);
    if (may_be) left_to_read -= file.size;
    if (name.ends_with(".tmx") || name.ends_with(".tmj") || (may_be && is_json_map(file)))
      paths.push_back(path);
  }
  std::ranges::stable_sort(paths, {}, [](const std::string& path) {
    return std::pair(std::ranges::count(path, '/'), is_kit_template(path));
  });
  return paths;
}

Expected<MapSource> open_folder(Folder folder) {
  if (folder.size() > max_files) return std::unexpected(errors::too_many_files(max_files));
  std::vector<std::string> maps = maps_in(folder);
  if (!maps.empty()) return MapSource{std::move(folder), std::move(maps)};
  const auto zip = first_with_extension(folder, ".zip");
  return std::unexpected(zip ? errors::use_file_inside(*zip) : errors::no_map_in_zip());
}

/// With the files in and under its folder, and any project file in the two folders above.
MapSource open_with_neighbours(const std::filesystem::path& map) {
  MapSource source{.maps = {utf8_of(map)}, .reaches_disk = true};
  const std::string home(folder_of(source.maps.front()));
  for (const auto& [path, file] : folder_on_disk(map.parent_path(), max_files, ExcessFiles::ignore))
    source.folder[home + path] = file;
  source.folder[source.maps.front()] = file_on_disk(map);
  for (const char* above : {"..", "../.."}) {
    for (const auto& path : list_folder((map.parent_path() / above).lexically_normal())) {
      if (path.extension() == project_extension && std::filesystem::is_regular_file(path))
        source.folder[utf8_of(path)] = file_on_disk(path);
    }
  }
  return source;
}

}  // namespace

Expected<MapSource> open_upload(Bytes upload) {
  if (upload.size() > largest_upload) return std::unexpected(errors::file_too_large(largest_upload >> 20U));
  if (is_zip(upload)) return attempt([&] { return open_folder(folder_in_zip(upload)); });
  const std::string name = std::string(unnamed_map) + ".tmx";
  return MapSource{{{name, file_in_memory(upload)}}, {name}};
}

Expected<MapSource> open_on_disk(const std::filesystem::path& path) {
  return attempt([&]() -> Expected<MapSource> {
    if (std::filesystem::is_directory(path)) return open_folder(folder_on_disk(path, max_files));
    if (!std::filesystem::is_regular_file(path)) return std::unexpected(errors::no_such_file());
    if (std::filesystem::file_size(path) > largest_upload)
      return std::unexpected(errors::file_too_large(largest_upload >> 20U));
    if (is_zip(read_bytes<Buffer>(path, 2).value_or(Buffer()))) return open_folder(folder_in_zip(path));
    return open_with_neighbours(path.lexically_normal());
  });
}

bool zip_holds_map(Bytes zip) {
  return attempt([&]() -> Expected<bool> { return !maps_in(folder_in_zip(zip)).empty(); }).value_or(false);
}

bool folder_holds_map(const std::filesystem::path& folder) {
  return !maps_in(folder_on_disk(folder, max_files, ExcessFiles::ignore)).empty();
}

std::optional<std::string> MapFiles::read(const std::string& path) {
  if (const auto found = source_.reaches_disk ? find_on_disk(path_from_utf8(path)) : std::nullopt)
    return read_found(path, utf8_of(*found), file_on_disk(*found));
  const auto match = index_.find(path, folder_of(map_));
  if (!match) {
    missed_non_ascii_ = missed_non_ascii_ || !is_ascii(file_name_of(path));
    return from_kit(path);
  }
  if (match->is_ambiguous && !first_references_.contains(match->path))
    warnings_.push_back(errors::file_ambiguous(match->path).at({places::file(path)}));
  return read_found(path, match->path, source_.folder.at(match->path));
}

std::string MapFiles::read_found(const std::string& reference, const std::string& path,
                                 const FolderFile& file) {
  const std::string& first = first_references_.try_emplace(path, reference).first->second;
  if (fold_name(first) != fold_name(reference) && warnings_.size() < tiled::limits::findings)
    warnings_.push_back(errors::file_shared({.other = first, .path = path}).at({places::file(reference)}));
  if (file.size > tiled::limits::file_bytes)
    throw Damage(errors::file_too_large(tiled::limits::file_bytes >> 20U));
  if (bytes_read_ + file.size > max_unzipped_bytes)
    throw Damage(errors::files_too_large(max_unzipped_bytes >> 20U));
  bytes_read_ += file.size;
  const Buffer content = file.read();
  if (source_.files_read != nullptr) (*source_.files_read)[path] = content;
  return std::string(text_of(content));
}

std::optional<std::string> MapFiles::read_beside_map(std::string_view name) {
  const std::string path = std::string(folder_of(map_)).append(name);
  const auto match = index_.find(path, folder_of(map_));
  const bool is_there =
      source_.reaches_disk ? find_on_disk(path_from_utf8(path)).has_value() : match && match->is_in_place;
  return is_there ? read(path) : std::nullopt;
}

std::optional<std::string> MapFiles::find_anywhere(std::string_view name) const {
  const auto match = index_.find(std::string(name), folder_of(map_));
  return match ? std::optional(match->path) : std::nullopt;
}

std::vector<std::string> MapFiles::class_files() const {
  std::vector<std::string> paths;
  for (const auto& [path, file] : source_.folder) {
    if (!is_hidden(path) && fold_name(path).ends_with(project_extension)) paths.push_back(path);
  }
  // The map belongs to the nearest project above it.
  std::ranges::stable_sort(paths, std::greater(), [&](const std::string& path) {
    return map_.starts_with(folder_of(path)) ? std::ssize(folder_of(path)) : -1;
  });
  if (!paths.empty()) paths.resize(1);
  if (const auto older = find_anywhere(object_types_file)) paths.push_back(*older);
  return paths;
}

std::string MapFiles::title() const {
  const std::string_view name = file_name_of(map_);
  const bool is_legible = is_ascii(name) || (is_utf8(name) && source_.folder.at(map_).has_unicode_path);
  return is_legible ? composed(name.substr(0, name.rfind('.'))) : std::string(unnamed_map);
}

Errors MapFiles::warnings() const {
  const auto is_to_blame = [&](const Folder::value_type& entry) {
    return !entry.second.has_unicode_path && !is_ascii(file_name_of(entry.first)) &&
           (missed_non_ascii_ || entry.first == map_);
  };
  Errors all = warnings_;
  if (std::ranges::any_of(source_.folder, is_to_blame)) all.insert(all.begin(), errors::names_not_unicode());
  return all;
}

}  // namespace parlor::dungeon
