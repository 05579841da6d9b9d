// Palette compression. A chunk lists the blocks that it holds, and stores each voxel as an index into that
// list, in as few bits as the list needs. Setting a block that does not fit repacks the chunk at the next
// width.

#include "voxel/shared/chunk.hpp"

#include <bit>
#include <cstring>

namespace parlor::voxel {

static_assert(std::endian::native == std::endian::little, "words are read as bytes, and bytes as words");

namespace {

constexpr int groups = chunk_volume / 8;

/// Eight voxels at once. Terrain repeats itself, so a group is usually the same as the one before.
std::uint64_t group_at(std::span<const std::uint8_t, chunk_volume> voxels, int group) {
  std::uint64_t eight = 0;
  std::memcpy(&eight, &voxels[8 * group], sizeof eight);
  return eight;
}

}  // namespace

int Chunk::bits_for(std::size_t palette_size) {
  return palette_size <= 1
             ? 0
             : static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::bit_width(palette_size - 1))));
}

Chunk Chunk::pack(std::span<const std::uint8_t, chunk_volume> voxels, std::span<const BlockId> legend) {
  std::array<bool, 256> used{};
  for (int group = 0; group < groups; ++group) {
    if (group > 0 && group_at(voxels, group) == group_at(voxels, group - 1)) continue;
    for (int i = 0; i < 8; ++i) used[voxels[8 * group + i]] = true;
  }
  Chunk chunk;
  chunk.palette_.clear();
  std::array<std::uint64_t, 256> places{};
  for (std::size_t entry = 0; entry < legend.size(); ++entry) {
    places[entry] = chunk.palette_.size();
    if (used[entry]) chunk.palette_.push_back(legend[entry]);
  }
  const int bits = chunk.bits_ = bits_for(chunk.palette_.size());
  chunk.words_.resize(words_for(chunk.palette_.size()));
  std::uint64_t packed = 0;
  for (int group = 0; group < groups && bits > 0; ++group) {
    if (group == 0 || group_at(voxels, group) != group_at(voxels, group - 1)) {
      packed = 0;
      for (int i = 0; i < 8; ++i) packed |= places[voxels[8 * group + i]] << (i * bits);
    }
    chunk.words_[group * bits / 8] |= packed << (8 * group * bits % 64);
  }
  return chunk;
}

std::optional<Chunk> Chunk::from_parts(std::vector<BlockId> palette, std::vector<std::uint64_t> words) {
  if (palette.empty() || palette.size() > 1U << 16U || words.size() != words_for(palette.size()))
    return std::nullopt;
  Chunk chunk;
  chunk.bits_ = bits_for(palette.size());
  chunk.palette_ = std::move(palette);
  chunk.words_ = std::move(words);
  for (std::size_t word = 0; word < chunk.words_.size(); ++word) {
    if (word > 0 && chunk.words_[word] == chunk.words_[word - 1]) continue;
    const int per_word = 64 / chunk.bits_;
    for (int i = 0; i < per_word; ++i) {
      if (chunk.place_of(static_cast<int>(word) * per_word + i) >= chunk.palette_.size()) return std::nullopt;
    }
  }
  return chunk;
}

void Chunk::set(int voxel, BlockId block) {
  auto place = static_cast<std::size_t>(std::ranges::find(palette_, block) - palette_.begin());
  if (place == palette_.size()) {
    if (bits_for(place + 1) == bits_) {
      palette_.push_back(block);
    } else {
      repack(block);
      place = palette_.size() - 1;
    }
  }
  if (bits_ == 0) return;
  const auto bit = static_cast<unsigned>(voxel * bits_);
  words_[bit / 64] ^= std::uint64_t{place ^ place_of(voxel)} << (bit % 64);
}

std::vector<int> Chunk::palette_counts() const {
  std::vector<int> counts(palette_.size());
  for (int voxel = 0; voxel < chunk_volume; ++voxel) ++counts[place_of(voxel)];
  return counts;
}

std::size_t Chunk::memory_bytes() const {
  return sizeof(Chunk) + palette_.capacity() * sizeof(BlockId) + words_.capacity() * sizeof(std::uint64_t);
}

void Chunk::repack(std::optional<BlockId> extra) {
  const std::vector<int> counts = palette_counts();
  std::vector<BlockId> palette;
  std::vector<std::uint64_t> places(palette_.size());
  for (std::size_t old = 0; old < palette_.size(); ++old) {
    places[old] = palette.size();
    if (counts[old] > 0) palette.push_back(palette_[old]);
  }
  if (extra) palette.push_back(*extra);
  const int bits = bits_for(palette.size());
  std::vector<std::uint64_t> words(words_for(palette.size()));
  for (int voxel = 0; voxel < chunk_volume && bits > 0; ++voxel)
    words[voxel * bits / 64] |= places[place_of(voxel)] << (voxel * bits % 64);
  palette_ = std::move(palette);
  words_ = std::move(words);
  bits_ = bits;
}

}  // namespace parlor::voxel
