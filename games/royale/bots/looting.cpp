#include <algorithm>
#include <tuple>
#include <utility>

#include "royale/bots/tactics.hpp"
#include "royale/shared/interaction.hpp"
#include "royale/shared/shot.hpp"

namespace parlor::royale::tactics {

namespace {

float worth_of(const Situation& s, const Gun& gun) {
  if (!gun.present()) return 0;
  const bool usable = gun.loaded + s.self().inventory[s.rules[gun.weapon].ammo] > 0;
  return s.blackboard.personality.weapon_preference[index(gun.weapon)] * (usable ? 1 : 0.1F);
}

Slot least_liked(const Situation& s) {
  const Inventory& inventory = s.self().inventory;
  return worth_of(s, inventory[Slot::first_gun]) <= worth_of(s, inventory[Slot::second_gun])
             ? Slot::first_gun
             : Slot::second_gun;
}

/// How much the bot wants a pile; zero for not at all.
float desirability(const Situation& s, const Pile& pile) {
  const Inventory& inventory = s.self().inventory;
  const Item& item = s.rules[pile.item];
  if (!inventory.has_room_for(pile.item, s.rules)) return 0;
  const float lack = 1 - static_cast<float>(inventory[pile.item]) /
                             static_cast<float>(inventory.limit_of(pile.item, s.rules));
  switch (item.kind) {
    case ItemKind::gun:
      return 6 * std::max(0.0F, worth_of(s, {item.weapon, pile.count}) -
                                    worth_of(s, inventory[least_liked(s)]) - 0.15F);
    case ItemKind::ammo: {
      const auto takes_it = [&](const Gun& gun) {
        return gun.present() && s.rules[gun.weapon].ammo == pile.item;
      };
      return std::ranges::any_of(inventory.slots, takes_it) ? 2.5F * lack : 0;
    }
    case ItemKind::medicine: return 2 * lack;
    case ItemKind::boost:
    case ItemKind::grenade: return 1.2F * lack;
    case ItemKind::melee: {
      const Gun& held = inventory[Slot::melee];
      return !held.present() || s.rules[item.weapon].appeal > s.rules[held.weapon].appeal ? 1.2F : 0;
    }
    case ItemKind::supply_crate: return 10;
    default: return 3;
  }
}

/// How much of the item is laid out for each player at the start.
int starting_amount(ItemId id, const Rules& rules) {
  int amount = 0;
  for (const ItemId start : rules.loot.start) {
    const bool is_its_ammo = rules[start].kind == ItemKind::gun && rules[rules[start].weapon].ammo == id;
    if (start == id || is_its_ammo) amount += rules[id].stack;
  }
  return amount;
}

/// A team's starting loot lies mixed together. A bot takes one player's share of it, from the side that is
/// furthest from the leader, and leaves the rest.
bool is_left_for_team(const Situation& s, const Pile& pile) {
  const auto is_at_spawn = [&](const Pile& one) {
    return within(one.position, s.blackboard.spawn,
                  s.rules.loot.start_reach + 4 * s.rules.player.body_radius);
  };
  if (s.snapshot.team.size() < 2 || !is_at_spawn(pile)) return false;
  const int share = starting_amount(pile.item, s.rules);
  if (share == 0) return false;
  if (s.self().inventory[pile.item] >= share) return true;
  const auto leader = leader_of(s);
  return leader && std::ranges::any_of(s.blackboard.memory.piles(), [&](const Pile& other) {
           return other.item == pile.item && is_at_spawn(other) &&
                  distance(other.position, *leader) > distance(pile.position, *leader);
         });
}

/// During the truce, whether a punch could hit an enemy before the bot next looks.
bool is_too_crowded_to_punch(const Situation& s) {
  const float reach = reach_of(s.self().inventory[Slot::melee].weapon, s.rules) + s.rules.player.speed / 3;
  return s.in_truce() && std::ranges::any_of(s.snapshot.players, [&](const SeenPlayer& one) {
           return one.appearance.mate == 0 && within(s.here(), one.position, reach);
         });
}

/// Whether somebody could be standing beside the crate unseen.
bool is_beside_canopy(const Obstacle& crate, const Map& map) {
  for (const TilePos tile : crate.footprint().grown(1)) {
    if (map.canopy_touching(tile) != ObstacleId::none) return true;
  }
  return false;
}

const Pile* best_pile(const Situation& s) {
  const Pile* best = nullptr;
  float best_score = 0.1F / s.rules.player.speed;
  for (const Pile& pile : s.blackboard.memory.piles()) {
    const float loyalty = pile.key == s.blackboard.pile_sought ? 1.6F : 1;
    const float score =
        desirability(s, pile) * loyalty / (distance(s.here(), pile.position) + s.rules.player.speed / 2);
    if (score > best_score && is_worth_visiting(s, pile.position) && !is_left_for_team(s, pile))
      std::tie(best, best_score) = std::pair{&pile, score};
  }
  return best;
}

}  // namespace

bool heal(Situation& s) {
  const Body& self = s.self();
  if (self.task == Task::none) {
    const float share = self.health / s.rules.player.health;
    // The strongest medicine when badly hurt, and else the weakest.
    std::optional<ItemId> choice;
    for (std::size_t i = 0; i < s.rules.items.size(); ++i) {
      const auto item = static_cast<ItemId>(i);
      if (s.rules[item].kind != ItemKind::medicine || self.inventory[item] == 0) continue;
      if (!choice || (s.rules[item].restores > s.rules[*choice].restores) == (share < 0.6F)) choice = item;
    }
    if (!choice ||
        share > (s.blackboard.tactical ? 0.9F : 0.6F) - 0.15F * s.blackboard.personality.confidence)
      return false;
    s.plan.action = {Verb::use, std::to_underlying(*choice)};
  } else if (self.task != Task::healing) {
    return false;
  }
  if (s.plan.goal) return true;

  const auto is_shelter = [&](const Obstacle& one) { return one.canopy > 0 && s.is_safe(one.centre); };
  const Obstacle* tree =
      s.blackboard.tactical ? s.nearest_obstacle(s.rules.player.speed, is_shelter) : nullptr;
  if (tree == nullptr) return roam(s);
  circle_trunk(s, *tree);
  return true;
}

bool take_boost(Situation& s) {
  const Body& self = s.self();
  if (self.task != Task::none || self.boost > 0 || self.health > 0.95F * s.rules.player.health) return false;
  for (std::size_t i = 0; i < s.rules.items.size(); ++i) {
    if (s.rules.items[i].kind != ItemKind::boost || self.inventory.carried[i] == 0) continue;
    s.plan.action = {Verb::use, static_cast<std::uint8_t>(i)};
    return roam(s);
  }
  return false;
}

bool gather_nearby(Situation& s) {
  if (!may_loot(s.goal(), s.snapshot.side)) return false;
  const Pile* best = best_pile(s);
  return best != nullptr && (!is_armed(s) || within(s.here(), best->position, 1.5F * s.rules.player.speed)) &&
         gather(s);
}

bool gather(Situation& s) {
  const Pile* best = best_pile(s);
  if (best == nullptr) return false;
  const Pile pile = *best;
  Blackboard& blackboard = s.blackboard;
  if (std::exchange(blackboard.pile_sought, pile.key) != pile.key) {
    blackboard.pile_deadline = s.after(2 + 2.5F * distance(s.here(), pile.position) / s.rules.player.speed);
  }
  if (s.now() > blackboard.pile_deadline) blackboard.memory.give_up_on(pile.key);
  s.plan.goal = pile.position;

  // In a team it names the item, because the nearest pile may be a teammate's.
  const auto only = s.snapshot.team.size() > 1 ? std::optional(pile.item) : std::nullopt;
  const Action pick_up{Verb::interact, static_cast<std::uint8_t>(only ? index(*only) + 1 : 0)};
  const Pile* at_hand = pile_in_reach(s.self(), s.snapshot.piles, s.terrain, s.rules, only);
  if (at_hand == nullptr || !within(s.here(), at_hand->position, 0.7F * s.rules.player.pickup_reach) ||
      is_left_for_team(s, *at_hand))
    return true;
  const ItemKind kind = s.rules[at_hand->item].kind;
  const bool is_unwanted_gun =
      s.rules.paces_fights && kind == ItemKind::gun && desirability(s, *at_hand) <= 0;
  if (is_unwanted_gun ||
      (kind == ItemKind::melee && s.self().inventory[Slot::melee].present() && pile.item != at_hand->item &&
       s.self().inventory.has_room_for(at_hand->item, s.rules))) {
    // It may be the one that it has just put down.
    s.plan.action = {Verb::interact, static_cast<std::uint8_t>(index(pile.item) + 1)};
  } else if (kind != ItemKind::gun) {
    s.plan.action = pick_up;
  } else if (desirability(s, *at_hand) > 0) {
    const Slot spare = least_liked(s);
    s.plan.action =
        s.self().inventory[spare].present() ? Action{Verb::drop_gun, std::to_underlying(spare)} : pick_up;
  }
  return true;
}

bool break_crate(Situation& s) {
  if (is_too_crowded_to_punch(s)) return false;
  const Obstacle* crate = s.nearest_obstacle(s.rules.view.size.y / 2, [&](const Obstacle& one) {
    return s.rules[one.kind].drops > 0 && is_worth_visiting(s, one.centre) &&
           !s.terrain.map().wall_between(s.here(), one.centre) &&
           !(s.in_truce() && is_beside_canopy(one, s.terrain.map()));
  });
  if (crate == nullptr) return false;
  const Vec2 surface = Box::around(crate->centre, crate->radius).nearest_to(s.here());
  const float reach = s.rules.player.hand_reach;
  s.plan.goal = surface + unit(s.here() - surface) * (0.7F * reach);
  if (!within(s.here(), surface, 3 * reach)) return true;
  s.hold(Slot::melee);
  const bool shoot = s.self().inventory.held == Slot::melee && within(s.here(), surface, reach);
  s.plan.mark = AimTarget{
      .position = lerp(surface, crate->centre, 0.2F), .seen_at = s.now(), .shoot = shoot, .is_player = false};
  return true;
}

bool ready_gun(Situation& s) {
  if (s.plan.action.verb != Verb::none || s.plan.mark || s.self().task != Task::none) return true;
  const Inventory& inventory = s.self().inventory;
  for (const Slot slot : {Slot::first_gun, Slot::second_gun}) {
    const Weapon& weapon = s.rules[inventory[slot].weapon];
    if (inventory[slot].loaded >= weapon.magazine || inventory[weapon.ammo] == 0) continue;
    s.plan.action = {Verb::reload};
    s.hold(slot);
    return true;
  }
  s.hold(least_liked(s) == Slot::first_gun ? Slot::second_gun : Slot::first_gun);
  return true;
}

}  // namespace parlor::royale::tactics
