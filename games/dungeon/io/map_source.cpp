#include "dungeon/io/map_source.hpp"

#include "dungeon/errors.hpp"
#include "dungeon/io/content_file.hpp"
#include "dungeon/io/kit.hpp"
#include "dungeon/io/sheet_image.hpp"
#include "engine/errors.hpp"
#include "engine/file_bytes.hpp"
#include "engine/names.hpp"
#include "engine/zip.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::uint64_t max_unzipped_bytes = std::uint64_t{64} << 20U;

std::string file_name(std::string_view path) { return normalize_name(path.substr(path.rfind('/') + 1)); }

std::optional<std::string> from_kit(const std::string& path) {
  if (file_name(path) == tileset_file) return tileset_xml(*default_content());
  if (file_name(path) == sheet_file) return std::string(text_of(sheet_png()));
  return std::nullopt;
}

bool is_json_map(std::string_view text) {
  return text.contains("\"orientation\"") && text.contains("\"tilewidth\"") && text.contains("\"layers\"");
}

/// Sorted by folder depth, with templates last in their folder.
std::vector<std::string> maps_in(const Folder& folder) {
  std::vector<std::string> paths;
  std::uint64_t read = 0;
  for (const auto& [path, file] : folder) {
    const std::string name = file_name(path);
    if (name.starts_with('.')) continue;
    const bool may_be = name.ends_with(".json") && (read += file.size) <= tiled::limits::file_bytes;
    if (name.ends_with(".tmx") || name.ends_with(".tmj") || (may_be && is_json_map(text_of(file.read()))))
      paths.push_back(path);
  }
  std::ranges::stable_sort(paths, {}, [](const std::string& path) {
    return std::pair(std::ranges::count(path, '/'), file_name(path).starts_with("template."));
  });
  return paths;
}

/// Falls back to the bare name, since files that were uploaded singly have lost their folders.
const FolderFile* find_file(const Folder& folder, const std::string& path) {
  if (const auto exact = folder.find(path); exact != folder.end()) return &exact->second;
  const std::string name = file_name(path);
  const auto named =
      std::ranges::find_if(folder, [&](const auto& entry) { return file_name(entry.first) == name; });
  return named == folder.end() ? nullptr : &named->second;
}

Expected<MapSource> open_zip(Bytes upload) {
  constexpr std::size_t max_files = 2000;
  Folder folder = folder_in_zip(upload);
  if (folder.size() > max_files) return std::unexpected(errors::too_many_files(max_files));
  const auto maps = maps_in(folder);
  if (maps.empty()) return std::unexpected(errors::no_map_in_zip());
  MapSource source{maps.front()};
  if (maps.size() > 1)
    source.warnings.push_back(errors::several_maps({.count = maps.size(), .path = source.path}));
  source.files = [folder = std::move(folder), unzipped = std::uint64_t{0}](
                     const std::string& path) mutable -> std::optional<std::string> {
    const FolderFile* file = find_file(folder, path);
    if (file == nullptr) return from_kit(path);
    if (file->size > tiled::limits::file_bytes || unzipped + file->size > max_unzipped_bytes)
      return std::nullopt;
    unzipped += file->size;
    return std::string(text_of(file->read()));
  };
  return source;
}

}  // namespace

Expected<MapSource> open_upload(Bytes upload) {
  if (upload.size() > largest_upload) return std::unexpected(errors::file_too_large(largest_upload >> 20U));
  if (is_zip(upload)) return attempt([&] { return open_zip(upload); });
  static constexpr std::string_view name = "Map.tmx";
  return MapSource{std::string(name), [upload](const std::string& path) {
                     return path == name ? std::optional(std::string(text_of(upload))) : from_kit(path);
                   }};
}

MapSource open_on_disk(const std::filesystem::path& file) {
  const auto read = [map = utf8_of(file)](const std::string& path) -> std::optional<std::string> {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path_from_utf8(path), error);
    if (error || size > (path == map ? largest_upload : tiled::limits::file_bytes)) return from_kit(path);
    return read_bytes(path_from_utf8(path), size);
  };
  return {utf8_of(file), read};
}

}  // namespace parlor::dungeon
