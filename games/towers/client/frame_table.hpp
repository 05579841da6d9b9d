#pragma once

#include "towers/client/tables.hpp"
#include "towers/client/timeline.hpp"

namespace parlor::towers {

/// Clears the builder, and finishes it.
void write_frame(const MatchInfo& match_info, const FrameState& state, Builder& builder);
flatbuffers::Offset<fb::Status> status_table(const MatchInfo& match_info, const FrameState& state,
                                             Builder& builder);

}  // namespace parlor::towers
