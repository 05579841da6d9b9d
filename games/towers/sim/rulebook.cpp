#include "towers/sim/rulebook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/hash.hpp"
#include "towers/sim/daily_map.hpp"

namespace parlor::towers {

namespace {

Scenario lay_out(const Rulebook& rules, Mode mode, const Scenario& mission, std::string map_id, Map map) {
  Scenario scenario = mode == Mode::classic ? rules.classic : mode == Mode::endless ? rules.endless : mission;
  scenario.map_id = std::move(map_id);
  scenario.map = std::move(map);
  return scenario;
}

}  // namespace

Scenario Rulebook::scenario(Mode mode, std::string_view map_id) const {
  const auto mission = std::ranges::find(campaign, map_id, &Scenario::map_id);
  return lay_out(*this, mode, *mission, std::string(map_id), mission->map);
}

Scenario Rulebook::scenario(Mode mode, Day day) const {
  constexpr std::size_t mission = 3;
  return lay_out(*this, mode, campaign[mission], std::string(daily_map_id), daily_map(day));
}

Scenario Rulebook::scenario(Mode mode, Map map) const {
  // Scores follow the tiles, whatever the map is called and whoever keeps it.
  StateHash hash;
  hash.add(map.tiles().width());
  for (const TilePos tile : map.tiles().bounds()) hash.add(map.tiles()[tile]);
  return lay_out(*this, mode, campaign.front(), fmt::format("own-{:016x}", hash.value()), std::move(map));
}

}  // namespace parlor::towers
