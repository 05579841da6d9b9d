#include "dungeon/sim/figures.hpp"

#include "core/mapped.hpp"
#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/interaction.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::int16_t unknown_brand = -2;

auto write_ids(Builder& builder, const std::vector<ItemId>& ids) {
  return builder.CreateVector(mapped(ids, [](ItemId id) { return std::to_underlying(id); }));
}

Offsets<fb::Aim> write_aims(Builder& builder, const World& world, const Snapshot& snapshot) {
  Offsets<fb::Aim> aims;
  for (std::size_t place = 0; place < slot::count; ++place) {
    const Stack& stack = snapshot.hero().slots[place];
    if (stack.is_empty()) continue;
    const Item& item = world.content()[stack.id];
    const bool has_target = item.kind == ItemKind::spell || item.traits.has(Trait::range) ||
                            (!item.pattern.empty() && item.kind != ItemKind::scroll);
    if (!is_castable(item, place) || !has_target) continue;
    const auto cells = mapped(spell_targets(world, world.heroes[snapshot.number], item), spot);
    aims.push_back(fb::CreateAimDirect(builder, static_cast<std::uint8_t>(place), &cells));
  }
  return aims;
}

/// Zero for anything but a weapon.
int hits_with(const Snapshot& snapshot, ItemId id, const Mob& victim) {
  if (id != ItemId::none && snapshot.content()[id].kind != ItemKind::weapon) return 0;
  Pattern pattern = snapshot.weapon_pattern(id);
  for (Blow& blow : pattern) blow.damage = snapshot.damage_to_mob(victim, blow.damage, Means::weapon);
  return hits_to_kill(pattern, victim.health);
}

std::vector<int> lying_hits(const World& world, const Snapshot& snapshot, const Mob& victim) {
  std::vector<int> hits;
  for (const Prop& prop : snapshot.props) {
    if (!prop.shows_item() || !world.is_visible(prop.cell) ||
        world.content()[prop.item].kind != ItemKind::weapon)
      continue;
    hits.resize(std::max(hits.size(), index(prop.item) + 1));
    hits[index(prop.item)] = hits_with(snapshot, prop.item, victim);
  }
  return hits;
}

fb::Prospect prospect_of(const World& world, const Hero& hero) {
  if (fallen_friend(world, hero) != nullptr) return fb::Prospect::Revive;
  const Prop* prop = hero.is_up() ? prospect(world, hero) : nullptr;
  if (prop == nullptr) return fb::Prospect::Nothing;
  switch (prop->kind) {
    case PropKind::stairs: return world.foes_left() == 0 ? fb::Prospect::Descend : fb::Prospect::Nothing;
    case PropKind::chest: return fb::Prospect::Open;
    case PropKind::ware: return fb::Prospect::Buy;
    case PropKind::offer: return fb::Prospect::Choose;
    case PropKind::shrine: return fb::Prospect::Pray;
    case PropKind::lever: return fb::Prospect::Pull;
    default: return fb::Prospect::Take;
  }
}

/// What only a hero's own player is told.
struct OwnDetails {
  std::vector<int> hits;
  std::vector<int> lying_hits;
  std::vector<fb::Blow> reach;
  Offsets<fb::Aim> aims;
  int quarry = -1;
  fb::Prospect prospect = fb::Prospect::Nothing;
  int prospect_prop = -1;
};

auto write_hero(Builder& builder, const Snapshot& snapshot, std::size_t number, const Controller& controller,
                const OwnDetails& own) {
  const Content& content = snapshot.content();
  const Hero& hero = snapshot.heroes[number];
  const auto held = std::span(hero.slots).first(slots_in(content));
  std::vector<std::uint8_t> dry;
  for (std::size_t place = 0; place < held.size(); ++place) {
    if (!held[place].is_empty() && !is_ready(content, hero, place))
      dry.push_back(static_cast<std::uint8_t>(place));
  }
  NamedAmounts statuses;
  for (std::size_t status = 0; status < status_names.size(); ++status)
    statuses.emplace_back(status_names[status], hero.statuses[status]);

  const HeroRules& rules = content.hero;
  const int next_level = hero.level <= std::ssize(rules.experience) ? rules.experience[hero.level - 1] : 0;
  const auto slots =
      builder.CreateVector(mapped(held, [](const Stack& one) { return std::to_underlying(one.id); }));
  const auto charges =
      builder.CreateVector(mapped(held, [](const Stack& one) { return narrow(one.charges); }));
  const auto brands = builder.CreateVector(mapped(held, brand_on_the_wire));
  const auto hits = builder.CreateVector(own.hits);
  const auto lying = builder.CreateVector(own.lying_hits);
  const auto aims = builder.CreateVector(own.aims);
  const auto dry_list = builder.CreateVector(dry);
  const auto reach = builder.CreateVectorOfStructs(own.reach);
  const auto name = builder.CreateString(controller.name);
  const auto status_list = write_amounts(builder, statuses);
  const auto talents = write_ids(builder, hero.talents);
  const auto offers = write_ids(builder, talent_offers(content, hero));
  return fb::CreateHero(
      builder, narrow(hero.cell.x), narrow(hero.cell.y), static_cast<fb::Facing>(hero.facing), hero.health,
      full_health(content, hero), hero.mana, rules.full_mana, hero.level, hero.experience, next_level,
      sight_of(content, hero), slots, hits, own.quarry, dry_list, reach, own.prospect, aims, lying,
      static_cast<std::uint8_t>(number), name, controller.is_bot, snapshot.states[number],
      static_cast<std::uint8_t>(hero.role), hero.fresh && content.is_modern(), charges, brands, status_list,
      talents, offers, own.prospect_prop);
}

