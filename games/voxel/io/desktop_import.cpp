#include "voxel/io/desktop_import.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/errors.hpp"
#include "engine/unicode.hpp"
#include "engine/zip.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/desktop_chunk.hpp"
#include "voxel/io/desktop_info.hpp"
#include "voxel/io/world_name.hpp"

namespace parlor::voxel {

namespace {

constexpr std::uint64_t largest_region = 1024 * Budget::megabyte;
constexpr std::uint64_t largest_info = 2 * jbt::largest_record;
constexpr std::size_t max_remarks = 100;
constexpr std::size_t max_chunks_named = 8;

FolderFile at_most(std::uint64_t max_bytes, const FolderFile& file) {
  if (file.size > max_bytes) throw Damage(errors::file_too_large(max_bytes / Budget::megabyte));
  return file;
}

bool is_description(std::string_view path) { return fold_name(file_name_of(path)) == desktop_info_file; }

/// The path of the world's description. A world inside another's folder is taken for a backup.
std::string find_description(const Folder& folder) {
  std::vector<std::string> paths;
  for (const auto& [path, file] : folder) {
    if (is_description(path)) paths.push_back(path);
  }
  if (paths.empty()) {
    auto inner = first_with_extension(folder, ".world");
    if (!inner) inner = first_with_extension(folder, ".zip");
    throw Exception(inner ? errors::use_file_inside(*inner) : errors::not_a_desktop_world(desktop_info_file));
  }
  const std::string outermost =
      std::ranges::min(paths, {}, [](const std::string& path) { return folder_of(path).size(); });
  const auto is_inside = [&](const std::string& path) { return path.starts_with(folder_of(outermost)); };
  if (!std::ranges::all_of(paths, is_inside)) throw Exception(errors::several_worlds(paths.size()));
  return outermost;
}

Error chunk_list(const std::vector<ChunkPos>& chunks) {
  std::vector<std::string> named;
  for (const auto [x, y, z] : std::span(chunks).first(std::min(chunks.size(), max_chunks_named)))
    named.push_back(fmt::format("({}, {}, {})", x, y, z));
  const std::string positions = fmt::to_string(fmt::join(named, ", "));
  if (chunks.size() == 1) return errors::one_chunk(positions);
  if (chunks.size() == named.size()) return errors::chunks({.count = chunks.size(), .positions = positions});
  return errors::many_chunks({.count = chunks.size(), .positions = positions});
}

std::string region_path(const std::string& name) { return std::string(region_folder) + name; }

std::optional<DesktopChunk> decode(const RegionEntry& entry) {
  try {
    return entry.record ? std::optional(chunk_from_tag(entry.record->unpack())) : std::nullopt;
  } catch (const Damage&) {
    return std::nullopt;
  }
}

}  // namespace

Folder desktop_folder(const std::filesystem::path& path) {
  return std::filesystem::is_directory(path) ? folder_on_disk(path, max_zip_files) : folder_in_zip(path);
}

bool holds_desktop_world(const std::filesystem::path& folder) {
  return std::ranges::any_of(folder_on_disk(folder, max_zip_files, ExcessFiles::ignore), is_description,
                             &Folder::value_type::first);
}

DesktopWorld::DesktopWorld(const Folder& folder, Budget budget) {
  const std::string description = find_description(folder);
  try {
    info_ = info_from_jbt(at_most(largest_info, folder.at(description)).read());
  } catch (const Damage& damage) {
    throw Exception(errors::file_damaged({.file = desktop_info_file, .cause = damage.error()}));
  }
  info_.name = sanitized_name(info_.name);

  const std::string regions = fold_name(folder_of(description)) + std::string(region_folder);
  for (const auto& [path, file] : folder) {
    const std::string folded = fold_name(path);
    if (!folded.starts_with(regions) || !folded.ends_with(".hjbt") || is_hidden(path)) continue;
    if (const auto region = RegionPos::named(folded.substr(regions.size()))) {
      budget.spend_bytes(file.size);
      regions_[*region] = file;
    } else {
      remarks_.push_back(errors::region_misnamed(region_path(sanitized_name(file_name_of(path)))));
    }
  }
  if (regions_.empty()) remarks_.push_back(errors::no_regions(region_folder));
  std::erase_if(regions_, [&](const auto& region) {
    try {
      read_region(region.first, at_most(largest_region, region.second), [&](const RegionEntry& entry) {
        budget.spend_chunks(1);
        budget.spend_bytes(entry.record ? entry.record->unpacked_bytes : 0);
      });
      return false;
    } catch (const Damage& damage) {
      remarks_.push_back(
          errors::region_left_out({.file = region_path(region.first.file_name()), .cause = damage.error()}));
      return true;
    }
  });
}

Errors DesktopWorld::read(const Visit& visit) const {
  Errors remarks = remarks_;
  std::vector<ChunkPos> outside;
  std::int64_t unknown_blocks = 0;
  for (const auto& [region, file] : regions_) {
    std::vector<ChunkPos> damaged;
    read_region(region, file, [&](const RegionEntry& entry) {
      auto decoded = decode(entry);
      if (!decoded) {
        damaged.push_back(entry.at);
        return;
      }
      if (!in_world(entry.at)) outside.push_back(entry.at);
      unknown_blocks += decoded->unknown_blocks;
      visit(entry.at, std::move(decoded->chunk));
    });
    if (!damaged.empty())
      remarks.push_back(errors::region_partly_left_out(
          {.file = region_path(region.file_name()), .chunks = chunk_list(damaged)}));
  }

  if (remarks.size() > max_remarks) {
    remarks[max_remarks - 1] = errors::more_files_left_out(remarks.size() - max_remarks + 1);
    remarks.erase(remarks.begin() + max_remarks, remarks.end());
  }
  if (!outside.empty()) {
    remarks.push_back(errors::chunks_not_imported(
        {.bottom = world_bottom, .top = world_top - 1, .chunks = chunk_list(outside)}));
  }
  if (unknown_blocks > 0) remarks.push_back(errors::unknown_blocks(unknown_blocks));
  return remarks;
}

}  // namespace parlor::voxel
