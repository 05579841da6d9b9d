#pragma once

#include "royale/shared/map.hpp"
#include "royale/shared/match_info.hpp"

namespace parlor::royale {

/// What stays the same for a whole match, as an `fb::Scenery`.
void write_scenery(const MatchInfo& match_info, const Map& map, flatbuffers::FlatBufferBuilder& builder);

}  // namespace parlor::royale
