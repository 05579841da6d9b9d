#pragma once

#include <flatbuffers/flatbuffers.h>

#include "royale/client/session.hpp"

namespace parlor::royale {

namespace fb {
struct Hud;
}

/// What stays the same for a whole match, as an `fb::Scenery`.
void write_scenery(const Session& session, flatbuffers::FlatBufferBuilder& builder);

/// Everything to draw now, as an `fb::Frame`. The session must have started.
void write_frame(const Session& session, const Happenings& happenings,
                 flatbuffers::FlatBufferBuilder& builder);

flatbuffers::Offset<fb::Hud> pack_hud(const Session& session, const Body& subject,
                                      flatbuffers::FlatBufferBuilder& builder);

}  // namespace parlor::royale
