#pragma once

#include "calabash/bots/paths.hpp"
#include "calabash/shared/movement.hpp"
#include "calabash/sim/rules.hpp"
#include "core/random.hpp"

namespace parlor::calabash {

/// All that one unit decides from. It takes no account of an unseen friend, whom its moves would betray.
struct BotContext {
  const Snapshot& seen;
  const Rules& rules;
  const BotSkill& bot_skill;
  UnitId self;
  Ticks skill_delay;  ///< How long it means to hold a skill that is ready.
  Paths& paths;

  [[nodiscard]] const Unit& me() const { return seen[self]; }
  [[nodiscard]] Vec2 here() const { return centre_of(me().cell()); }
  [[nodiscard]] float range() const { return me().reach(rules[self].range); }
  [[nodiscard]] std::span<const UnitId> squad() const { return squad_of(side_of(self)); }
  [[nodiscard]] float health_share(UnitId id) const {
    return static_cast<float>(seen[id].health) / static_cast<float>(rules[id].health);
  }
  /// The squad's, while it stands.
  [[nodiscard]] std::optional<UnitId> healer() const {
    for (const UnitId id : squad()) {
      if (rules[id].role == UnitRole::healer && seen[id].in_sight()) return id;
    }
    return std::nullopt;
  }
};

/// How many of the squad are after each unit. The player's choice counts as several.
using Attention = std::array<int, unit_count>;

/// A foe that is near, weak, already under fire, or upon the healer.
std::optional<UnitId> choose_target(const BotContext& context, const Attention& attention);
/// A skill that is ready and would do some good.
std::optional<Slot> choose_skill(const BotContext& context, std::optional<UnitId> target);
/// Where the skill would catch the most foes, if that is more than it would by aiming itself.
std::optional<Vec2> choose_aim(const BotContext& context, Slot slot, std::optional<UnitId> target);

/// A place that matters more to a unit than its target does.
struct Destination {
  TilePos cell;
  float radius = 0;
  float pull = 0;  ///< For each cell by which it is outside that.
};

/// For the squad's order, a peach or the objective. `post` is where it was when the order was given, and
/// `search` where it looks while no foe is in sight.
std::optional<Destination> choose_destination(const BotContext& context, TilePos post, TilePos search);

struct Move {
  Heading step;
  Heading dodge;
};

/// Away from danger, and toward a good place to fight from. `notice_seed` fixes which dangers this unit
/// notices.
Move choose_move(const BotContext& context, std::optional<UnitId> target,
                 std::optional<Destination> destination, std::uint64_t notice_seed, Random& random);

}  // namespace parlor::calabash
