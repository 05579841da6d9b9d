#include "voxel/io/desktop_import.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/errors.hpp"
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

/// The path, with its last "/", of the folder that has the world.
std::string top_of(const Folder& folder) {
  std::vector<std::string> tops;
  for (const auto& [path, file] : folder) {
    const std::size_t name = path.rfind('/') + 1;
    if (path.substr(name) == desktop_info_file) tops.push_back(path.substr(0, name));
  }
  if (tops.empty()) throw Exception(errors::not_a_desktop_world(desktop_info_file));
  if (tops.size() > 1) throw Exception(errors::several_worlds(tops.size()));
  return tops[0];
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

DesktopWorld::DesktopWorld(const Folder& folder, Budget budget) {
  const std::string top = top_of(folder);
  try {
    info_ = info_from_jbt(at_most(largest_info, folder.at(top + std::string(desktop_info_file))).read());
  } catch (const Damage& damage) {
    throw Exception(errors::file_damaged({.file = desktop_info_file, .cause = damage.error()}));
  }
  info_.name = sanitized_name(info_.name);

  const std::string regions = top + std::string(region_folder);
  for (const auto& [path, file] : folder) {
    if (!path.starts_with(regions) || !path.ends_with(".hjbt")) continue;
    const std::string name = path.substr(regions.size());
    if (const auto region = RegionPos::named(name)) {
      budget.spend_bytes(file.size);
      regions_[*region] = file;
    } else if (!name.starts_with("._")) {  // macOS keeps a file's attributes under such a name.
      remarks_.push_back(errors::region_misnamed(region_path(sanitized_name(name))));
    }
  }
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
