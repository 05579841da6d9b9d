// The part of a match info that describes the land.

#pragma once

#include <optional>

#include "royale/shared/landscape.hpp"
#include "royale/shared/pack_each.hpp"
#include "royale_generated.h"

namespace parlor::royale {

/// Writes the landscape's vectors, and then opens a match info's table with them. The table's other vectors
/// must have been written already.
fb::MatchInfoBuilder start_with_landscape(flatbuffers::FlatBufferBuilder& builder, const Landscape& landscape,
                                          const Rules& rules);

/// Adds the kinds of land and building to `rules`. Nothing if no map can be made of it.
std::optional<Landscape> unpack_landscape(const fb::MatchInfo& from, Rules& rules);

}  // namespace parlor::royale
