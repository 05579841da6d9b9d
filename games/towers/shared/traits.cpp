#include "towers/shared/traits.hpp"

#include <utility>

namespace parlor::towers {

std::vector<std::string> traits_of(const EnemyKind& kind) {
  constexpr float fast = 9;
  constexpr int heavy_armour = 10;
  std::vector<std::string> traits;
  for (const auto& [name, has] : {std::pair("boss", kind.is_boss),
                                  {"flying", kind.flies},
                                  {"shielded", kind.shield > 0},
                                  {"splits", kind.split.count > 0},
                                  {"burrows", kind.burrow_for > 0},
                                  {"stealthy", kind.is_stealthy},
                                  {"magic_resistant", kind.magic_resistance > 0},
                                  {"ethereal", kind.physical_resistance > 0},
                                  {"silences", kind.silence_every > 0},
                                  {"summons", kind.summons.count > 0},
                                  {"healer", kind.heal > 0},
                                  {"regenerates", kind.regeneration > 0},
                                  {"hastens", kind.hasten > 0},
                                  {"unstoppable", kind.is_unstoppable},
                                  {"explodes", kind.explosion > 0},
                                  {"steals", kind.steals > 0},
                                  {"armoured", kind.armour >= heavy_armour},
                                  {"fast", kind.speed >= fast}}) {
    if (has) traits.emplace_back(name);
  }
  return traits;
}

}  // namespace parlor::towers
