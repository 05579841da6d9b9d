#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/bytes.hpp"
#include "voxel/shared/chunk.hpp"
#include "voxel/shared/settings.hpp"

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name.
class Database;
}

namespace parlor::voxel {

/// All that a world's file has besides its chunks.
struct WorldInfo {
  std::string name;
  Landscape landscape;
  Stance stance;  ///< This and `belongings` are its owner's.
  Belongings belongings;
  Clock clock;
  bool guests_build = true;
  /// The desktop Cybrion's inventory has a second row. We only keep it, to give it back.
  std::array<BlockId, hotbar_slots> spare_slots{};

  friend bool operator==(const WorldInfo&, const WorldInfo&) = default;
};

/// With its owner at the spawn, and a hotbar to begin with.
WorldInfo new_world(std::string name, const Landscape& landscape);

using PlacedChunks = std::vector<std::pair<ChunkPos, Chunk>>;

class BlockNumbers;

/// A world that is being played: one SQLite file, changed in place. Use it from one thread at a time.
/// Whatever goes wrong throws, with words for the person whose file it is.
///
/// SQLite cannot write to a file whose structure is damaged. So a call that meets such damage first rebuilds
/// the file from all that can be read, with an empty row for each chunk that cannot.
class WorldFile {
 public:
  static constexpr std::size_t most_chunks = 250'000;
  static constexpr std::string_view signature = "SQLite format 3";

  /// In memory, with no chunks.
  explicit WorldFile(const WorldInfo& info);
  static WorldFile open(const std::filesystem::path& path) { return WorldFile(path); }
  WorldFile(WorldFile&& other) noexcept;
  ~WorldFile();

  [[nodiscard]] const WorldInfo& info() const { return info_; }
  /// Of the stored chunks, in order of x, z and y.
  std::vector<ChunkPos> positions();
  Chunk load(ChunkPos at);
  /// All of it is stored, or none. The file gives back the space that this frees.
  void save(const WorldInfo& info, const PlacedChunks& chunks);

  /// The whole file, of one that is in memory.
  Buffer bytes();

 private:
  explicit WorldFile(const std::filesystem::path& path);
  void prepare();
  template <class Work>
  auto repairing(const Work& work);
  void repair();
  void release_free_space(std::int64_t pages_before) noexcept;

  std::filesystem::path path_;  ///< Empty in memory.
  std::unique_ptr<SQLite::Database> database_;
  std::unique_ptr<BlockNumbers> numbers_;
  WorldInfo info_;
  bool tried_vacuum_ = false;
  bool owes_checkpoint_ = false;
};

}  // namespace parlor::voxel
