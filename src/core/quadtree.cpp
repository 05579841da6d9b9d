// A static point quadtree in flat arrays. Building splits a node's points at the centre of their bounding
// box, by a counting sort, so that each node owns one run of the array. A query walks the nodes in depth-
// first order, skips each subtree whose bounds miss the box, and tests a leaf's points four at a time with
// SIMD.

#include "core/quadtree.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>

#include "core/select.hpp"

namespace parlor {

namespace {

constexpr std::size_t leaf_size = 128;
/// Many points on one spot cannot be split.
constexpr float smallest_node = 1;

}  // namespace

void Quadtree::clear() {
  entries_.clear();
  nodes_.clear();
  quads_.clear();
}

void Quadtree::build() {
  if (!entries_.empty()) build_node(entries_);
}

void Quadtree::build_node(std::span<Located> entries) {
  Box bounds{entries[0].position, entries[0].position};
  for (const Located& entry : entries) bounds = bounds.including(entry.position);
  const std::size_t self = nodes_.size();
  nodes_.push_back({.bounds = bounds, .first = static_cast<std::uint32_t>(entries.data() - entries_.data())});

  if (entries.size() <= leaf_size || within(bounds.min, bounds.max, smallest_node)) {
    nodes_[self].count = static_cast<std::uint32_t>(entries.size());
    nodes_[self].first_quad = static_cast<std::uint32_t>(quads_.size());
    add_quads(entries);
  } else {
    const Vec2 middle = bounds.centre();
    const auto quadrant = [middle](const Located& entry) {
      return static_cast<int>(entry.position.x > middle.x) +
             2 * static_cast<int>(entry.position.y > middle.y);
    };
    std::array<std::size_t, 4> sizes{};
    for (const Located& entry : entries) ++sizes[quadrant(entry)];
    const std::array<std::size_t, 4> starts{0, sizes[0], sizes[0] + sizes[1], entries.size() - sizes[3]};
    std::array<std::size_t, 4> next = starts;
    unsorted_.assign(entries.begin(), entries.end());
    for (const Located& entry : unsorted_) entries[next[quadrant(entry)]++] = entry;

    for (std::size_t i = 0; i < 4; ++i) {
      if (sizes[i] > 0) build_node(entries.subspan(starts[i], sizes[i]));
    }
  }
  nodes_[self].after = static_cast<std::uint32_t>(nodes_.size());
}

void Quadtree::add_quads(std::span<const Located> leaf) {
  constexpr float nowhere = std::numeric_limits<float>::quiet_NaN();
  const std::size_t first = quads_.size();
  quads_.resize(first + (leaf.size() + lane_count - 1) / lane_count, {Lanes{} + nowhere, Lanes{} + nowhere});
  for (std::size_t i = 0; i < leaf.size(); ++i) {
    quads_[first + i / lane_count].x[i % lane_count] = leaf[i].position.x;
    quads_[first + i / lane_count].y[i % lane_count] = leaf[i].position.y;
  }
}

std::span<Located> Quadtree::find(const Box& area, std::vector<Located>& scratch) const {
  if (scratch.size() < entries_.size()) scratch.resize(entries_.size());
  const std::span<Located> found = scratch;
  const Box wanted = area;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < nodes_.size();) {
    const Node& node = nodes_[at];
    if (!node.bounds.overlaps(wanted)) {
      at = node.after;
      continue;
    }

    // The answers are gathered as bits first, so that no test waits for a branch on the last.
    constexpr std::size_t batch_size = 64;
    for (std::size_t start = 0; start < node.count; start += batch_size) {
      const std::size_t count = std::min(node.count - start, batch_size);
      const auto quads = std::span(quads_).subspan(node.first_quad + start / lane_count,
                                                   (count + lane_count - 1) / lane_count);
      std::uint64_t inside = 0;
      for (const auto& [x, y] : std::views::reverse(quads)) {
        inside = inside << lane_count | bits_of((x >= wanted.min.x) & (x <= wanted.max.x) &
                                                (y >= wanted.min.y) & (y <= wanted.max.y));
      }
      const auto batch = std::span(entries_).subspan(node.first + start);
      for_each_bit(inside, [&](int i) { found[kept++] = batch[i]; });
    }
    ++at;
  }
  return found.first(kept);
}

}  // namespace parlor
