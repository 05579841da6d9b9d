// One floor before anything has moved, whether it was generated or read from a map.

#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/hash.hpp"
#include "core/vec2.hpp"
#include "dungeon/sim/content.hpp"

namespace parlor::dungeon {

constexpr int longest_side = 2048;

/// A tile of a map's own tileset.
struct MapPicture {
  /// Clear of the sheet's, however that grows.
  static constexpr std::uint32_t first_id = 4096;

  int image = 0;
  TileRect pixels;
  Vec2 size;  ///< In cells, as is the next.
  Vec2 shift;  ///< From standing on the bottom left of its cell.
};

struct MapImage {
  Buffer bytes;
  std::optional<std::uint32_t> clear;  ///< The colour that is drawn as nothing.
};

struct Animation {
  struct Frame {
    PictureId picture{};
    int milliseconds = 0;
  };

  PictureId picture{};
  std::vector<Frame> frames;
};

/// A picture that lies anywhere, and plays no part.
struct Ornament {
  PictureId picture{};
  Vec2 centre;
  float turns = 0;
  float opacity = 1;
};

/// It has tiles, or an image, or ornaments. Places are in cells.
struct SceneryLayer {
  std::size_t order = 0;
  Vec2 offset;
  float opacity = 1;
  std::uint32_t tint = 0xFFFF'FFFF;
  std::string blend;  ///< One of Tiled's blend modes. Empty for the normal one.
  Grid<PictureId> tiles;
  std::optional<int> image;
  bool repeats_across = false;
  bool repeats_down = false;
  std::vector<Ornament> ornaments;
};

/// How a floor looks. The rules never read it.
struct Scenery {
  /// Of the images, so that they fit in one segment of a replay.
  static constexpr std::size_t most_recorded_bytes = std::size_t{4} << 20U;

  std::vector<SceneryLayer> layers;  ///< Lowest first.
  std::vector<MapImage> images;
  std::vector<MapPicture> pictures;
  std::vector<Animation> animations;
  TilePos cell_pixels;  ///< How much of an image layer a cell covers.
};

/// Numbered as in dungeon.fbs.
enum class PropKind : std::uint8_t {
  decoration,
  chest,
  open_chest,
  item,
  stairs,
  trap = 6,
  lever,
  pulled_lever,
  shrine,
  ware,  ///< An item that is for sale.
  offer,  ///< An item of which only one can be taken, among those near it.
  gold,
  key,
};

struct Prop {
  PropKind kind = PropKind::decoration;
  TilePos cell;
  ItemId item = ItemId::none;
  PictureId picture = PictureId::none;  ///< None for the game's own.
  bool discarded = false;  ///< The hero dropped it, so exploring passes it by.
  int amount = 0;  ///< Of gold, or as `Stack::charges`. Zero for as many as the item comes with.
  ItemId brand = ItemId::none;
  bool hidden = false;  ///< Of a trap: it has not been found. Of an item: its brand is not known.
  TilePos target;  ///< The gate that a lever opens.

  [[nodiscard]] bool shows_item() const {
    return kind == PropKind::item || kind == PropKind::ware || kind == PropKind::offer;
  }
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
  Grid<Ground> ground;  ///< Empty if all of it is plain.
};

/// The same choice whenever it is made for that cell.
template <class Thing>
Thing pick_for(TilePos cell, const std::vector<Thing>& things) {
  StateHash hash;
  hash.add(cell.x, cell.y);
  return things[hash.value() % things.size()];
}

/// The cells that heroes can walk to, if they pull each lever and use each key as they come to it. A locked
/// door counts as open only once there is a key for every one that can be reached, so that no choice between
/// doors can be the wrong one.
CellSet walkable_cells(const Level& level);

/// A layer of ground and a layer of walls, from the game's own tiles.
Scenery scenery_for(const CellSet& open, const Theme& theme);
PictureId default_picture(const Prop& prop, const Theme& theme, const Content& content);

}  // namespace parlor::dungeon
