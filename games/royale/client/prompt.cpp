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

Offer loot_offer(const Session& session, const Body& body) {
  const Rules& rules = session.rules();
  const Pile* pile = pile_in_reach(body, session.latest().piles, session.terrain(), rules);
  if (pile == nullptr) return {};
  const auto offer = [&](fb::Prompt kind, float away) {
    return Offer{{kind, Verb::interact, pile->item, pile->key}, away};
  };
  const ItemKind kind = rules[pile->item].kind;
  const bool stacks = kind == ItemKind::ammo || kind == ItemKind::medicine || kind == ItemKind::grenade;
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
  return {{closed ? fb::Prompt::OpenDoor : fb::Prompt::CloseDoor, Verb::door},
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
        !can_board(here, car.position, session.terrain(), rules))
      continue;
    best = {{driver != nullptr ? fb::Prompt::Ride : fb::Prompt::Drive, Verb::ride}, away};
  }
  return best;
}

}  // namespace

Prompt prompt_for(const Session& session) {
  const Body& body = session.prediction().body();
  if (!session.in_control() || body.life != Life::standing || body.task == Task::reviving) return {};
  if (body.riding()) return {fb::Prompt::GetOut, Verb::ride};
  for (const Mate& mate : session.latest().team) {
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
