// One floor before anything has moved, whether it was generated or read from a map.

#pragma once

#include <utility>
#include <vector>

#include "core/hash.hpp"
#include "dungeon/rules/content.hpp"

namespace parlor::dungeon {

constexpr int longest_side = 2048;

/// A tile of a map's own tileset.
struct MapPicture {
  /// Clear of the sheet's, however that grows.
  static constexpr std::uint32_t first_id = 4096;

  int image = 0;
  TileRect pixels;
  float across = 1;  ///< In cells, as is the next.
  float down = 1;
};

/// How a floor looks. The rules never read it.
struct Scenery {
  std::vector<Grid<PictureId>> layers;
  std::vector<Buffer> images;
  std::vector<MapPicture> pictures;
};

enum class PropKind : std::uint8_t { decoration, chest, open_chest, item, stairs };

struct Prop {
  PropKind kind = PropKind::decoration;
  TilePos cell;
  ItemId item = ItemId::none;
  PictureId picture = PictureId::none;  ///< None for the game's own.
  bool discarded = false;  ///< The hero dropped it, so exploring passes it by.

  [[nodiscard]] bool blocks() const { return kind == PropKind::decoration || kind == PropKind::chest; }
};

struct MobPlacement {
  SpeciesId species{};
  TilePos cell;
  PictureId picture = PictureId::none;
};

struct Level {
  CellSet open;
  std::size_t theme = 0;
  std::shared_ptr<const Scenery> scenery;
  TilePos spawn;
  std::vector<MobPlacement> mobs;
  std::vector<Prop> props;
};

/// The same choice whenever it is made for that cell.
template <class Thing>
Thing pick_for(TilePos cell, const std::vector<Thing>& things) {
  StateHash hash;
  hash.add(cell.x, cell.y);
  return things[hash.value() % things.size()];
}

/// A layer of ground and a layer of walls, from the game's own tiles.
Scenery scenery_for(const CellSet& open, const Theme& theme);
PictureId own_picture(const Prop& prop, const Theme& theme, const Content& content);

}  // namespace parlor::dungeon
