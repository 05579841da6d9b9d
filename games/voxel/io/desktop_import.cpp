#include "voxel/io/desktop_import.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "voxel/io/desktop_chunk.hpp"
#include "voxel/io/desktop_info.hpp"
#include "voxel/io/world_name.hpp"

namespace parlor::voxel {

namespace {

constexpr std::uint64_t largest_region = 1024 * Budget::megabyte;
constexpr std::uint64_t largest_info = 2 * jbt::largest_record;
constexpr std::size_t most_remarks = 100;
constexpr std::size_t most_chunks_named = 8;

StreamedFile at_most(std::uint64_t most_bytes, const StreamedFile& file) {
  if (file.size > most_bytes)
    throw Damage(fmt::format("it is larger than {} MB", most_bytes / Budget::megabyte));
  return file;
}

/// The path, with its last "/", of the folder that has the world.
std::string top_of(const StreamedFolder& folder) {
  std::vector<std::string> tops;
  for (const auto& [path, file] : folder) {
    const std::size_t name = path.rfind('/') + 1;
    if (path.substr(name) == desktop_info_file) tops.push_back(path.substr(0, name));
  }
  if (tops.empty())
    throw std::runtime_error(
        fmt::format("it has no {}, so it is not a world of the desktop Cybrion", desktop_info_file));
  if (tops.size() > 1)
    throw std::runtime_error(fmt::format("it has {} worlds; zip one at a time", tops.size()));
  return tops[0];
}

std::string chunks_text(const std::vector<ChunkPos>& chunks) {
  std::vector<std::string> places;
  for (const auto [x, y, z] : std::span(chunks).first(std::min(chunks.size(), most_chunks_named)))
    places.push_back(fmt::format("({}, {}, {})", x, y, z));
  return fmt::format("{} {}, at {}{}", chunks.size(), chunks.size() == 1 ? "chunk" : "chunks",
                     fmt::join(places, ", "), chunks.size() > places.size() ? " and elsewhere" : "");
}

std::string left_out(RegionPos region, const Damage& damage) {
  return fmt::format("{}{} is damaged, and is left out: {}.", region_folder, region.file_name(),
                     damage.what());
}

std::optional<DesktopChunk> decode(const RegionEntry& entry) {
  try {
    return entry.record ? std::optional(chunk_from_tag(entry.record->unpack())) : std::nullopt;
  } catch (const Damage&) {
    return std::nullopt;
  }
}

}  // namespace

DesktopWorld::DesktopWorld(const StreamedFolder& folder, Budget budget) {
  const std::string top = top_of(folder);
  try {
    info_ = info_from_jbt(read_whole(at_most(largest_info, folder.at(top + std::string(desktop_info_file)))));
  } catch (const Damage& damage) {
    throw std::runtime_error(fmt::format("{} is damaged: {}", desktop_info_file, damage.what()));
  }
  info_.name = mended_name(info_.name);

  const std::string regions = top + std::string(region_folder);
  for (const auto& [path, file] : folder) {
    if (!path.starts_with(regions) || !path.ends_with(".hjbt")) continue;
    const std::string name = path.substr(regions.size());
    if (const auto region = RegionPos::named(name)) {
      budget.spend_bytes(file.size);
      regions_[*region] = file;
    } else if (!name.starts_with("._")) {  // macOS keeps a file's attributes under such a name.
      remarks_.push_back(fmt::format("{}{} is not named as a region is, and is left out.", region_folder,
                                     mended_name(name)));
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
      remarks_.push_back(left_out(region.first, damage));
      return true;
    }
  });
}

std::vector<std::string> DesktopWorld::read(const Visit& visit) const {
  std::vector<std::string> remarks = remarks_;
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
      remarks.push_back(fmt::format("{}{} is damaged. Left out: {}.", region_folder, region.file_name(),
                                    chunks_text(damaged)));
  }

  if (remarks.size() > most_remarks) {
    remarks[most_remarks - 1] =
        fmt::format("{} more files are damaged or left out.", remarks.size() - most_remarks + 1);
    remarks.resize(most_remarks);
  }
  if (!outside.empty()) {
    remarks.push_back(fmt::format("Parlor's world goes from y {} to {}. Outside it, and not imported: {}.",
                                  world_bottom, world_top - 1, chunks_text(outside)));
  }
  if (unknown_blocks > 0)
    remarks.push_back(fmt::format("Blocks of no known kind are read as air: {}.", unknown_blocks));
  return remarks;
}

}  // namespace parlor::voxel
