#include "dungeon/sim/interaction.hpp"

#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/pack.hpp"

namespace parlor::dungeon {

namespace {

/// Taking an offer takes away the others this near.
constexpr int offer_range = 4;
/// The stairs ask first if a friend is farther off than this.
constexpr int gathering_range = 8;
constexpr int largest_discount = 75;

/// The highest is dealt with. What the hero threw away comes last, so that it never stands in the way.
int claim_of(const World& world, const Hero& hero, const Prop& prop) {
  const int underfoot = prop.cell == hero.cell ? 2 : 0;
  switch (prop.kind) {
    case PropKind::chest: return 10;
    case PropKind::lever: return 7;
    case PropKind::stairs: return 4;
    case PropKind::shrine:
    case PropKind::ware:
    case PropKind::offer: return 3 + underfoot;
    case PropKind::item:
      return !prop.discarded && room_for(world.content(), hero, stack_in(world.content(), prop))
                 ? 6 + underfoot
                 : 1;
    default: return 0;
  }
}

bool take(World& world, Hero& hero, const Prop& prop) {
  if (!add_to_pack(world.content(), hero, stack_in(world.content(), prop))) {
    world.tell(hero, EventKind::PackFull);
    return false;
  }
  world.events.push_back({EventKind::Took, prop.cell, hero.cell, 0,
                          std::to_underlying(world.shown(prop.item)), world.number_of(hero)});
  world.remove_prop(prop);
  return true;
}

void open_chest(World& world, Hero& hero, const Prop& chest) {
  const Prop inside{.kind = PropKind::item,
                    .cell = chest.cell,
                    .item = chest.item,
                    .brand = chest.brand,
                    .hidden = chest.hidden};
  world.remove_prop(chest);
  world.add_prop({PropKind::open_chest, inside.cell});
  world.add_prop(inside);
  ++world.progress.chests;
  world.events.push_back({EventKind::Opened, inside.cell, inside.cell});
  take(world, hero, world.props.back());
}

void choose_offer(World& world, Hero& hero, const Prop& offer) {
  const TilePos cell = offer.cell;
  if (!take(world, hero, offer)) return;
  std::erase_if(world.props, [&](const Prop& prop) {
    return prop.kind == PropKind::offer && within(prop.cell, cell, offer_range);
  });
}

void buy(World& world, Hero& hero, const Prop& prop) {
  const int price = price_of(world, hero, prop);
  const ItemId item = prop.item;
  if (price > world.progress.gold) return world.tell(hero, EventKind::TooPoor, -1, price);
  const bool is_shrine = prop.kind == PropKind::shrine;
  if (!is_shrine && !take(world, hero, prop)) return;
  world.progress.gold -= price;
  world.meet(item);
  world.tell(hero, is_shrine ? EventKind::Prayed : EventKind::Bought, std::to_underlying(item), price);
  if (!is_shrine) return;
  world.remove_prop(prop);
  affect_user(world, hero, world.content()[item].traits);
}

void pull_lever(World& world, const Hero& hero, Prop& lever) {
  lever.kind = PropKind::pulled_lever;
  lever.picture = PictureId::none;
  for (std::vector<TilePos> edge{lever.target}; !edge.empty();) {
    const TilePos cell = edge.back();
    edge.pop_back();
    if (world.terrain[cell] != Ground::gate) continue;
    world.set_ground(cell, Ground::plain);
    if (world.seen.has(cell)) world.remember(cell);
    for (const TilePos next : beside(cell)) edge.push_back(next);
  }
  world.tell(hero, EventKind::Pulled);
}

void take_stairs(World& world, Hero& hero, bool confirms) {
  if (world.foes_left() > 0) return world.tell(hero, EventKind::Sealed);
  const auto is_far = [&](const Hero& other) {
    return other.is_up() && !within(hero.cell, other.cell, gathering_range);
  };
  hero.warned = !confirms && std::ranges::any_of(world.heroes, is_far);
  if (hero.warned) return world.tell(hero, EventKind::Gather);
  for (Hero& one : world.heroes)
    heal_hero(world, one, world.full_health(one) * world.content().extras.rest_on_stairs / 100);
  enter_next_floor(world);
}

void get_up(World& world, Hero& hero) {
  hero.health = std::max(1, world.full_health(hero) * world.content().party.revival / 100);
}

}  // namespace

const Prop* prospect(const World& world, const Hero& hero) {
  const TilePos front = hero.cell + ahead(hero.facing);
  const Prop* best = nullptr;
  int best_claim = 0;
  for (const Prop& prop : world.props) {
    if (prop.cell != hero.cell && prop.cell != front) continue;
    if (const int claim = claim_of(world, hero, prop); claim > best_claim)
      std::tie(best, best_claim) = std::pair(&prop, claim);
  }
  return best;
}

const Hero* fallen_friend(const World& world, const Hero& hero) {
  const auto found = std::ranges::find_if(world.heroes, [&](const Hero& other) {
    return hero.is_up() && !other.is_up() && within(hero.cell, other.cell, 1);
  });
  return found == world.heroes.end() ? nullptr : &*found;
}

int price_of(const World& world, const Hero& hero, const Prop& prop) {
  const Content& content = world.content();
  if (prop.kind != PropKind::ware && prop.kind != PropKind::shrine) return 0;
  const int listed = content[prop.item].price + (prop.brand != ItemId::none ? content[prop.brand].price : 0);
  const int here = listed * (100 + content.extras.price_per_floor * (world.progress.floor - 1)) / 100;
  return here * (100 - std::min(largest_discount, world.worn(hero, Trait::bargain))) / 100;
}

Cost interact(World& world, Hero& hero, bool confirms) {
  if (const Hero* found = fallen_friend(world, hero)) {
    Hero& fallen = world.heroes[world.number_of(*found)];
    const auto cell = world.free_cell_near(fallen.cell);
    if (!cell) return Cost::nothing;
    fallen.cell = *cell;
    get_up(world, fallen);
    // They get up under a shield, since they have had no warning of this turn's blows.
    fallen[Status::shield] = fallen.health;
    fallen.acted = true;
    world.tell(fallen, EventKind::Revived);
    return Cost::turn;
  }
  const Prop* found = prospect(world, hero);
  if (found == nullptr) return Cost::nothing;
  Prop& prop = world.props[found - world.props.data()];
  hero.fresh = false;
  switch (prop.kind) {
    case PropKind::chest: open_chest(world, hero, prop); break;
    case PropKind::stairs: take_stairs(world, hero, confirms); break;
    case PropKind::lever: pull_lever(world, hero, prop); break;
    case PropKind::offer: choose_offer(world, hero, prop); break;
    case PropKind::shrine:
    case PropKind::ware: buy(world, hero, prop); break;
    default: take(world, hero, prop);
  }
  return Cost::nothing;
}

Cost open_door(World& world, Hero& hero, TilePos cell) {
  const Ground ground = world.terrain[cell];
  const bool needs_key = ground == Ground::locked_door;
  if (ground == Ground::gate || (needs_key && world.progress.keys == 0)) {
    world.tell(hero, needs_key ? EventKind::Locked : EventKind::Barred);
    return Cost::nothing;
  }
  if (needs_key) --world.progress.keys;
  world.set_ground(cell, Ground::open_door);
  world.events.push_back(
      {needs_key ? EventKind::Unlocked : EventKind::Unbarred, hero.cell, cell, 0, -1, world.number_of(hero)});
  return Cost::turn;
}

void enter_next_floor(World& world) {
  Progress& progress = world.progress;
  ++progress.floor;
  progress.keys = 0;
  for (Hero& hero : world.heroes) {
    if (!hero.is_up()) get_up(world, hero);
    hero.acted = false;
    hero[Status::root] = 0;
    recharge_wands(world.content(), hero);
  }
  world.enter(generate(world.content(), progress.plan, progress.floor).level);
  world.tell(world.heroes.front(), EventKind::Descended, -1, progress.floor);
}

}  // namespace parlor::dungeon
