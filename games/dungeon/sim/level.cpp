#include "dungeon/sim/level.hpp"

namespace parlor::dungeon {

Scenery scenery_for(const CellSet& open, const Theme& theme) {
  const TileRect& bounds = open.bounds();
  Scenery scenery{.layers = {2, SceneryLayer{.tiles = {bounds.width(), bounds.height()}}}};
  for (const TilePos cell : bounds) {
    if (open.has(cell)) {
      scenery.layers[0].tiles[cell] = pick_for(cell, theme.floors);
    } else {
      scenery.layers[1].tiles[cell] =
          open.has(cell + ahead(Facing::down)) ? pick_for(cell, theme.walls) : theme.roof;
    }
  }
  return scenery;
}

PictureId default_picture(const Prop& prop, const Theme& theme, const Content& content) {
  switch (prop.kind) {
    case PropKind::decoration: return pick_for(prop.cell, theme.decorations);
    case PropKind::chest: return sprite_named("chest");
    case PropKind::open_chest: return sprite_named("open-chest");
    case PropKind::item: return content[prop.item].picture;
    case PropKind::stairs: return sprite_named("stairs");
  }
  std::unreachable();
}

}  // namespace parlor::dungeon
