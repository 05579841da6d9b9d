// What the simulation needs of a world's storage. io/world_file.hpp implements it with SQLite.

#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "voxel/shared/chunk.hpp"
#include "voxel/sim/community.hpp"
#include "voxel/sim/world_history.hpp"

namespace parlor::voxel {

struct AddedBlocks;

/// Everything that is stored of a world besides its chunks.
struct WorldInfo {
  std::string name;
  Landscape landscape;
  Stance stance;  ///< This and `player_data` are its owner's.
  PlayerData player_data;
  Clock clock;
  bool guests_build = true;
  /// The second row of the desktop Cybrion's inventory. Kept only so that an export can restore it.
  std::array<BlockId, hotbar_slots> spare_slots{};
  /// The blocks that packs have added to it, or null. See io/added_blocks.hpp.
  std::shared_ptr<const AddedBlocks> added;
  Community community;
  std::vector<ChunkPos> unsettled;  ///< Where water was still flowing.

  friend bool operator==(const WorldInfo&, const WorldInfo&) = default;
};

/// With its owner at the spawn point, holding the default hotbar.
WorldInfo new_world(std::string name, const Landscape& landscape, const Blocks& blocks);

using PlacedChunks = std::vector<std::pair<ChunkPos, Chunk>>;

/// Holds a world's edited chunks. It is called only from jobs, one at a time; a failure fails the job.
class WorldStore {
 public:
  static constexpr std::size_t max_chunks = 250'000;

  virtual ~WorldStore() = default;

  [[nodiscard]] virtual const WorldInfo& info() const = 0;
  /// Of the stored chunks.
  virtual std::vector<ChunkPos> positions() = 0;
  virtual Chunk load(ChunkPos at) = 0;
  /// All of it is stored, or none. A snapshot that is new in `info` is of the world as this leaves it.
  virtual void save(const WorldInfo& info, const PlacedChunks& chunks, const HistoryBatch& history) = 0;
  /// Null if it keeps none.
  virtual WorldHistory* history() { return nullptr; }
};

using StoreOpener = std::function<std::shared_ptr<WorldStore>()>;

/// For a match without a host.
std::shared_ptr<WorldStore> make_memory_store(WorldInfo info);

}  // namespace parlor::voxel
