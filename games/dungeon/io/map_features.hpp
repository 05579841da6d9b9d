// The objects of a map's "Features" layer: terrain, doors, traps, levers, shrines, wares and the like.

#pragma once

#include "dungeon/io/layer_roles.hpp"
#include "dungeon/sim/level.hpp"

namespace parlor::dungeon {

/// The kinds that are not items. Each is also the name of its sprite.
std::vector<std::string_view> feature_names();

class FeaturePlacer {
 public:
  FeaturePlacer(const Content& content, const KindIndex& kinds, Level& level);

  /// The result says why it is left out, if it is. Terrain covers all the cells of its object.
  std::optional<Error> place(const tiled::Object& object, TilePos cell, TilePos cell_pixels);
  /// Call it last. A lever opens the gate that has the name in its `opens`, or else the nearest.
  void link_levers();

 private:
  void cover(const tiled::Object& object, TilePos cell, TilePos cell_pixels, Ground ground);
  [[nodiscard]] std::optional<Prop> prop_for(const tiled::Object& object, const std::string& kind) const;

  const Content& content_;
  const KindIndex& kinds_;
  Level& level_;
  std::vector<std::pair<std::string, TilePos>> gates_;
  std::vector<std::pair<std::string, std::size_t>> levers_;  ///< With their places among the level's props.
  std::int64_t cells_left_;
};

/// Gives a chest or an item the object's `brand`, in Modern. The result is a warning.
std::optional<Error> brand_prop(const Content& content, const KindIndex& kinds, const tiled::Object& object,
                                Prop& prop);

// For writing a level as a map.
bool is_placed_as_feature(const Content& content, const Prop& prop);
std::string gate_name(TilePos cell);
tiled::Properties properties_of(const Content& content, const Prop& prop);

}  // namespace parlor::dungeon
