#include "dungeon/sim/statistics.hpp"

namespace parlor::dungeon {

namespace {

/// What the hero strikes with, casts or uses. Empty for any other order.
std::string item_used(const World& world, const Hero& hero, const Order& order) {
  const Verb verb = order.verb == Verb::Swing ? Verb::Strike : order.verb;
  if (verb != Verb::Strike && verb != Verb::Cast && verb != Verb::CastAt && verb != Verb::Use) return {};
  const std::size_t place = verb == Verb::Strike ? slot::weapon : order.slot;
  const ItemId item = place < slot::count ? hero.slots[place].id : ItemId::none;
  return item == ItemId::none ? "unarmed" : world.content()[item].name;
}

}  // namespace

void apply_and_count(World& world, const Order& order, std::size_t hero_number, MatchStatistics& statistics) {
  const std::string item = item_used(world, world.heroes[hero_number], order);
  const std::size_t earlier = world.events.size();
  apply_order(world, order, hero_number);
  auto& items = statistics.groups["items"].kinds;
  if (!item.empty()) ++items[item].uses;
  for (const Event& event : std::span(world.events).subspan(earlier)) {
    if (event.kind != EventKind::Killed) continue;
    ++statistics.groups["mobs"].kinds[world.content().species[event.subject].name].uses;
    ++items[item.empty() ? "terrain, poison and thorns" : item].kills;
  }
}

MatchStatistics finish_statistics(const World& world, MatchStatistics statistics) {
  const Progress& run = world.progress;
  KindGroup& mobs = statistics.groups["mobs"];
  KindGroup& items = statistics.groups["items"];
  std::tie(mobs.use, mobs.kill) = std::pair("mobs slain", "heroes killed");
  std::tie(items.use, items.kill) = std::pair("strikes, casts and uses", "mobs slain");
  statistics.time_unit = "turns";
  statistics.survivors = "heroes who have not died";
  statistics.length = run.turn;
  statistics.wins["hero"] = run.fate == Fate::won;
  statistics.walls = {world.open.bounds().width(), world.open.bounds().height()};
  for (const TilePos cell : world.open.bounds()) statistics.walls[cell] = !world.open.has(cell);
  if (run.fate == Fate::won) return statistics;
  statistics.losses.push_back({statistics.length, 1});
  statistics.deaths.push_back(
      {static_cast<float>(world.heroes[0].cell.x) + 0.5F, static_cast<float>(world.heroes[0].cell.y) + 0.5F});
  ++mobs.kinds[world.killer_name().value_or("gave up")].kills;
  return statistics;
}

}  // namespace parlor::dungeon
