#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "voxel/shared/blocks.hpp"

namespace parlor::voxel {

/// 32 x 32 x 32 blocks, each stored as an index into a palette, at 0, 1, 2, 4, 8 or 16 bits: the fewest that
/// can number the palette. The indices fill 64-bit words from the lowest bit, in the order of `voxel_of`.
class Chunk {
 public:
  Chunk() : Chunk(BlockId::air) {}
  explicit Chunk(BlockId everywhere) : palette_{everywhere} {}

  /// From an index into `legend` for each voxel.
  static Chunk pack(std::span<const std::uint8_t, chunk_volume> voxels, std::span<const BlockId> legend);
  /// Nothing unless the words are as many as the palette calls for, and hold only valid indices.
  static std::optional<Chunk> from_parts(std::vector<BlockId> palette, std::vector<std::uint64_t> words);
  static int bits_for(std::size_t palette_size);
  static std::size_t words_for(std::size_t palette_size) {
    return std::size_t{chunk_volume} / 64 * bits_for(palette_size);
  }

  [[nodiscard]] BlockId at(int voxel) const { return palette_[place_of(voxel)]; }
  void set(int voxel, BlockId block);
  /// Drops what is no longer used from the palette.
  void compact() { repack(std::nullopt); }

  [[nodiscard]] int bits() const { return bits_; }
  [[nodiscard]] const std::vector<BlockId>& palette() const { return palette_; }
  [[nodiscard]] const std::vector<std::uint64_t>& words() const { return words_; }
  /// How many voxels use each entry of the palette.
  [[nodiscard]] std::vector<int> palette_counts() const;
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  [[nodiscard]] std::size_t place_of(int voxel) const {
    if (bits_ == 0) return 0;
    const auto bit = static_cast<unsigned>(voxel * bits_);
    return static_cast<std::size_t>(words_[bit / 64] >> (bit % 64)) & ((1U << bits_) - 1);
  }
  /// Stores every voxel again, with the palette compacted and then `extra` added to it.
  void repack(std::optional<BlockId> extra);

  std::vector<BlockId> palette_;
  std::vector<std::uint64_t> words_;
  int bits_ = 0;
};

/// From the bottom up.
using Column = std::array<Chunk, column_chunks>;

}  // namespace parlor::voxel
