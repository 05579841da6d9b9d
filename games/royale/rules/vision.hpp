#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/quadtree.hpp"
#include "core/sight.hpp"
#include "royale/rules/world.hpp"

namespace parlor::royale {

struct Eye {
  Vec2 position;
  Vec2 lead;  ///< From there to where their own screen may be drawing them.
  float view_scale = 1;
};

inline Eye eye_of(const Player& player, const Rules& rules) {
  const auto ahead = static_cast<float>(std::min(player.lag, rules.view.lead_time));
  return {player.body.position, player.velocity * ahead, rules[player.body.kit.weapon()].view_scale};
}

/// The one rule of what a player sees: their view box, less what is wholly under a canopy that they are not
/// under, less what walls hide. One object serves every player in turn.
///
/// A client draws its player ahead of where the host has them, by its lag. So that nothing pops in at a
/// corner, a moving player also sees from there (at most `view.lead_time` on), and things count as
/// `view.margin` larger than they are. That is the whole of the look-ahead.
class Vision {
 public:
  void look(const Terrain& terrain, const Rules& rules, const Eye& eye);

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] const Vicinity& vicinity() const { return *vicinity_; }
  [[nodiscard]] bool sees(const Circle& thing);
  /// Those that are seen, in order of id, which unlike the tree's own order says nothing of the rest. Valid
  /// until the next call.
  std::span<const Located> sees_among(const Quadtree& things, float radius);

 private:
  /// Moves what neither wall nor canopy hides to the front, and returns that part.
  std::span<Located> uncovered(std::span<Located> things, float radius);
  const Sight& from_ahead();

  const Map* map_ = nullptr;
  const ViewRules* rules_ = nullptr;
  const Vicinity* vicinity_ = nullptr;
  Vec2 position_;
  Vec2 lead_;
  Box box_;
  Box surroundings_;
  Sight from_here_;
  Sight from_ahead_;
  bool looked_ahead_ = false;
  std::vector<Circle> canopies_;  ///< Those that hide something from this eye.
  std::vector<Located> found_;
  std::vector<Located> sorted_;
};

}  // namespace parlor::royale
