// The bytes of a saved run. A lone hero's run of Classic is in version 1. Version 2, for Modern and for
// parties, has the same fields with more among them.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

/// A run as it was saved. Its ids are indices into its own lists of keys.
struct RunRecord {
  Progress progress;
  std::vector<std::string> item_keys;
  std::vector<std::string> species_keys;
  std::vector<std::string> class_keys;
  std::string theme_key;
  bool has_bosses = false;
  CellSet open;
  CellSet seen;
  std::vector<Hero> heroes;
  std::vector<Mob> mobs;
  std::vector<Prop> props;
  Grid<Ground> ground;
  Grid<Ground> remembered;
  std::vector<CellAmount> fire;
  std::vector<CellAmount> gas;
  std::vector<Hazard> hazards;
};

Buffer save_run(const World& world);
/// Nothing if the bytes are damaged, or of a later version.
std::optional<RunRecord> read_run(Bytes saved);

}  // namespace parlor::dungeon
