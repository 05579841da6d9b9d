// The world as a page knows it, with prediction of the player's edits. There are three layers: generated
// terrain, the edited chunks that the host has sent, and this player's edits that the host has yet to answer.
// A predicted edit is never written into a chunk. It is an overlay that is dropped when the host answers, so
// a refused edit needs no undoing.

#pragma once

#include <deque>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "voxel/shared/messages.hpp"
#include "voxel/shared/terrain/generator.hpp"

namespace parlor::voxel {

class ChunkCache {
 public:
  ChunkCache(const Landscape& landscape, const Blocks& blocks) : generator_(landscape, blocks) {}

  void receive(ChunkUpdate message);
  void receive(Changes message);
  /// Records the expected result of the edit that was just sent. Each edit needs one, even if it is empty.
  void predict(std::vector<Change> changes);
  /// Evicts generated terrain that is not next to this column.
  void keep_near(ColumnPos centre);

  [[nodiscard]] bool knows(ColumnPos column) const { return known_.contains(column); }
  [[nodiscard]] bool knows_neighbours(ColumnPos column) const;
  /// Air outside the world. It generates the ground if it has to.
  BlockId at(BlockPos block);
  [[nodiscard]] MeshJob job_for(ColumnPos column) const;
  /// The columns that need meshing again since the last call.
  std::set<ColumnPos> take_changed() { return std::exchange(changed_, {}); }

  [[nodiscard]] const Generator& generator() const { return generator_; }
  [[nodiscard]] std::size_t edits_unanswered() const { return predicted_edits_.size(); }
  [[nodiscard]] std::size_t edited_chunks() const { return edited_.size(); }
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  const Chunk& chunk(ChunkPos at);
  void store(std::vector<PlacedChunk> chunks);
  void note_change(const BlockBox& box);

  Generator generator_;
  std::unordered_set<ColumnPos, PosHash> known_;
  std::unordered_map<ColumnPos, Column, PosHash> generated_;
  std::unordered_map<ChunkPos, Chunk, PosHash> edited_;
  std::deque<std::vector<Change>> predicted_edits_;
  std::set<ColumnPos> changed_;
};

}  // namespace parlor::voxel
