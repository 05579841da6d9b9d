// The FlatBuffers that the page draws from.

#pragma once

#include "royale/client/session.hpp"

namespace parlor::royale {

/// What stays the same for a whole match, as an `fb::Scenery`.
void write_scenery(const MatchInfo& match_info, const Map& map, flatbuffers::FlatBufferBuilder& builder);

/// Everything to draw now, as an `fb::Frame`. The session must have started.
void write_frame(const Session& session, const FrameEvents& frame_events,
                 flatbuffers::FlatBufferBuilder& builder);

/// `killer` is named while the kill-cam plays.
flatbuffers::Offset<fb::Hud> pack_hud(const Session& session, const Body& subject,
                                      flatbuffers::FlatBufferBuilder& builder,
                                      const std::string& killer = {});

}  // namespace parlor::royale
