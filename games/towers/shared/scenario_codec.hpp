#pragma once

#include "core/bit_stream.hpp"
#include "towers/shared/scenario.hpp"

namespace parlor::towers {

void write_scenario(BitWriter& writer, const Scenario& scenario);
/// Nothing unless it can be played.
std::optional<Scenario> read_scenario(BitReader& reader, int codec);

}  // namespace parlor::towers
