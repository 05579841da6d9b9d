#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/bytes.hpp"
#include "voxel/io/data.hpp"
#include "voxel/sim/world_store.hpp"

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name.
class Database;
}

namespace parlor::voxel {

inline WorldInfo new_world(std::string name, const Landscape& landscape) {
  return new_world(std::move(name), landscape, all_blocks());
}

class BlockNumbers;
class HistoryTables;

/// A world that is being played: one SQLite file, changed in place. Use it from one thread at a time.
/// Failures throw.
///
/// SQLite cannot write to a file whose structure is damaged. So a call that meets such damage first rebuilds
/// the file from all that can be read, with an empty row for each chunk that cannot.
class WorldFile final : public WorldStore {
 public:
  static constexpr std::string_view signature = "SQLite format 3";

  /// In memory, with no chunks.
  explicit WorldFile(const WorldInfo& info);
  /// `added` must have all that the file has, and is what the file has from then on.
  static WorldFile open(const std::filesystem::path& path, SharedBlocks added = nullptr) {
    return {path, std::move(added)};
  }
  WorldFile(WorldFile&& other) noexcept;
  ~WorldFile() override;

  [[nodiscard]] const WorldInfo& info() const override { return info_; }
  /// Of the stored chunks, in order of x, z and y.
  std::vector<ChunkPos> positions() override;
  Chunk load(ChunkPos at) override;
  /// The file gives back the space that this frees.
  void save(const WorldInfo& info, const PlacedChunks& chunks, const HistoryBatch& history) override;
  void save(const WorldInfo& info, const PlacedChunks& chunks) { save(info, chunks, {}); }
  WorldHistory* history() override;
  /// In place of the system's, in Unix seconds.
  void set_clock(std::function<std::int64_t()> clock);

  /// The whole file, of one that is in memory.
  Buffer bytes();

 private:
  WorldFile(const std::filesystem::path& path, SharedBlocks added);
  void prepare();
  template <class Work>
  auto repairing(const Work& work);
  void repair();
  void update_snapshots(const WorldInfo& info, const PlacedChunks& chunks);
  void release_free_space(std::int64_t pages_before) noexcept;

  std::filesystem::path path_;  ///< Empty in memory.
  SharedBlocks added_;
  std::unique_ptr<SQLite::Database> database_;
  std::unique_ptr<BlockNumbers> numbers_;
  std::function<std::int64_t()> clock_;
  std::unique_ptr<HistoryTables> history_;
  WorldInfo info_;
  bool is_saving_ = false;  ///< Still true after a save that has failed.
  bool tried_vacuum_ = false;
  bool needs_checkpoint_ = false;
};

}  // namespace parlor::voxel
