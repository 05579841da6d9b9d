// The numbers that items, attacks, mobs and talents are made of. data/modern.toml explains each.

#pragma once

#include <array>
#include <string_view>

#include "dungeon/sim/terrain.hpp"

namespace parlor::dungeon {

enum class Trait : std::uint8_t {
  // Classic has these.
  heal,
  mana,
  cost,
  range,
  through_walls,
  blink,
  freeze,
  poison,
  push,
  leech,
  health,
  damage,
  armour,
  mana_regen,
  spell_power,
  thorns,
  sight,
  learning,
  feast,
  backstrike,
  // On whatever is hit.
  ignite,
  shock,
  gas,
  pull,
  root,
  fear,
  swap,
  drop,
  drain,
  steal,
  // On whoever uses it.
  charges,
  cooldown,
  fuse,
  dash,
  shield,
  vanish,
  levitate,
  rage,
  regrow,
  vigour,
  reveal,
  identify,
  enchant,
  uncurse,
  teleport,
  recharge,
  curse,
  gift,
  gold,
  toll,
  alarm,
  // For as long as it is worn.
  fireproof,
  gasproof,
  shockproof,
  floats,
  grip,
  ambush,
  vs_burning,
  vs_wet,
  vs_poisoned,
  vs_frozen,
  slam,
  greed,
  bargain,
  burst,
  harvest,
  momentum,
  last_stand,
  haste,
  perception,
  second_life,
  throw_power,
  frail,
  dim,
  noisy,
  leak,
};

constexpr auto trait_names = std::to_array<std::string_view>(
    {"heal",        "mana",        "cost",      "range",       "through_walls", "blink",      "freeze",
     "poison",      "push",        "leech",     "health",      "damage",        "armour",     "mana_regen",
     "spell_power", "thorns",      "sight",     "learning",    "feast",         "backstrike", "ignite",
     "shock",       "gas",         "pull",      "root",        "fear",          "swap",       "drop",
     "drain",       "steal",       "charges",   "cooldown",    "fuse",          "dash",       "shield",
     "vanish",      "levitate",    "rage",      "regrow",      "vigour",        "reveal",     "identify",
     "enchant",     "uncurse",     "teleport",  "recharge",    "curse",         "gift",       "gold",
     "toll",        "alarm",       "fireproof", "gasproof",    "shockproof",    "floats",     "grip",
     "ambush",      "vs_burning",  "vs_wet",    "vs_poisoned", "vs_frozen",     "slam",       "greed",
     "bargain",     "burst",       "harvest",   "momentum",    "last_stand",    "haste",      "perception",
     "second_life", "throw_power", "frail",     "dim",         "noisy",         "leak"});
static_assert(trait_names.size() == index(Trait::leak) + 1);

/// Distances in cells, which cost time, have a lower limit than other traits.
constexpr int longest_reach = 8;

struct Traits {
  std::array<int, trait_names.size()> amounts{};
  Ground lays = Ground::plain;  ///< On the cells that are hit.
  Ground trail = Ground::plain;  ///< On the cells that its wearer leaves.

  int operator[](Trait trait) const { return amounts[index(trait)]; }
  int& operator[](Trait trait) { return amounts[index(trait)]; }
  [[nodiscard]] bool has(Trait trait) const { return amounts[index(trait)] > 0; }

  void operator+=(const Traits& more) {
    for (std::size_t i = 0; i < amounts.size(); ++i) amounts[i] += more.amounts[i];
    if (more.lays != Ground::plain) lays = more.lays;
    if (more.trail != Ground::plain) trail = more.trail;
  }
};

}  // namespace parlor::dungeon
