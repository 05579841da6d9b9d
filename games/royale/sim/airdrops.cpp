#include <utility>

#include "royale/sim/loot.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

void announce_airdrop(World& world) {
  constexpr int most_tries = 200;
  const Circle& next = world.zone.schedule.to;
  Random random = Random::stream(world.seed, "airdrop", world.zone.phase);
  for (int tries = 0; tries < most_tries; ++tries) {
    const TilePos tile = world.map->tile_of(random.point_in({next.centre, 0.8F * next.radius}));
    if (!world.map->is_landing_ground(tile)) continue;
    world.airdrops.push_back(
        {as_seen(world.map->centre_of(tile)), world.tick + world.rules.airdrop.fall_time});
    return;
  }
}

}  // namespace

void drop_supplies(World& world) {
  const AirdropRules& rules = world.rules.airdrop;
  if (world.tick == world.zone.schedule.starts + 1 && std::cmp_less(world.zone.phase, rules.count))
    announce_airdrop(world);
  for (const Airdrop& drop : world.airdrops) {
    if (world.tick == drop.lands) add_pile(world, drop.place, rules.crate, 1);
  }
  std::erase_if(world.airdrops,
                [&](const Airdrop& drop) { return world.tick >= drop.lands + rules.mark_time; });
}

}  // namespace parlor::royale
