// What the simulation needs of a world's stored past: who changed each block, and its snapshots.

#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "voxel/shared/chunk.hpp"
#include "voxel/shared/requests.hpp"
#include "voxel/sim/block_delta.hpp"

namespace parlor::voxel {

/// The part of one edit that fell in one chunk.
struct LoggedEdit {
  std::int64_t id = 0;  ///< Higher for a later one.
  ChunkPos chunk;
  RecordId by{};
  std::int64_t time = 0;  ///< In Unix seconds. The store sets it.
  std::vector<BlockDelta> deltas;
};

/// What a save adds to the history.
struct HistoryBatch {
  std::vector<LoggedEdit> edits;
  std::int64_t max_bytes = 0;  ///< The oldest edits are dropped to stay within it.
  bool may_grow = true;  ///< If not, they are dropped to stay within its present size.
};

struct HistoryFilter {
  RecordId by{};  ///< Anybody, if none.
  std::int64_t from = 0;  ///< Both times are included.
  std::int64_t to = std::numeric_limits<std::int64_t>::max();
};

/// It is called only from jobs, as its `WorldStore` is.
class WorldHistory {
 public:
  virtual ~WorldHistory() = default;

  /// In Unix seconds.
  [[nodiscard]] virtual std::int64_t now() const = 0;
  virtual std::int64_t last_edit_id() = 0;
  virtual std::vector<ChunkPos> chunks_edited(const HistoryFilter& filter) = 0;
  /// Newest first, for as long as `visit` returns true.
  virtual void read_edits(ChunkPos at, const HistoryFilter& filter,
                          const std::function<bool(const LoggedEdit&)>& visit) = 0;
  /// Nothing if it is damaged, or is not stored.
  virtual std::optional<Chunk> stored_chunk(ChunkPos at) = 0;

  virtual std::vector<ChunkPos> chunks_saved_since(RecordId snapshot) = 0;
  /// For one of those. It calls `generate` if the chunk was not stored then. Nothing if it is damaged.
  virtual std::optional<Chunk> chunk_in(RecordId snapshot, ChunkPos at,
                                        const std::function<Chunk()>& generate) = 0;
};

}  // namespace parlor::voxel
