#include <gtest/gtest.h>

#include "core/behaviour_tree.hpp"
#include "core/disc_list.hpp"
#include "core/path_finder.hpp"
#include "core/random.hpp"

namespace parlor {
namespace {

/// `near`, and then the exact test.
std::vector<std::uint32_t> touching(const DiscList& list, const Box& area) {
  std::vector<std::uint32_t> scratch;
  std::vector<std::uint32_t> found;
  DiscBatch batch{};
  for (auto near = list.near(area, scratch); !near.empty(); near = near.subspan(batch.count)) {
    list.gather(near.first(std::min(near.size(), DiscBatch::capacity)), batch);
    const std::uint64_t inside = batch.touching(area);
    for (std::size_t i = 0; i < batch.count; ++i) {
      if ((inside >> i & 1U) != 0) found.push_back(near[i]);
    }
  }
  return found;
}

/// Some are skipped, and some are at one point.
std::vector<std::optional<Circle>> refill(DiscList& list, std::size_t count, float reach, Random& random) {
  std::vector<std::optional<Circle>> discs;
  list.clear();
  while (discs.size() < count) {
    const Circle disc{random.chance(0.2F) ? Vec2{5, 5} : random.point_in({{}, reach}),
                      random.between(0.0F, 90.0F)};
    discs.push_back(random.chance(0.1F) ? std::nullopt : std::optional(disc));
    discs.back() ? list.add(disc) : list.skip();
  }
  return discs;
}

TEST(DiscList, FindsWhatAScanFindsInOrderEvenBeyondItsCoarseGrid) {
  Random random(1);
  DiscList list;
  for (const float reach : {1000.0F, 400'000.0F}) {
    for (const std::size_t count : {0, 1, 64, 65, 2000}) {
      const auto discs = refill(list, count, reach, random);
      for (int trial = 0; trial < 50; ++trial) {
        const Vec2 corner = random.point_in({{}, 1.2F * reach});
        const Box area = Box::spanning(corner, random.point_in({{}, 1.2F * reach}));
        std::vector<std::uint32_t> expected;
        for (std::uint32_t i = 0; i < count; ++i) {
          if (discs[i] && area.grown(discs[i]->radius).contains(discs[i]->centre)) expected.push_back(i);
        }
        ASSERT_EQ(touching(list, area), expected);
      }
    }
  }
}

std::vector<TilePos> path_in(const std::vector<std::string>& rows, TilePos from, TilePos to) {
  PathFinder finder(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  return finder.find(from, to, [&](TilePos tile) { return rows[tile.y][tile.x] == '.'; }, 1000);
}

TEST(PathFinder, TakesTheShortestWayAndCutsNoCorner) {
  EXPECT_EQ(path_in({"...", "...", "..."}, {0, 0}, {2, 2}), (std::vector<TilePos>{{1, 1}, {2, 2}}));
  EXPECT_EQ(path_in({"...", ".#.", ".#.", ".#.", "..."}, {0, 1}, {2, 1}),
            (std::vector<TilePos>{{0, 0}, {1, 0}, {2, 0}, {2, 1}}));
}

TEST(PathFinder, GetsAsNearAsItCanToWhatItCannotReach) {
  EXPECT_EQ(path_in({"..#."}, {0, 0}, {3, 0}), (std::vector<TilePos>{{1, 0}}));
}

TEST(Grid, ARayVisitsEachTileThatItCrossesWithoutADiagonalStep) {
  std::vector<TilePos> visited;
  walk_tiles({{15, 5}, unit({-2, 1})}, 25, 10, [&](TilePos tile, float /*entered*/) {
    visited.push_back(tile);
    return true;
  });
  EXPECT_EQ(visited, (std::vector<TilePos>{{1, 0}, {0, 0}, {0, 1}, {-1, 1}}));
}

template <char Letter, bool Succeeds>
bool leaf(std::string& log) {
  log += Letter;
  return Succeeds;
}

TEST(BehaviourTree, StopsAtTheFirstSuccessOfAChoiceAndTheFirstFailureOfASequence) {
  using Node = Behaviour<std::string>;
  const Node tree = Node::selector({Node::sequence({leaf<'a', true>, leaf<'b', false>, leaf<'c', true>}),
                                    leaf<'d', true>, leaf<'e', true>});
  std::string log;
  EXPECT_TRUE(tree(log));
  EXPECT_EQ(log, "abd");
}

}  // namespace
}  // namespace parlor
