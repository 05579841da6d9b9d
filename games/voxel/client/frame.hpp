#pragma once

#include <flatbuffers/flatbuffers.h>

#include "voxel/client/session.hpp"

namespace parlor::voxel {

/// What stays the same for a whole session, as an `fb::Scenery`.
void write_scenery(const Session& session, flatbuffers::FlatBufferBuilder& builder);

/// Everything to draw now, as an `fb::Frame`.
void write_frame(Session& session, flatbuffers::FlatBufferBuilder& builder);

}  // namespace parlor::voxel
