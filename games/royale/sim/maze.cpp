// Recursive division. A region is cut into four by a cross of walls, and three of the cross's four arms are
// opened, which is enough to connect the four. Any wall still too long is opened as well. Then each of the
// four is cut in turn, until one would be smaller than a room may be.

#include "royale/sim/maze.hpp"

#include <algorithm>
#include <array>

namespace parlor::royale {

namespace {

constexpr std::array<TilePos, 4> sides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// A straight run of tiles.
struct Arm {
  TilePos first;
  TilePos step;
  int length = 0;

  TilePos operator[](int along) const { return first + TilePos{step.x * along, step.y * along}; }
  [[nodiscard]] Arm part(int from, int count) const { return {(*this)[from], step, count}; }
};

class Divider {
 public:
  Divider(Maze& maze, const MapRules& rules, Random& random) : maze_(maze), rules_(rules), random_(random) {}

  void cut(const TileRect& region) {
    if (std::min(region.width(), region.height()) <= 2 * rules_.min_room) {
      maze_.regions.push_back(region);
      return;
    }
    const TilePos hub{near_middle(region.min.x, region.max.x), near_middle(region.min.y, region.max.y)};
    const std::array lengths{region.max.x - hub.x, hub.x - region.min.x, region.max.y - hub.y,
                             hub.y - region.min.y};
    maze_.walls[hub] = true;
    const std::size_t closed = random_.below(sides.size());
    for (std::size_t i = 0; i < sides.size(); ++i) {
      Arm arm{hub + sides[i], sides[i], lengths[i]};
      // An arm that runs up to an opening in an older wall stops short, so as not to narrow it.
      if (!maze_.walls[arm[arm.length]]) arm.length = std::max(1, arm.length - rules_.opening);
      build(arm, /*must_open=*/i != closed && arm.length == lengths[i]);
    }

    cut({region.min, hub - TilePos{1, 1}});
    cut({{hub.x + 1, region.min.y}, {region.max.x, hub.y - 1}});
    cut({{region.min.x, hub.y + 1}, {hub.x - 1, region.max.y}});
    cut({hub + TilePos{1, 1}, region.max});
  }

 private:
  /// The mean of two draws: cuts near an edge would leave long, thin rooms.
  int near_middle(int low, int high) {
    const int one = random_.between(low + rules_.min_room, high - rules_.min_room);
    return (one + random_.between(low + rules_.min_room, high - rules_.min_room)) / 2;
  }

  void build(const Arm& arm, bool must_open) {
    if (!must_open && arm.length <= rules_.longest_wall) {
      for (int along = 0; along < arm.length; ++along) maze_.walls[arm[along]] = true;
      return;
    }
    const int width = std::min(rules_.opening, arm.length);
    const int start = random_.between(0, arm.length - width);
    build(arm.part(0, start), false);
    build(arm.part(start + width, arm.length - start - width), false);
  }

  Maze& maze_;
  const MapRules& rules_;
  Random& random_;
};

}  // namespace

void remove_lone_tiles(Grid<bool>& walls) {
  for (const TilePos tile : walls.bounds().grown(-1)) {
    if (std::ranges::none_of(sides, [&](TilePos side) { return walls[tile + side]; })) walls[tile] = false;
  }
}

Maze divide(int side, const MapRules& rules, Random& random) {
  Maze maze{.walls = Grid<bool>(side, side, true)};
  const TileRect inside = maze.walls.bounds().grown(-1);
  maze.walls.fill(inside, false);
  Divider(maze, rules, random).cut(inside);
  remove_lone_tiles(maze.walls);
  return maze;
}

}  // namespace parlor::royale
