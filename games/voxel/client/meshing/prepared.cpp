#include "voxel/client/meshing/prepared.hpp"

#include <bit>
#include <cstring>

namespace parlor::voxel {

namespace {

/// A `Row` in a vector register.
using Planes = std::uint32_t __attribute__((vector_size(sizeof(Row))));

Planes planes_of(Form form) {
  const auto bit = [](bool set) { return set ? 1U : 0U; };
  return Planes{bit(form == Form::opaque), bit(form == Form::leaves || form == Form::glass),
                bit(form == Form::water || form == Form::glass),
                bit(form == Form::cross || form == Form::boxes)};
}

/// A table gives the planes of all the voxels in a byte at once, and most rows repeat the one before.
template <int Bits>
void read_rows(const Chunk& chunk, std::span<const Planes> palette, std::span<Row> rows) {
  constexpr int per_byte = 8 / Bits;
  constexpr int row_bytes = chunk_side / per_byte;
  std::array<Planes, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned i = 0; i < per_byte; ++i) {
      const unsigned place = byte >> (i * Bits) & ((1U << Bits) - 1);
      if (place < palette.size()) table[byte] |= palette[place] << i;
    }
  }
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(chunk.words().data());
  Planes planes{};
  for (std::size_t row = 0; row < rows.size(); ++row, bytes += row_bytes) {
    if (row == 0 || std::memcmp(bytes, bytes - row_bytes, row_bytes) != 0) {
      planes = Planes{};
#pragma unroll
      for (unsigned i = 0; i < row_bytes; ++i) planes |= table[bytes[i]] << (i * per_byte);
    }
    rows[row] = std::bit_cast<Row>(planes);
  }
}

void read_rows_singly(const Chunk& chunk, const Blocks& blocks, std::span<Row> rows) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    Planes planes{};
    for (unsigned x = 0; x < chunk_side; ++x)
      planes |= planes_of(blocks[chunk.at(static_cast<int>(row * chunk_side + x))].form) << x;
    rows[row] = std::bit_cast<Row>(planes);
  }
}

}  // namespace

PreparedChunk::PreparedChunk(Chunk chunk, const Blocks& blocks) : chunk_(std::move(chunk)) {
  std::vector<Planes> palette;
  bool glows = false;
  for (const BlockId id : chunk_.palette()) {
    palette.push_back(planes_of(blocks[id].form));
    forms_ |= 1U << index(blocks[id].form);
    glows = glows || blocks[id].glow > 0;
  }
  row_mask_ = std::has_single_bit(forms_) ? 0 : chunk_side * chunk_side - 1;
  rows_.resize(row_mask_ + 1);
  switch (row_mask_ == 0 ? 0 : chunk_.bits()) {
    case 1: read_rows<1>(chunk_, palette, rows_); break;
    case 2: read_rows<2>(chunk_, palette, rows_); break;
    case 4: read_rows<4>(chunk_, palette, rows_); break;
    case 8: read_rows<8>(chunk_, palette, rows_); break;
    default: read_rows_singly(chunk_, blocks, rows_);
  }
  for (int voxel = 0; glows && voxel < chunk_volume; ++voxel) {
    if (const int glow = blocks[chunk_.at(voxel)].glow; glow > 0) lamps_.push_back({offset_of(voxel), glow});
  }
}

PreparedColumn prepare(Column column, const Blocks& blocks) {
  PreparedColumn prepared;
  for (int level = 0; level < column_chunks; ++level)
    prepared[level] = std::make_shared<PreparedChunk>(std::move(column[level]), blocks);
  return prepared;
}

}  // namespace parlor::voxel
