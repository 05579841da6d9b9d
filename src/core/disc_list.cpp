#include "core/disc_list.hpp"

#include <algorithm>
#include <bit>

#include "core/select.hpp"

namespace parlor {

namespace {

using Cells = std::uint8_t __attribute__((vector_size(64)));
using Flags = bool __attribute__((ext_vector_type(64)));

constexpr std::size_t usual_hits = 3;

/// It never falls as the coordinate rises, which is all that `near` relies on.
int cell_of(float coordinate) {
  constexpr float cells_per_unit = 1.0F / 64;
  constexpr float furthest = 1 << 20;
  return static_cast<int>(std::clamp(coordinate * cells_per_unit, -furthest, furthest));
}

/// A run of cells along one axis of the grid.
struct CellRange {
  CellRange(float from, float to)
      : first(static_cast<std::uint8_t>(cell_of(from))),
        further(static_cast<std::uint8_t>(std::min(cell_of(to) - cell_of(from), 255))) {}

  std::uint8_t first;
  std::uint8_t further;
};

}  // namespace

std::uint64_t DiscBatch::touching(const Box& area) const {
  return where([&](std::size_t group) {
    const Lanes reach = radius[group];
    return (x[group] >= area.min.x - reach) & (x[group] <= area.max.x + reach) &
           (y[group] >= area.min.y - reach) & (y[group] <= area.max.y + reach);
  });
}

void DiscList::clear() {
  discs_.clear();
  blocks_.clear();
  largest_radius_ = 0;
}

void DiscList::add(const Circle& disc, std::int32_t mark) {
  largest_radius_ = std::max(largest_radius_, disc.radius);
  const std::size_t place = discs_.size() % block_size;
  Block& block = place == 0 ? blocks_.emplace_back() : blocks_.back();
  block.column[place] = static_cast<std::uint8_t>(cell_of(disc.centre.x));
  block.row[place] = static_cast<std::uint8_t>(cell_of(disc.centre.y));
  block.in_use |= std::uint64_t{1} << place;
  discs_.push_back(Lanes{disc.centre.x, disc.centre.y, disc.radius, std::bit_cast<float>(mark)});
}

void DiscList::skip() {
  if (discs_.size() % block_size == 0) blocks_.emplace_back();
  discs_.emplace_back();
}

std::span<std::uint32_t> DiscList::near(const Box& area, std::vector<std::uint32_t>& scratch) const {
  if (scratch.size() < discs_.size() + usual_hits) scratch.resize(discs_.size() + usual_hits);
  const std::span found(scratch);
  const Box wanted = area.grown(largest_radius_);
  const CellRange columns(wanted.min.x, wanted.max.x);
  const CellRange rows(wanted.min.y, wanted.max.y);
  std::size_t count = 0;
  std::uint32_t first = 0;
  for (const Block& block : blocks_) {
    const Cells across = __builtin_bit_cast(Cells, block.column) - columns.first;
    const Cells down = __builtin_bit_cast(Cells, block.row) - rows.first;
    const Flags inside = __builtin_convertvector((across <= columns.further) & (down <= rows.further), Flags);
    std::uint64_t hits = __builtin_bit_cast(std::uint64_t, inside) & block.in_use;
    // The first few are written whether or not there are so many, which saves a branch that is hard to
    // predict.
#pragma unroll
    for (std::size_t i = 0; i < usual_hits; ++i) {
      found[count] = first + std::countr_zero(hits | std::uint64_t{1} << 63U);
      count += hits != 0 ? 1 : 0;
      hits &= hits - 1;
    }
    for_each_bit(hits, [&](int i) { found[count++] = first + i; });
    first += block_size;
  }
  return found.first(count);
}

void DiscList::gather(std::span<const std::uint32_t> indices, DiscBatch& batch) const {
  batch.count = indices.size();
  for (std::size_t first = 0; first < indices.size(); first += lane_count) {
    // Spare lanes repeat the last disc.
    const auto disc = [&](std::size_t i) { return discs_[indices[std::min(first + i, indices.size() - 1)]]; };
    const std::array four{disc(0), disc(1), disc(2), disc(3)};
    const auto field = [&](int i) { return Lanes{four[0][i], four[1][i], four[2][i], four[3][i]}; };
    const std::size_t group = first / lane_count;
    batch.x[group] = field(0);
    batch.y[group] = field(1);
    batch.radius[group] = field(2);
    batch.mark[group] = std::bit_cast<LaneMask>(field(3));
  }
}

}  // namespace parlor
