#include "dungeon/sim/level.hpp"

namespace parlor::dungeon {

namespace {

/// Adds the cell to `passable`, with all the gates that are joined to it.
void pass_gates(const Level& level, TilePos first, CellSet& passable) {
  for (std::vector<TilePos> edge{first}; !edge.empty();) {
    const TilePos cell = edge.back();
    edge.pop_back();
    if (!level.ground.contains(cell) || level.ground[cell] != Ground::gate || !passable.add(cell)) continue;
    for (const TilePos next : beside(cell)) edge.push_back(next);
  }
}

}  // namespace

CellSet walkable_cells(const Level& level) {
  CellSet passable = level.open;
  std::vector<TilePos> locks;
  for (const TilePos cell : level.ground.bounds()) {
    const Ground ground = level.ground[cell];
    if (ground == Ground::secret_door) passable.add(cell);
    if (ground == Ground::chasm || ground == Ground::gate || ground == Ground::locked_door)
      passable.remove(cell);
    if (ground == Ground::locked_door) locks.push_back(cell);
  }
  // Each round opens all that can be reached, so only a long chain of locks takes many.
  constexpr int most_rounds = 64;
  for (int round = 0;; ++round) {
    CellSet reached = reachable_from(passable, level.spawn);
    const CellSet before = passable;
    std::size_t keys = 0;
    for (const Prop& prop : level.props) {
      if (!reached.has(prop.cell)) continue;
      if (prop.kind == PropKind::key) ++keys;
      if (prop.kind == PropKind::lever) pass_gates(level, prop.target, passable);
    }
    std::vector<TilePos> met = locks;
    std::erase_if(met, [&](TilePos lock) {
      return std::ranges::none_of(beside(lock), [&](TilePos cell) { return reached.has(cell); });
    });
    if (keys < met.size()) met.clear();
    for (const TilePos lock : met) passable.add(lock);
    if (passable == before || round == most_rounds) return reached;
  }
}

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
    case PropKind::decoration:
      if (prop.item != ItemId::none && content[prop.item].kind == ItemKind::hazard)
        return content[prop.item].picture;
      return pick_for(prop.cell, theme.decorations);
    case PropKind::chest: return sprite_named("chest");
    case PropKind::open_chest: return sprite_named("open-chest");
    case PropKind::item:
    case PropKind::trap:
    case PropKind::shrine:
    case PropKind::ware:
    case PropKind::offer: return content[prop.item].picture;
    case PropKind::lever: return sprite_named("lever");
    case PropKind::pulled_lever: return sprite_named("pulled-lever");
    case PropKind::gold: return sprite_named("gold");
    case PropKind::key: return sprite_named("key");
    case PropKind::stairs: return sprite_named("stairs");
  }
  std::unreachable();
}

}  // namespace parlor::dungeon
