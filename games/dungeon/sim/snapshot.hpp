// What a hero can know. It is all that the bots are given, and what auto-travel and the views are made from.

#pragma once

#include "dungeon/sim/party.hpp"
#include "dungeon/sim/reach.hpp"

namespace parlor::dungeon {

/// It refers to the world and does not copy it, since a map can be large. Each query leaves out what is
/// hidden. The party shares what it sees.
class Snapshot {
 public:
  Snapshot(const World& world, std::size_t hero_number);

  [[nodiscard]] const Content& content() const { return world_->content(); }
  [[nodiscard]] const Hero& hero() const { return heroes[number]; }
  [[nodiscard]] int full_health() const { return world_->full_health(real_hero()); }
  [[nodiscard]] int floor() const { return world_->progress.floor; }
  [[nodiscard]] int turn() const { return world_->progress.turn; }
  [[nodiscard]] int gold() const { return world_->progress.gold; }
  [[nodiscard]] int foes_left() const { return world_->foes_left(); }
  [[nodiscard]] bool has_bosses() const { return world_->has_bosses; }

  [[nodiscard]] const TileRect& bounds() const { return world_->open.bounds(); }
  [[nodiscard]] const std::vector<TilePos>& visible() const { return world_->visible; }
  [[nodiscard]] bool is_seen(TilePos cell) const { return world_->seen.has(cell); }
  [[nodiscard]] bool is_known_floor(TilePos cell) const { return world_->open.has(cell) && is_seen(cell); }
  /// As it was last seen.
  [[nodiscard]] Ground ground(TilePos cell) const {
    return is_seen(cell) ? world_->remembered[cell] : Ground::plain;
  }
  /// Known floor that is no fall, no gate, and no lock that the party lacks a key for.
  [[nodiscard]] bool is_passable(TilePos cell) const;
  /// Whether it is known to have a trap, a web, ice, a chasm, fire or gas.
  [[nodiscard]] bool is_risky(TilePos cell) const;
  [[nodiscard]] bool is_free(TilePos cell) const;
  [[nodiscard]] bool is_blocked(TilePos cell) const { return is_seen(cell) && world_->is_blocked(cell); }
  [[nodiscard]] bool has_prop(TilePos cell, PropKind kind) const;
  [[nodiscard]] bool has_clear_line_to(TilePos cell) const;
  [[nodiscard]] const Mob* mob_at(TilePos cell) const;
  /// The nearest hostile mob.
  [[nodiscard]] const Mob* enemy() const;
  [[nodiscard]] int threat_at(TilePos cell) const;
  [[nodiscard]] std::vector<Blow> only_visible(std::vector<Blow> blows) const;
  /// Where a step would end. It stops at the last visible cell of a slide.
  [[nodiscard]] TilePos end_of_step(Facing facing) const;

  // The rules of the same names. A reach has only its visible cells.
  [[nodiscard]] bool has_room_for(const Prop& prop) const;
  [[nodiscard]] int price_of(const Prop& prop) const;
  [[nodiscard]] std::optional<Prop> prospect() const;
  [[nodiscard]] Pattern weapon_pattern(ItemId weapon) const;
  [[nodiscard]] std::vector<Blow> weapon_reach(Facing facing) const;
  [[nodiscard]] std::vector<Blow> spell_reach(const Item& spell, TilePos target) const;
  [[nodiscard]] int damage_to_mob(const Mob& mob, int damage, Means means) const;

  std::size_t number;
  std::vector<Hero> heroes;  ///< With each item as it is known.
  std::vector<TurnState> states;  ///< By hero.
  std::vector<const Mob*> mobs;  ///< Those in sight, nearest first.
  std::vector<Prop> props;  ///< Those that have been seen, without what a chest or a barrel holds.
  std::vector<Blow> threats;  ///< All that will be hit next turn, each cell once.

 private:
  [[nodiscard]] const Hero& real_hero() const { return world_->heroes[number]; }
  [[nodiscard]] Prop as_seen(Prop prop) const;

  const World* world_;
  Traits worn_;
  std::vector<TilePos> known_traps_;
};

/// It lasts until the world next changes.
inline Snapshot build_snapshot(const World& world, std::size_t hero_number = 0) {
  return {world, hero_number};
}
/// Nothing if it happened out of sight. A source that is out of sight is left out.
std::optional<Event> seen_event(const World& world, Event event);

}  // namespace parlor::dungeon
