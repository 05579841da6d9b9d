#pragma once

#include <array>
#include <optional>

#include "dungeon/sim/content.hpp"

namespace parlor::dungeon {

/// A hero's slots are numbered in one row: the pack, the weapon, the accessories, the spells, the ability.
namespace slot {
constexpr std::size_t weapon = 12;
constexpr std::size_t accessories = 13;
constexpr std::size_t spells = 16;
constexpr std::size_t ability = 20;
constexpr std::size_t count = 21;

constexpr bool in_pack(std::size_t place) { return place < weapon; }
constexpr ItemKind kind(std::size_t place) {
  if (place <= weapon) return in_pack(place) ? ItemKind::consumable : ItemKind::weapon;
  if (place == ability) return ItemKind::ability;
  return place < spells ? ItemKind::accessory : ItemKind::spell;
}
/// The kind of slot that is an item's own. Wands and thrown things go with the spells, and get their keys.
constexpr ItemKind kind_for(ItemKind item) {
  if (item == ItemKind::wand || item == ItemKind::thrown) return ItemKind::spell;
  return stacks(item) ? ItemKind::consumable : item;
}
}  // namespace slot

/// Classic has no ability.
inline std::size_t slots_in(const Content& content) {
  return content.is_modern() ? slot::count : slot::ability;
}

/// What is in a slot.
struct Stack {
  ItemId id = ItemId::none;
  int charges = 0;  ///< A wand's, or the size of a stack, or the turns until an ability is ready.
  ItemId brand = ItemId::none;  ///< Its enchantment or curse.
  bool brand_hidden = false;

  [[nodiscard]] bool is_empty() const { return id == ItemId::none; }
};

/// Each counts down by one a turn, but for `shield`, which is the damage that it has left to take.
enum class Status : std::uint8_t { shield, vanish, levitate, rage, regrow, poison, root };
constexpr auto status_names =
    std::to_array<std::string_view>({"shield", "vanish", "levitate", "rage", "regrow", "poison", "root"});

struct Hero {
  TilePos cell;
  Facing facing = Facing::down;
  int health = 0;
  int mana = 0;
  int level = 1;
  int experience = 0;
  std::array<Stack, slot::count> slots{};

  std::size_t role = 0;  ///< An index in `ModernRules::classes`.
  std::vector<ItemId> talents;
  std::array<int, status_names.size()> statuses{};
  int vigour = 0;  ///< Health that is gained for good.
  int kills = 0;
  TilePos previous;  ///< The last other cell that they stood on.
  bool acted = false;  ///< In this turn.
  bool moved = false;  ///< Their last action was a step.
  bool braced = false;  ///< Their last action was to wait, so their next step on ice does not slide.
  bool warned = false;  ///< Their last order needs to be given again, to confirm it.
  bool fresh = true;  ///< They have done nothing yet, so they may still change class.

  [[nodiscard]] bool is_up() const { return health > 0; }
  int operator[](Status status) const { return statuses[index(status)]; }
  int& operator[](Status status) { return statuses[index(status)]; }
};

/// With the gear of that class, and no place yet.
Hero make_hero(const Content& content, std::size_t role);

/// The sum of what a hero wears, wields and has learnt.
Traits worn(const Content& content, const Hero& hero);
int worn(const Content& content, const Hero& hero, Trait trait);
int full_health(const Content& content, const Hero& hero);
int sight_of(const Content& content, const Hero& hero);
bool floats(const Content& content, const Hero& hero);
/// The talents between which a hero has yet to choose. Empty if there is no choice to make.
std::vector<ItemId> talent_offers(const Content& content, const Hero& hero);

/// As many as the item comes with.
Stack new_stack(const Content& content, ItemId item);
/// A stack of the same, or else an empty slot of the item's own kind, or else an empty one in the pack.
std::optional<std::size_t> room_for(const Content& content, const Hero& hero, const Stack& stack);
std::optional<std::size_t> empty_slot(const Hero& hero, ItemKind kind);
/// False if there is no room.
bool add_to_pack(const Content& content, Hero& hero, const Stack& stack);

}  // namespace parlor::dungeon
