// Exports a world for the desktop Cybrion. The desktop generates its own terrain wherever it finds no chunk,
// so for generated land whole columns are written, including the sky. For empty land, only the stored chunks
// are written.

#include "voxel/io/desktop_export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iterator>
#include <set>

#include "engine/zip.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/desktop_chunk.hpp"
#include "voxel/io/desktop_info.hpp"
#include "voxel/io/region.hpp"
#include "voxel/io/world_name.hpp"
#include "voxel/shared/terrain/generator.hpp"

namespace parlor::voxel {

namespace {

constexpr int lowest_shown = -2;
constexpr int highest_shown = 6;
/// The radius of the terrain that is exported around the player, in chunks.
constexpr int export_radius = 3;

constexpr bool is_shown(ChunkPos at) { return at.y >= lowest_shown && at.y <= highest_shown; }

/// Counts the blocks that the desktop substitutes or hides.
class ExportLosses {
 public:
  explicit ExportLosses(const Blocks& blocks) : blocks_(blocks) {}

  void count_written(ChunkPos at, const Chunk& chunk) {
    const auto is_foreign = [this](BlockId block) { return blocks_[block].desktop != block; };
    if (is_shown(at) && std::ranges::none_of(chunk.palette(), is_foreign)) return;
    const std::vector<int> counts = chunk.palette_counts();
    for (std::size_t place = 0; place < counts.size(); ++place) {
      const BlockId block = chunk.palette()[place];
      if (block == BlockId::air || counts[place] == 0) continue;
      if (is_foreign(block)) substituted_[blocks_[block].item] += counts[place];
      if (!is_shown(at)) hidden_[blocks_[block].item] += counts[place];
    }
  }

  void count_unwritten(ChunkPos at, const Chunk& chunk) {
    peaks_cut_ = peaks_cut_ || (at.y > highest_shown && chunk.palette() != std::vector{BlockId::air});
  }

  [[nodiscard]] std::vector<std::string> remarks() const {
    constexpr int bottom = lowest_shown * chunk_side;
    constexpr int top = (highest_shown + 1) * chunk_side - 1;
    std::vector<std::string> all;
    all.reserve(substituted_.size() + hidden_.size() + 1);
    for (const auto [item, count] : substituted_)
      all.push_back(fmt::format("Substituted: {} of {} became {}.", count, blocks_[item].title,
                                blocks_[blocks_[item].desktop].title));
    for (const auto [item, count] : hidden_)
      all.push_back(fmt::format("Outside y {} to {}, where the desktop shows nothing: {} of {}.", bottom, top,
                                count, blocks_[item].title));
    if (peaks_cut_) all.push_back(fmt::format("The land is cut off above y {}.", top));
    return all;
  }

