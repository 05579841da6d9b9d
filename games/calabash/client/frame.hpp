#pragma once

#include "calabash/client/frame_state.hpp"
#include "calabash/client/match_info.hpp"

namespace parlor::calabash {

/// Builds the `Frame` of calabash.fbs: everything at its place for this moment, ready to draw.
void write_frame(const FrameState& state, const MatchInfo& match_info,
                 flatbuffers::FlatBufferBuilder& builder);

}  // namespace parlor::calabash
