#pragma once

#include <map>

#include "calabash/shared/terrain.hpp"

namespace parlor::calabash {

/// How far every cell is from one cell on foot, with lava and water counted as longer.
using DistanceField = std::array<float, cell_count>;

/// Keeps the fields that a squad has asked for, until the terrain changes.
class Paths {
 public:
  void follow(const Terrain& terrain);
  /// Valid until the terrain changes.
  const DistanceField& to(TilePos goal);

 private:
  Terrain terrain_;
  std::map<std::size_t, DistanceField> fields_;
};

}  // namespace parlor::calabash