 private:
  const Blocks& blocks_;
  std::map<BlockId, std::int64_t> substituted_;
  std::map<BlockId, std::int64_t> hidden_;
  bool peaks_cut_ = false;
};

/// The columns to write, by the region that they stand in at y = 0.
std::map<RegionPos, std::set<ColumnPos>> plan_columns(const WorldInfo& info,
                                                      std::span<const ChunkPos> stored) {
  std::map<RegionPos, std::set<ColumnPos>> plan;
  const auto add = [&](ColumnPos at) { plan[RegionPos::of({at.x, 0, at.z})].insert(at); };
  for (const ChunkPos at : stored) add(at.column());
  if (info.landscape.land == Land::empty) return plan;
  const ColumnPos player = chunk_of(info.stance.feet.block()).column();
  for (int x = -export_radius; x <= export_radius; ++x) {
    for (int z = -export_radius; z <= export_radius; ++z) {
      if (const ColumnPos at = player + ColumnPos{x, z}; in_world(chunk_at(at, 0))) add(at);
    }
  }
  return plan;
}

/// The region files of one vertical stack. They are written one x slice at a time, which keeps their chunks
/// in order with only that slice in memory.
class RegionStack {
 public:
  explicit RegionStack(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// In order of x.
  void add(ChunkPos at, Buffer record, Budget& budget) {
    if (!slice_.empty() && slice_.begin()->first.x != at.x) write_slice(budget);
    slice_[at] = std::move(record);
  }

  void finish(Budget& budget) {
    write_slice(budget);
    for (auto& [region, file] : files_) {
      file.writer.finish();
      close_written(file.stream, folder_ / region.file_name());
    }
  }

 private:
  struct File {
    explicit File(const std::filesystem::path& path) : stream(path, std::ios::binary) {}

    std::ofstream stream;
    RegionWriter writer{stream};
  };

  void write_slice(Budget& budget) {
    for (const auto& [at, record] : std::exchange(slice_, {})) {
      const RegionPos region = RegionPos::of(at);
      budget.spend_bytes(
          files_.try_emplace(region, folder_ / region.file_name()).first->second.writer.add(at, record));
    }
  }

  std::filesystem::path folder_;
  std::map<ChunkPos, Buffer> slice_;
  std::map<RegionPos, File> files_;
};

}  // namespace

std::vector<std::string> export_world(WorldReader& world, std::string_view name, Budget budget,
                                      const std::filesystem::path& folder) {
  WorldInfo info = world.info();
  info.name = desktop_name(name);
  const bool has_ground = info.landscape.land != Land::empty;
  const std::vector<ChunkPos>& positions = world.positions();
  const std::set<ChunkPos> stored(positions.begin(), positions.end());
  const auto plan = plan_columns(info, positions);
  budget.spend_chunks(
      std::ranges::count_if(stored, [&](ChunkPos at) { return !has_ground || !is_shown(at); }));
  for (const auto& [region, columns] : plan)
    budget.spend_chunks(has_ground ? columns.size() * (highest_shown - lowest_shown + 1) : 0);

  std::filesystem::create_directory(folder / region_folder);
  const Generator generator(info.landscape, all_blocks());
  const Blocks& blocks = blocks_of(info.added);
  ExportLosses losses(blocks);
  for (const auto& [site, columns] : plan) {
    RegionStack regions(folder / region_folder);
    for (const ColumnPos place : columns) {
      Column column = generator.column(place);
      for (int level = 0; level < column_chunks; ++level) {
        const ChunkPos at = chunk_at(place, level);
        if (auto chunk = stored.contains(at) ? world.read(at) : std::nullopt) {
          column[level] = std::move(*chunk);
        } else if (!has_ground || !is_shown(at)) {
          losses.count_unwritten(at, column[level]);
          continue;
        }
        losses.count_written(at, column[level]);
        regions.add(at, jbt::record(chunk_to_tag(column[level], blocks)), budget);
      }
    }
    regions.finish(budget);
  }
  write_new_file(folder / desktop_info_file, info_to_jbt(info));

  std::vector<std::string> remarks = losses.remarks();
  for (const Error& damage : world.remarks(WorldFile::max_chunks)) remarks.push_back(damage.text());
  if (info.name != name)
    remarks.push_back(
        fmt::format("It is called \"{}\", since the desktop takes only plain names.", info.name));
  return remarks;
}

void export_zip(WorldReader& world, std::string_view name, const std::filesystem::path& to) {
  const std::filesystem::path parts = std::filesystem::path(to) += ".parts";
  for (const std::filesystem::path& taken : {to, parts}) require_absent(taken);
  const TemporaryPath cleanup(parts);
  std::filesystem::create_directory(parts);
  const auto remarks = export_world(world, name, Budget::of_visitor(), parts);
  if (!remarks.empty())
    write_new_file(parts / "remarks.txt", bytes_of(fmt::format("{}\n", fmt::join(remarks, "\n"))));
  zip_folder(parts, desktop_name(name), to);
}

}  // namespace parlor::voxel
