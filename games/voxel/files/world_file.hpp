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

/// A world: one SQLite file, which docs/worlds.md lays out. Use it from one thread at a time. Whatever goes
/// wrong throws, with words for the person whose file it is.
class WorldFile {
 public:
  static constexpr std::size_t most_chunks = 250'000;
  /// How many to save at once, of a great many.
  static constexpr std::size_t batch_chunks = 256;
  static constexpr std::string_view signature = "SQLite format 3";

  /// In memory, with no chunks.
  explicit WorldFile(const WorldInfo& info);
  /// To change in place.
  static WorldFile open(const std::filesystem::path& path);
  /// From anybody. It reads a copy.
  static WorldFile from_bytes(Bytes content);
  /// A copy of the file at one moment, even while a match writes it. It is trusted no more than `from_bytes`.
  static WorldFile snapshot(const std::filesystem::path& path);
  WorldFile(WorldFile&& other) noexcept;
  ~WorldFile();

  [[nodiscard]] const WorldInfo& info() const { return info_; }
  /// Of the stored chunks, in order of x, z and y.
  std::vector<ChunkPos> positions();
  Chunk load(ChunkPos at);
  /// A snapshot reads a damaged chunk as air, so that the rest can be rescued, and lists it here.
  [[nodiscard]] const std::vector<ChunkPos>& damaged() const { return damaged_; }
  /// All of it is stored, or none.
  void save(const WorldInfo& info, const PlacedChunks& chunks);

  /// The whole file, of one that is in memory.
  Buffer bytes();
  /// A new one in memory that has only what a world should, with every chunk checked.
  WorldFile copy(std::string name);

 private:
  explicit WorldFile(std::unique_ptr<SQLite::Database> database);
  void read_names();
  void add_new_names();

  std::unique_ptr<SQLite::Database> database_;
  WorldInfo info_;
  bool spares_damage_ = false;
  std::vector<ChunkPos> damaged_;
  std::vector<BlockId> by_number_;  ///< The file numbers blocks in its own way.
  std::vector<std::uint16_t> numbers_;
};

}  // namespace parlor::voxel
