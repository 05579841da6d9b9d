#pragma once

#include "calabash/client/match_info.hpp"
#include "calabash/client/showing.hpp"

namespace parlor::calabash {

/// Builds the `Frame` of calabash.fbs: everything at its place for this moment, ready to draw.
void write_frame(const Showing& showing, const MatchInfo& match_info,
                 flatbuffers::FlatBufferBuilder& builder);

}  // namespace parlor::calabash
