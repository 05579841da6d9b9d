// Writes the tables of towers.fbs. Each function clears the builder, and finishes it.

#pragma once

#include <flatbuffers/flatbuffers.h>

#include "towers/client/timeline.hpp"

namespace parlor::towers {

using Builder = flatbuffers::FlatBufferBuilder;

void write_board(std::string_view id, const Map& map, const std::vector<Fault>& faults, Builder& builder);
void write_match_info(const MatchInfo& match_info, Builder& builder);
void write_frame(const MatchInfo& match_info, const FrameState& state, Builder& builder);

}  // namespace parlor::towers
