// What the hero can know. It is all that the bot is given, and what auto-travel and the views are made from.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

/// It refers to the world and does not copy it, since a map can be large. Each query leaves out what is
/// hidden.
class Snapshot {
 public:
  explicit Snapshot(const World& world);

  [[nodiscard]] const Content& content() const { return world_->content(); }
  [[nodiscard]] const Hero& hero() const { return world_->hero; }
  [[nodiscard]] int full_health() const { return world_->full_health(); }
  [[nodiscard]] int floor() const { return world_->progress.floor; }
  [[nodiscard]] int turn() const { return world_->progress.turn; }
  [[nodiscard]] int foes_left() const { return world_->foes_left(); }
  [[nodiscard]] bool has_bosses() const { return world_->has_bosses; }

  [[nodiscard]] const TileRect& bounds() const { return world_->open.bounds(); }
  [[nodiscard]] const std::vector<TilePos>& visible() const { return world_->visible; }
  [[nodiscard]] bool is_seen(TilePos cell) const { return world_->seen.has(cell); }
  [[nodiscard]] bool is_known_floor(TilePos cell) const { return world_->open.has(cell) && is_seen(cell); }
  [[nodiscard]] bool is_free(TilePos cell) const { return world_->is_visible(cell) && world_->is_free(cell); }
  [[nodiscard]] bool is_blocked(TilePos cell) const { return is_seen(cell) && world_->is_blocked(cell); }
  [[nodiscard]] bool has_prop(TilePos cell, PropKind kind) const;
  [[nodiscard]] bool has_clear_line_to(TilePos cell) const;
  [[nodiscard]] const Mob* mob_at(TilePos cell) const;
  /// The nearest hostile mob.
  [[nodiscard]] const Mob* enemy() const;
  [[nodiscard]] int threat_at(TilePos cell) const;
  [[nodiscard]] std::vector<Blow> only_visible(std::vector<Blow> blows) const;

  // The rules of the same names. A reach has only its visible cells.
  [[nodiscard]] bool has_room_for(ItemId item) const;
  [[nodiscard]] std::optional<Prop> prospect() const;
  [[nodiscard]] Pattern weapon_pattern(ItemId weapon) const;
  [[nodiscard]] std::vector<Blow> weapon_reach(Facing facing) const;
  [[nodiscard]] std::vector<Blow> spell_reach(const Item& spell, TilePos target) const;

  std::vector<const Mob*> mobs;  ///< Those in sight, nearest first.
  std::vector<Prop> props;  ///< Those that have been seen, without what a chest or a barrel holds.
  std::vector<Blow> threats;  ///< All that will be hit next turn, each cell once.

 private:
  const World* world_;
};

/// It lasts until the world next changes.
inline Snapshot build_snapshot(const World& world) { return Snapshot(world); }
/// Nothing if it happened out of sight. A source that is out of sight is left out.
std::optional<Event> build_snapshot(const World& world, Event event);

}  // namespace parlor::dungeon
