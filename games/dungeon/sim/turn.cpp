#include "dungeon/sim/turn.hpp"

#include "core/bit_stream.hpp"
#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/interaction.hpp"
#include "dungeon/sim/movement.hpp"
#include "dungeon/sim/pack.hpp"
#include "dungeon/sim/party.hpp"
#include "dungeon/sim/world_turn.hpp"

namespace parlor::dungeon {

namespace {

constexpr int door_finding_range = 2;
/// Waiting searches this much farther than walking by.
constexpr int searching_range = 2;

/// Friends change places, unless that would put one under a blow that they had stepped out of.
bool pass_friend(World& world, Hero& hero, Hero& other) {
  const auto is_here = [&](const Threat& threat) { return threat.blow.cell == hero.cell; };
  if (world.terrain[hero.cell] == Ground::chasm || world.terrain[other.cell] == Ground::chasm ||
      std::ranges::any_of(visible_threats(world), is_here))
    return false;
  std::swap(hero.cell, other.cell);
  std::tie(hero.previous, other.previous) = std::pair(other.cell, hero.cell);
  return true;
}

Cost step_ahead(World& world, Hero& hero, bool confirms) {
  const TilePos next = hero.cell + ahead(hero.facing);
  if (world.open.has(next) && is_shut(world.terrain[next])) return open_door(world, hero, next);
  if (hero[Status::root] > 0) {
    --hero[Status::root];
    world.tell(hero, EventKind::Rooted);
    return Cost::turn;
  }
  if (Hero* other = world.hero_at(next); other != nullptr && pass_friend(world, hero, *other))
    return Cost::turn;
  if (Mob* mob = world.mob_at(next)) {
    // A peaceful mob changes places, so that it cannot block a corridor.
    if (!mob->hostile) world.move_mob(*mob, hero.cell);
    if (world.is_lurking(*mob)) mob->mood = Mood::chasing;
  }
  if (!world.is_free(next)) {
    world.events.push_back({EventKind::Bumped, hero.cell, next, 0, -1, world.number_of(hero)});
    return Cost::nothing;
  }
  const bool jumps = world.terrain[next] == Ground::chasm && !floats(world.content(), hero);
  hero.warned = jumps && !confirms;
  if (hero.warned) {
    world.tell(hero, EventKind::Brink, -1, world.progress.floor < world.progress.plan.floors ? 1 : 0);
    return Cost::nothing;
  }
  move_hero(world, hero, end_of_step(world, hero, hero.facing));
  if (jumps) fall(world, hero, true);
  return Cost::turn;
}

Cost strike(World& world, Hero& hero) {
  const Traits traits = worn(world.content(), hero);
  const auto blows = conducted(world, weapon_reach(world, hero, hero.facing), traits);
  const int number = world.number_of(hero);
  world.events.push_back({EventKind::Swung, hero.cell, hero.cell + ahead(hero.facing), 0, -1, number});
  for (const Blow& blow : blows)
    world.events.push_back({EventKind::Swept, hero.cell, blow.cell, 0, -1, number});
  land_blows(world, hero, blows, traits, Means::weapon);
  hero[Status::vanish] = 0;
  return Cost::turn;
}

bool is_enemy_at(const World& world, TilePos cell) {
  const Mob* mob = world.mob_at(cell);
  return mob != nullptr && mob->hostile && world.is_visible(cell) && !world.is_lurking(*mob);
}

void face_an_enemy(const World& world, Hero& hero) {
  for (std::size_t turns = 0; turns < facings.size(); ++turns) {
    const Facing facing = facings[(index(hero.facing) + turns) % facings.size()];
    const auto hits = [&](const Blow& blow) { return is_enemy_at(world, blow.cell); };
    if (std::ranges::none_of(weapon_reach(world, hero, facing), hits)) continue;
    hero.facing = facing;
    return;
  }
}

/// Orders that never take a turn. False for any other.
bool arrange(World& world, Hero& hero, const Order& order) {
  const auto other = static_cast<std::size_t>(order.cell.x);
  switch (order.verb) {
    case Verb::Face: hero.facing = facings[order.slot]; return true;
    case Verb::Go: return std::exchange(hero.facing, facings[order.slot]) != facings[order.slot];
    case Verb::Move: move_item(world, hero, order.slot, other); return true;
    case Verb::Drop: drop_item(world, hero, order.slot); return true;
    case Verb::Learn: learn_talent(world, hero, order.slot); return true;
    case Verb::Become: change_class(world, hero, order.slot); return true;
    case Verb::Give:
      if (other < world.heroes.size()) give_item(world, hero, order.slot, world.heroes[other]);
      return true;
    case Verb::Use: {
      const ItemId id = hero.slots[order.slot].id;
      const ItemKind kind = id == ItemId::none ? ItemKind::consumable : world.content()[id].kind;
      if (kind == ItemKind::potion || kind == ItemKind::scroll) return false;
      use_item(world, hero, order.slot);
      return true;
    }
    default: return false;
  }
}

Cost act(World& world, Hero& hero, const Order& order, bool confirms) {
  switch (order.verb) {
    case Verb::Wait: return Cost::turn;
    case Verb::Go: return step_ahead(world, hero, confirms);
    case Verb::Step: {
      const bool turns = std::exchange(hero.facing, facings[order.slot]) != facings[order.slot];
      if (is_enemy_at(world, hero.cell + ahead(hero.facing))) return strike(world, hero);
      return step_ahead(world, hero, confirms && !turns);
    }
    case Verb::Swing: face_an_enemy(world, hero); return strike(world, hero);
    case Verb::Strike: return strike(world, hero);
    case Verb::Use:
    case Verb::Cast: return cast(world, hero, order.slot, std::nullopt);
    case Verb::CastAt: return cast(world, hero, order.slot, order.cell);
    case Verb::Interact: return interact(world, hero, confirms);
    default: return Cost::nothing;
  }
}

/// Notes what a hero did with their turn.
void end_action(World& world, Hero& hero, const Order& order, TilePos from) {
  hero.fresh = false;
  hero.moved = hero.cell != from;
  hero.braced = order.verb == Verb::Wait;
  if (world.content().is_modern()) {
    const int range = world.worn(hero, Trait::perception) + (hero.braced ? searching_range : 0);
    search_around(world, hero, range, door_finding_range + range);
  }
  remove_dead(world);
}

/// See party.hpp.
void end_turn_if_due(World& world, Hero& hero, Cost cost) {
  if (world.heroes.size() == 1) return cost == Cost::turn ? pass_turn(world) : void();
  const bool acts_again = cost == Cost::turn && std::exchange(hero.acted, true);
  world.look();
  const auto states = turn_states(world);
  if (std::ranges::count(states, TurnState::ToAct) > 0) return;
  const bool is_round_over = std::ranges::count(states, TurnState::Acted) > 0;
  if (!is_round_over && !acts_again) return;
  pass_turn(world);
  world.look();
  hero.acted = !is_round_over && turn_states(world)[world.number_of(hero)] == TurnState::Free;
}

void settle_heroes(World& world) {
  for (Hero& hero : world.heroes) {
    hero.health = std::min(hero.health, world.full_health(hero));
    if (world.terrain[hero.cell] == Ground::chasm && !world.falling && !floats(world.content(), hero))
      fall(world, hero, false);
  }
  if (std::exchange(world.falling, false) && world.progress.fate == Fate::playing) enter_next_floor(world);
}

}  // namespace

std::optional<Order> read_order(Bytes message) {
  Order order;
  std::int16_t x = 0;
  std::int16_t y = 0;
  BitReader reader(message);
  reader.bits(order.verb, 8);
  reader.bits(order.slot, 8);
  reader.bits(x, 16);
  reader.bits(y, 16);
  order.cell = {x, y};
  if (!reader.finished() || order.verb > Verb::MAX) return std::nullopt;

  const Verb verb = order.verb;
  const bool names_facing = verb == Verb::Go || verb == Verb::Step || verb == Verb::Face;
  const bool names_slot = verb == Verb::Cast || verb == Verb::CastAt || verb >= Verb::Move;
  if ((names_facing && order.slot >= facings.size()) || (names_slot && order.slot >= slot::count))
    return std::nullopt;
  if (verb == Verb::Move && static_cast<std::size_t>(x) >= slot::count) return std::nullopt;
  return order;
}

void apply_order(World& world, const Order& order, std::size_t hero_number) {
  Hero& hero = world.heroes[hero_number];
  if (world.progress.fate != Fate::playing || !hero.is_up()) return;
  const bool confirms = std::exchange(hero.warned, false);
  const TilePos from = hero.cell;
  Cost cost = Cost::nothing;
  if (!arrange(world, hero, order)) {
    if (hero.acted && turn_states(world)[hero_number] == TurnState::Acted)
      return world.tell(hero, EventKind::Waiting);
    cost = act(world, hero, order, confirms);
  }
  if (cost == Cost::turn) end_action(world, hero, order, from);
  if (!world.falling) end_turn_if_due(world, hero, cost);
  settle_heroes(world);
  world.look();
}

}  // namespace parlor::dungeon
