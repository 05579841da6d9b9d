#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/sight.hpp"
#include "royale/sim/cover.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

struct Eye {
  Vec2 position;
  Vec2 lead;  ///< From there to where their own screen may be drawing them.
  float view_scale = 1;
};

inline Eye eye_of(const Player& player, const Rules& rules) {
  const auto ahead = static_cast<float>(std::min(player.lag, rules.view.lead_time));
  Vec2 lead = player.velocity * ahead;
  // A car sees no further round a corner than a runner does.
  if (player.body.riding()) lead = unit(lead) * std::min(length(lead), longest_lead(rules));
  return {player.body.position, lead, player.body.inventory.view_scale(rules)};
}

/// The one rule of what a player sees: their view box, less what walls, closed doors and buildings hide, what
/// is in a building or wholly under a canopy that they are not in or under, and what is in or behind smoke.
/// From within `view.window_reach` of a building they also see what its windows and open doors show of it. In
/// the air they see nothing on the ground. One object serves every player in turn.
///
/// A client draws its player ahead of where the host has them, by its lag. So that nothing pops in at a
/// corner, a moving player also sees from there (at most `view.lead_time` on), and things count as
/// `view.margin` larger than they are. That is the whole of the look-ahead. Through a window only the margin
/// counts.
class Vision {
 public:
  void look(const Terrain& terrain, const Rules& rules, const Eye& eye);
  /// The same, and with the smoke.
  void look(const World& world, const Player& player);

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] const Vicinity& vicinity() const { return *vicinity_; }
  [[nodiscard]] bool sees(const Circle& thing);
  /// Smoke towers over roofs and canopies, and only walls hide it.
  [[nodiscard]] bool sees_smoke(const Circle& cloud) const;
  /// The indices of those that are seen, in rising order. They must be marked by `cover_over`. The result is
  /// valid until the next call.
  std::span<const std::uint32_t> sees_among(const DiscList& things);

 private:
  /// What stands in the way from one point.
  struct Viewpoint {
    Vec2 position;
    Cover roof = no_cover;
    Sight sight;
  };

  void stand_at(Vec2 position, Viewpoint& viewpoint);
  [[nodiscard]] std::uint64_t seen_from(const Viewpoint& viewpoint, std::uint64_t wanted) const;
  /// Of those that are in other buildings.
  [[nodiscard]] std::uint64_t seen_through_openings(Vec2 eye, std::uint64_t wanted);
  /// Those of `batch_` that are in the view box, and that nothing hides.
  std::uint64_t seen_in_batch();
  [[nodiscard]] bool is_behind_smoke(const Circle& thing) const;
  const Viewpoint& from_ahead();

  const Terrain* terrain_ = nullptr;
  const Rules* rules_ = nullptr;
  const Vicinity* vicinity_ = nullptr;
  Vec2 lead_;
  Box box_;
  Box surroundings_;
  Viewpoint from_here_;
  Viewpoint from_ahead_;
  bool looked_ahead_ = false;
  bool airborne_ = false;
  Sight into_building_;
  Cover canopy_ = no_cover;  ///< The one that the player is under.
  std::vector<Circle> smoke_;
  std::vector<Box> indoor_blockers_;
  std::vector<Box> blockers_into_building_;
  std::vector<std::uint32_t> found_;
  DiscBatch batch_{};
};

}  // namespace parlor::royale
