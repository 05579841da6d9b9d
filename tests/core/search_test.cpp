#include <gtest/gtest.h>

#include <set>

#include "core/behaviour_tree.hpp"
#include "core/path_finder.hpp"
#include "core/quadtree.hpp"
#include "core/random.hpp"

namespace parlor {
namespace {

TEST(Quadtree, FindsWhatAScanFindsEvenInAHeapOnOneSpot) {
  Random random(1);
  Quadtree tree;
  std::vector<Located> found;
  for (const std::size_t count : {0, 1, 17, 100, 2000}) {
    std::vector<Vec2> points;
    tree.clear();
    while (points.size() < count) {
      points.push_back(random.chance(0.2F) ? Vec2{5, 5} : random.point_in({{}, 1000}));
      tree.add(points.back(), points.size() - 1);
    }
    tree.build();
    for (int trial = 0; trial < 50; ++trial) {
      const Vec2 corner = random.point_in({{}, 1200});
      const Box area = Box::spanning(corner, random.point_in({{}, 1200}));
      std::multiset<std::size_t> expected;
      for (std::size_t i = 0; i < count; ++i) {
        if (area.contains(points[i])) expected.insert(i);
      }
      std::multiset<std::size_t> ids;
      for (const Located& entry : tree.find(area, found)) ids.insert(entry.id);
      ASSERT_EQ(ids, expected);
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