NamedAmounts statuses_of(const Species& species, const Mob& mob) {
  const int twin_returns = mob.twin != 0 && mob.timer > 0 ? species[Habit::twins] + 1 - mob.timer : 0;
  return {{"burning", mob.burning},
          {"root", mob.rooted},
          {"afraid", mob.afraid},
          {"growth", mob.growth},
          {"phase", species.phases.empty() ? 0 : phase_of(species, mob)},
          {"twin", std::max(0, twin_returns)}};
}

}  // namespace

std::int16_t brand_on_the_wire(const Stack& stack) {
  return stack.brand_hidden ? unknown_brand : std::to_underlying(stack.brand);
}

HeroOffsets write_heroes(Builder& builder, const World& world, const Snapshot& snapshot,
                         std::span<const Controller> controllers, int prospect) {
  const Hero& hero = world.heroes[snapshot.number];
  const Mob* enemy = snapshot.enemy();
  Mob victim = enemy != nullptr ? *enemy : world.make_mob({world.content().usual[index(Rank::normal)]});
  if (enemy == nullptr) victim.mood = Mood::chasing;
  const auto hits_for = [&](const Stack& stack) {
    return stack.is_empty() ? 0 : hits_with(snapshot, stack.id, victim);
  };
  const OwnDetails own{.hits = mapped(snapshot.hero().slots, hits_for),
                       .lying_hits = lying_hits(world, snapshot, victim),
                       .reach = on_the_wire(snapshot.weapon_reach(hero.facing)),
                       .aims = write_aims(builder, world, snapshot),
                       .quarry = std::to_underlying(victim.species),
                       .prospect = prospect_of(world, hero),
                       .prospect_prop = prospect};
  HeroOffsets offsets;
  for (std::size_t number = 0; number < snapshot.heroes.size(); ++number) {
    const Controller controller = number < controllers.size() ? controllers[number] : Controller();
    if (number == snapshot.number) {
      offsets.own = write_hero(builder, snapshot, number, controller, own);
    } else {
      offsets.friends.push_back(write_hero(builder, snapshot, number, controller, {}));
    }
  }
  return offsets;
}

Offsets<fb::Mob> write_mobs(Builder& builder, const World& world, const Snapshot& snapshot) {
  const Hero& hero = snapshot.hero();
  const Traits own = worn(world.content(), hero);
  Offsets<fb::Mob> mobs;
  for (const Mob* seen : snapshot.mobs) {
    Mob mob = *seen;
    if (mob.mood != Mood::attacking) mob.mark = hero.cell;
    const Species& species = world.species(mob);
    const Attack& attack = species.attacks[mob.attack];
    auto blows = snapshot.only_visible(attack_reach(world, mob, attack, mob.facing));
    for (Blow& blow : blows) blow.damage = damage_to_hero(own, attack.traits, blow.damage);
    const auto reach = builder.CreateVectorOfStructs(on_the_wire(blows));
    const auto statuses = write_amounts(builder, statuses_of(species, mob));
    mobs.push_back(fb::CreateMob(builder, mob.id, std::to_underlying(mob.species), id_of(mob.picture),
                                 narrow(mob.cell.x), narrow(mob.cell.y), static_cast<fb::Facing>(mob.facing),
                                 mob.health, mob.full_health, mob.hostile, static_cast<fb::Mood>(mob.mood),
                                 mob.frozen > 0, mob.poisoned > 0,
                                 hits_with(snapshot, hero.slots[slot::weapon].id, mob), reach, statuses));
  }
  return mobs;
}

}  // namespace parlor::dungeon
