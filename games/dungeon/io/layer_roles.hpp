// What the names of a map's layers and objects mean to the game.

#pragma once

#include "dungeon/io/tiled/map.hpp"
#include "dungeon/sim/content.hpp"

namespace parlor::dungeon {

/// Of an object layer. The first four are in the order of `Rank`. Only Modern has the last.
enum class LayerRole : std::uint8_t {
  passive,
  normal,
  elite,
  boss,
  spawn,
  chests,
  decorations,
  items,
  features
};

/// A map is played under Classic's rules unless its property `ruleset` says otherwise.
Ruleset ruleset_of(const tiled::Map& map);
std::optional<LayerRole> role_of_layer(std::string_view name, Ruleset ruleset = Ruleset::classic);
bool is_walls(const tiled::Layer& layer);
bool is_spawn_point(const tiled::Object& object);
/// Empty if there is none.
std::string property(const tiled::Properties& properties, std::string_view name);

/// Looks up mobs and items by name, whatever its spaces, letter case and Unicode form.
class KindIndex {
 public:
  explicit KindIndex(const Content& content);

  [[nodiscard]] std::optional<SpeciesId> species(std::string_view name) const;
  /// Of the given kind, or else of any that is carried. A weapon without a tier has its lowest.
  [[nodiscard]] std::optional<ItemId> item(std::string_view name, std::optional<ItemKind> kind = {}) const;

 private:
  const Content& content_;
  std::map<std::string, SpeciesId> species_;
  std::multimap<std::string, ItemId> items_;
};

/// Warns of what looks as if it should play a part and does not, and of what plays unlike it looks.
Errors layer_warnings(const tiled::Map& map, const Content& content);

}  // namespace parlor::dungeon
