#pragma once

#include <optional>
#include <vector>

#include "royale/shared/snapshot.hpp"

namespace parlor::royale {

struct Foe {
  Key key = 0;
  Vec2 position;
  Vec2 velocity;
  Appearance appearance;
  Tick seen_at{};
  Tick reacts_at{};  ///< The end of the bot's reaction time to the foe's appearance.
  bool known = false;  ///< The bot has reacted to it at least once.
  bool hostile = false;  ///< It has attacked the bot.
};

/// What a bot remembers of its snapshots.
class Memory {
 public:
  void observe(const Snapshot& snapshot, const Terrain& terrain, const Rules& rules, const Skill& skill);

  /// Enemies in view, and those seen a short while ago.
  [[nodiscard]] const std::vector<Foe>& foes() const { return foes_; }
  /// Loot seen lately and not since found to be gone.
  [[nodiscard]] const std::vector<Pile>& piles() const { return piles_; }
  void give_up_on(Key pile);

  /// Where shots at the bot seem to come from, from when it has had time to react until a few seconds later.
  [[nodiscard]] std::optional<Vec2> under_fire_from(Tick now) const;

 private:
  void note_foes(const Snapshot& snapshot, const Rules& rules, const Skill& skill);
  void note_piles(const Snapshot& snapshot, const Terrain& terrain, const Rules& rules);
  void note_fire(const Snapshot& snapshot, const Terrain& terrain, const Rules& rules, const Skill& skill);
  void note_attackers(const Snapshot& snapshot, const Terrain& terrain, const Rules& rules);

  std::vector<Foe> foes_;
  std::vector<Pile> piles_;
  std::vector<Key> given_up_;
  float health_ = 0;
  Vec2 fire_from_;
  Tick alarm_starts_ = long_ago;
  Tick alarm_ends_ = long_ago;
};

}  // namespace parlor::royale
