// What the tiles of an arena do.

#include "calabash/sim/damage.hpp"
#include "calabash/sim/step.hpp"

namespace parlor::calabash {

namespace {

/// Later than any match lasts, and within what a record holds.
constexpr Ticks until_revealed = 1'000'000;

TilePos cell_under(const World& world, UnitId id) { return tile_at(world.position(id), 1); }

void eat_peach(World& world, UnitId id, TilePos cell) {
  const TerrainRules& rules = world.rules->terrain;
  world.terrain[cell] = Tile::bare_tree;
  world.ripening.emplace_back(world.tick + rules.peach_regrows, cell);
  world.events.push_back({.kind = EventKind::ate, .unit = id, .by = id});
  heal(world, id, rules.peach_heal, {id});
  for (const UnitId ally : squad_of(side_of(id))) {
    if (world[ally].standing())
      apply_status(world, ally, Status::strong, {world.tick + rules.peach_time, rules.peach_power, id});
  }
}

/// An invisible foe spots nobody, since being spotted would give it away.
bool is_spotted(const World& world, UnitId id) {
  return std::ranges::any_of(foes_of(id), [&](UnitId foe) {
    return world[foe].standing() && !world[foe].has(Status::hidden) &&
           within(world.position(foe), world.position(id), world.rules->terrain.spotting);
  });
}

bool is_in_brush(const World& world, UnitId id) {
  return world[id].standing() && world.terrain[world[id].cell()] == Tile::brush &&
         world.terrain[cell_under(world, id)] == Tile::brush;
}

bool gives_itself_away(const Unit& unit) {
  constexpr std::array telling{Status::exposed, Status::poisoned, Status::burning, Status::captured,
                               Status::burrowed};
  return std::ranges::any_of(telling, [&](Status status) { return unit.has(status); });
}

}  // namespace

void damage_crate(World& world, TilePos cell, UnitId by, bool outright) {
  if (!is_crate(std::as_const(world.terrain)[cell])) return;
  Tile& tile = world.terrain[cell];
  tile = tile == Tile::crate && !outright ? Tile::cracked_crate : Tile::rubble;
  world.events.push_back({.kind = EventKind::broke,
                          .unit = by,
                          .by = by,
                          .zone = {Shape::none, centre_of(cell), centre_of(cell)}});
}

void run_terrain(World& world) {
  const TerrainRules& rules = world.rules->terrain;
  for (const UnitId id : world.turn_order()) {
    Unit& unit = world[id];
    if (!unit.tangible() || unit.has(Status::dodging)) continue;
    const TilePos cell = cell_under(world, id);
    const Tile tile = world.terrain[cell];
    if (tile == Tile::peach) eat_peach(world, id, cell);
    // A status is renewed once a second, and not sent again in every tick.
    if (tile == Tile::water && unit[Status::soaked].until <= world.tick + rules.soaked - ticks_per_second)
      apply_status(world, id, Status::soaked, {world.tick + rules.soaked, 0, id});
    if (tile == Tile::water) unit[Status::burning] = {};
    if (tile == Tile::lava && unit[Status::burning].until <= world.tick + 1)
      apply_status(world, id, Status::burning, {world.tick + ticks_per_second + 1, rules.lava, id});
  }
  std::erase_if(world.ripening, [&](const auto& tree) {
    if (tree.first <= world.tick) world.terrain[tree.second] = Tile::peach;
    return tree.first <= world.tick;
  });
}

void conceal_in_brush(World& world) {
  for (const UnitId id : world.turn_order()) {
    Ticks& revealed_until = world.revealed_until[index(id)];
    const bool has_brush = is_in_brush(world, id);
    if (has_brush && is_spotted(world, id)) revealed_until = world.tick + world.rules->terrain.revealed;
    if (has_brush && world.tick >= revealed_until && !gives_itself_away(world[id])) {
      world[id][Status::concealed] = {until_revealed, 0, id};
    } else {
      unhide(world, id, Status::concealed);
    }
  }
}

}  // namespace parlor::calabash
