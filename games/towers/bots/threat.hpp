// The bot's estimate of how a defence will do against a group of enemies. It knows no kind by name.

#pragma once

#include <vector>

#include "towers/bots/coverage.hpp"
#include "towers/shared/stats.hpp"

namespace parlor::towers {

/// What towers do to a group while it passes. These add up.
struct Defence {
  float damage = 0;
  float support = 0;  ///< The share by which slowing, blocking and the like raise all damage.
  float sight = 0;  ///< The share of the damage that is done where stealth fails.

  friend Defence operator+(Defence a, Defence b) {
    return {a.damage + b.damage, a.support + b.support, a.sight + b.sight};
  }
  friend Defence operator-(Defence a, Defence b) {
    return {a.damage - b.damage, a.support - b.support, a.sight - b.sight};
  }
};

/// A group that is on its way by one route.
struct Threat {
  const EnemyKind* kind = nullptr;
  std::size_t route = 0;
  float health = 0;  ///< Of each.
  float count = 0;
  float spacing = 0;  ///< In px.
  float urgency = 1;  ///< Less for a later wave, since there is time to prepare for it.
  Defence met_by;

  /// The square of the health that is coming over the damage that meets it, if the defence gains this.
  [[nodiscard]] float danger(Defence gain = {}) const;
};

/// Those of the current wave and the next two, and what rivals have sent, with nothing to meet them yet.
std::vector<Threat> coming_threats(const Scenario& scenario, const Scene& scene);

Defence defence_against(const Scenario& scenario, const Threat& threat, const Tower& tower,
                        const Cover& cover);

}  // namespace parlor::towers
