#include "royale/client/prompt.hpp"

#include <algorithm>
#include <limits>

#include "royale/shared/interaction.hpp"
#include "royale/shared/shot.hpp"

namespace parlor::royale {

namespace {

struct Offer {
  Prompt prompt;
  float distance = std::numeric_limits<float>::max();
};

template <class T>
fb::Verdict compare(T found, T owned) {
  return found > owned ? fb::Verdict::Better : found < owned ? fb::Verdict::Worse : fb::Verdict::Same;
}

/// Against what it would replace. Nothing is said of supplies, or of weapons that have no rarities.
fb::Verdict verdict_on(ItemId id, const Inventory& inventory, const Rules& rules) {
  const Item& item = rules[id];
  const auto against = [&](Slot slot) {
    const auto is_rare = [](const Item& one) { return one.rarity != Rarity::common; };
    if (std::ranges::none_of(rules.items, is_rare)) return fb::Verdict::None;
    if (!inventory.has_room_for(id, rules)) return fb::Verdict::Same;
    return inventory[slot].present() ? compare(item.rarity, rules[rules[inventory[slot].weapon].item].rarity)
                                     : fb::Verdict::Better;
  };
  switch (item.kind) {
    case ItemKind::gun: return against(inventory.slot_for_new_gun());
    case ItemKind::melee: return against(Slot::melee);
    case ItemKind::helmet:
    case ItemKind::vest:
      return compare(std::optional(item.absorbs), inventory.protection(rivals_of(id, rules), rules));
    case ItemKind::backpack: return compare(item.carries, inventory.capacity(rules));
    case ItemKind::scope: return compare(item.view_scale, inventory.scope_scale(rules));
    default: return fb::Verdict::None;
  }
}

Offer loot_offer(const Session& session, const Body& body) {
  if (!may_loot(session.match_info().goal, session.latest().side)) return {};
  const Rules& rules = session.rules();
  const Pile* pile = pile_in_reach(body, session.latest().piles, session.terrain(), rules);
  if (pile == nullptr) return {};
  const auto offer = [&](fb::Prompt kind, float away) {
    return Offer{{kind, Verb::interact, pile->item, pile->key, verdict_on(pile->item, body.inventory, rules)},
                 away};
  };
  const ItemKind kind = rules[pile->item].kind;
  const bool stacks =
      rules[pile->item].is_supply() || (kind == ItemKind::perk && body.inventory[pile->item] == 0);
  if (!body.inventory.has_room_for(pile->item, rules))
    return offer(stacks ? fb::Prompt::Full : fb::Prompt::Have, rules.view.size.x);
  const float away = distance(body.position, pile->position);
  if (kind == ItemKind::supply_crate) return offer(fb::Prompt::OpenCrate, away);
  const bool swaps = kind == ItemKind::gun && body.inventory[body.inventory.slot_for_new_gun()].present();
  return offer(swaps ? fb::Prompt::Swap : fb::Prompt::PickUp, away);
}

Offer door_offer(const Session& session, Vec2 here) {
  const Terrain& terrain = session.terrain();
  const ObstacleId door = door_in_reach(here, terrain.map(), session.rules());
  if (door == ObstacleId::none) return {};
  const bool closed = terrain.stands(door);
  if (!closed && is_in_doorway(here, terrain.map()[door], session.rules())) return {};
  const Building& building = *terrain.map().building_on(terrain.map()[door].corner);
  const bool is_vault = session.rules()[building.site.kind].alarm_time > 0 && !building.roof.contains(here);
  return {{closed ? (is_vault ? fb::Prompt::OpenVault : fb::Prompt::OpenDoor) : fb::Prompt::CloseDoor,
           Verb::door},
          distance(here, terrain.map()[door].box.nearest_to(here))};
}

Offer car_offer(const Session& session, Vec2 here) {
  const Rules& rules = session.rules();
  Offer best;
  for (const SeenCar& car : session.latest().cars) {
    const SeenPlayer* driver = driver_of(car, session.latest(), rules);
    // To its middle, so that loot under a car can be picked up by standing on it.
    const float away = distance(here, car.position);
    if ((driver != nullptr && driver->appearance.mate == 0) || away > best.distance ||
        car.state == CarState::wrecked || !can_board(here, car.position, session.terrain(), rules))
      continue;
    best = {{driver != nullptr ? fb::Prompt::Ride : fb::Prompt::Drive, Verb::ride}, away};
  }
  return best;
}

}  // namespace

Prompt prompt_for(const Session& session) {
  const Body& body = session.prediction().body();
  if (!session.in_control() || body.life != Life::standing || body.task == Task::reviving ||
      body.task == Task::calling)
    return {};
  const Snapshot& snapshot = session.latest();
  if (body.air == Air::aboard)
    return {snapshot.tick >= session.match_info().flight.leaves ? fb::Prompt::Jump : fb::Prompt::None};
  if (body.air == Air::gliding)
    return {snapshot.tick < snapshot.descent.lands ? fb::Prompt::Dive : fb::Prompt::None};
  if (body.riding()) return {fb::Prompt::GetOut, Verb::ride};
  const auto spent = session.match_info().if_beacons_count(snapshot.spent_beacons);
  for (const Mate& mate : snapshot.team) {
    if (mate.life == Life::dead && spent &&
        beacon_in_reach(body.position, *spent, session.terrain().map(), session.rules()))
      return {fb::Prompt::Call, Verb::call};
    if (mate.life == Life::knocked &&
        in_reach(body.position, mate.position, session.rules().team.revive_reach, session.terrain()))
      return {fb::Prompt::Revive};
  }
  return std::ranges::min({loot_offer(session, body), door_offer(session, body.position),
                           car_offer(session, body.position)},
                          {}, &Offer::distance)
      .prompt;
}

Action action_for(const Session& session, Verb verb, std::uint8_t argument, Vec2 place) {
  const Rules& rules = session.rules();
  const Map& map = session.terrain().map();
  Action action{verb == Verb::interact ? prompt_for(session).verb : verb, argument,
                map.tile_of(map.box_of(map.walls().bounds().grown(-1)).nearest_to(place))};
  if (verb == Verb::use && argument < rules.items.size())
    action.reach =
        reach_for(distance(session.subject().position, place), rules[rules[ItemId{argument}].weapon]);
  return action;
}

}  // namespace parlor::royale
