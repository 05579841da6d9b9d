#pragma once

#include "royale/client/session.hpp"

namespace parlor::royale {

/// Everything to draw now, as an `fb::Frame`. The session must have started.
void write_frame(const Session& session, const FrameEvents& frame_events,
                 flatbuffers::FlatBufferBuilder& builder);

flatbuffers::Offset<fb::Hud> pack_hud(const Session& session, const Body& subject,
                                      flatbuffers::FlatBufferBuilder& builder);

}  // namespace parlor::royale
