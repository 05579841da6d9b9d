// A list of discs that is searched by testing every one. Each also has a byte for its column and its row in a
// coarse grid that wraps round, so one vector instruction tests sixteen, and the loop has the same length for
// every query. For the few hundred things that a view is built from, that is quicker than a tree, whose
// branches the processor cannot predict, and the result needs no sorting.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace parlor {

/// Up to 64 discs, a field to an array. A set of them is a bit mask.
struct DiscBatch {
  static constexpr std::size_t capacity = 64;

  [[nodiscard]] Circle operator[](std::size_t i) const {
    const auto field = [i](const auto& groups) { return groups[i / lane_count][i % lane_count]; };
    return {{field(x), field(y)}, field(radius)};
  }
  void hold_only(const Circle& disc, std::int32_t its_mark = 0) {
    count = 1;
    x[0] = Lanes{} + disc.centre.x;
    y[0] = Lanes{} + disc.centre.y;
    radius[0] = Lanes{} + disc.radius;
    mark[0] = LaneMask{} + its_mark;
  }
  /// Those whose bounding boxes touch the area.
  [[nodiscard]] std::uint64_t touching(const Box& area) const;
  /// Those for which `test`, given the marks of four at a time, is true.
  [[nodiscard]] std::uint64_t marked(auto test) const {
    return where([&](std::size_t group) { return test(mark[group]); });
  }

  std::size_t count = 0;
  std::array<Lanes, capacity / lane_count> x{}, y{}, radius{};
  std::array<LaneMask, capacity / lane_count> mark{};

 private:
  [[nodiscard]] std::uint64_t where(auto test) const {
    std::uint64_t bits = 0;
    for (std::size_t first = 0; first < count; first += lane_count)
      bits |= std::uint64_t{bits_of(test(first / lane_count))} << first;
    return bits & ~std::uint64_t{0} >> (capacity - count);
  }
};

class DiscList {
 public:
  void clear();
  /// `mark` is user data.
  void add(const Circle& disc, std::int32_t mark = 0);
  /// Takes up an index that is never found.
  void skip();
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(discs_.size()); }

  /// The indices, in rising order, of all that touch the area and some others. The result is a span
  /// of `scratch`, which only grows.
  std::span<std::uint32_t> near(const Box& area, std::vector<std::uint32_t>& scratch) const;
  /// From 1 to `DiscBatch::capacity` of them.
  void gather(std::span<const std::uint32_t> indices, DiscBatch& batch) const;

 private:
  static constexpr std::size_t block_size = 64;
  struct Block {
    std::array<std::uint8_t, block_size> column{}, row{};
    std::uint64_t in_use = 0;
  };

  std::vector<Lanes> discs_;  ///< x, y, radius and the bits of the mark.
  std::vector<Block> blocks_;
  float largest_radius_ = 0;
};

}  // namespace parlor
