#pragma once

#include "calabash/bots/squad.hpp"
#include "calabash/shared/command.hpp"

namespace parlor::calabash {

/// Plays as a person would, by a person's commands, to measure what skill is worth.
class ModelPlayer {
 public:
  enum class Style : std::uint8_t {
    masher,  ///< Walks at the nearest foe, and presses every skill as soon as it is ready.
    expert,  ///< Keeps its distance, dodges and aims.
  };
  static constexpr std::array<std::string_view, 2> style_names{"masher", "expert"};

  ModelPlayer(const Rules& rules, Side side, Style style, std::uint64_t seed)
      : rules_(&rules), style_(style), hands_(rules, side, ~seed) {}

  std::vector<Command> play(const Snapshot& seen, const Selection& selection);

 private:
  [[nodiscard]] Order mash(const Snapshot& seen, UnitId id) const;

  const Rules* rules_;
  Style style_;
  Squad hands_;
};

}  // namespace parlor::calabash
