#pragma once

#include <deque>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "voxel/shared/messages.hpp"
#include "voxel/shared/terrain/generator.hpp"

namespace parlor::voxel {

/// The world as a page knows it: generated ground, under the chunks that the host has sent, under this
/// player's edits that the host has yet to answer. Those are only laid over the rest, so whatever the host
/// decides is what remains.
class ChunkCache {
 public:
  ChunkCache(const Landscape& landscape, const Blocks& blocks) : generator_(landscape, blocks) {}

  void receive(ChunkUpdate message);
  void receive(Changes message);
  /// What the page expects of the edit that it has just sent. Each edit needs one, even if it is empty.
  void guess(std::vector<Change> changes);
  /// Lets go of generated ground that is not next to this column.
  void keep_near(ColumnPos centre);

  [[nodiscard]] bool knows(ColumnPos column) const { return charted_.contains(column); }
  [[nodiscard]] bool knows_round(ColumnPos column) const;
  /// Air outside the world. It generates the ground if it has to.
  BlockId at(BlockPos block);
  [[nodiscard]] MeshJob job_for(ColumnPos column) const;
  /// The columns that have come to look different since the last call.
  std::set<ColumnPos> take_changed() { return std::exchange(changed_, {}); }

  [[nodiscard]] const Generator& generator() const { return generator_; }
  [[nodiscard]] std::size_t edits_unanswered() const { return guesses_.size(); }
  [[nodiscard]] std::size_t edited_chunks() const { return edited_.size(); }
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  const Chunk& chunk(ChunkPos at);
  void note_change(const BlockBox& box);

  Generator generator_;
  std::unordered_set<ColumnPos, PosHash> charted_;
  std::unordered_map<ColumnPos, Column, PosHash> generated_;
  std::unordered_map<ChunkPos, Chunk, PosHash> edited_;
  std::deque<std::vector<Change>> guesses_;
  std::set<ColumnPos> changed_;
};

}  // namespace parlor::voxel
