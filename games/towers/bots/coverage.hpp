#pragma once

#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "towers/shared/map.hpp"

namespace parlor::towers {

/// How much of each route is within a tower's range, in px.
struct Cover {
  std::array<float, most_routes> road{};
  std::array<float, most_routes> sky{};

  [[nodiscard]] float of(std::size_t route, bool flying) const { return (flying ? sky : road)[route]; }
  [[nodiscard]] float total() const;
};

/// Measures cover by points along the routes, and remembers it. The bots on one map share one.
class Coverage {
 public:
  explicit Coverage(const Map& map);

  const Cover& within_range(TilePos tile, float range);

 private:
  struct Sample {
    Vec2 point;
    std::size_t route = 0;
    bool flying = false;
  };

  Grid<std::vector<Sample>> samples_;
  std::map<std::tuple<int, int, float>, Cover> known_;
};

}  // namespace parlor::towers
