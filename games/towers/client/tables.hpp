// Writes the tables of towers.fbs that do not change during a match. Each `write_` function clears the
// builder, and finishes it.

#pragma once

#include <flatbuffers/flatbuffers.h>

#include "towers/shared/codec.hpp"
#include "towers_generated.h"

namespace parlor::towers {

using Builder = flatbuffers::FlatBufferBuilder;

inline fb::Point point(Vec2 at) { return {at.x, at.y}; }
int number(auto id) { return static_cast<int>(id); }
inline int number_or_none(std::optional<std::size_t> place) { return place ? number(*place) : -1; }
inline float seconds(const Scenario& scenario, int steps) {
  return static_cast<float>(steps) * static_cast<float>(scenario.terms.step_ms) / 1000;
}

/// The number in the names of a level's sprites.
int art_of(const TowerKind& kind, int level);

void write_board(std::string_view id, const Map& map, const std::vector<Fault>& faults, Builder& builder);
void write_match_info(const MatchInfo& match_info, Builder& builder);

}  // namespace parlor::towers
