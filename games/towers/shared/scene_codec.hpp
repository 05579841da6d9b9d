#pragma once

#include "core/bit_stream.hpp"
#include "towers/shared/scene.hpp"

namespace parlor::towers {

void write_scene(BitWriter& writer, const Scenario& scenario, const Scene& scene);
/// Fails the reader unless the scene fits the scenario.
void read_scene(BitReader& reader, const Scenario& scenario, Scene& scene, int codec);

/// These change no rule, so most views leave them out.
void write_tallies(BitWriter& writer, const Scene& scene);
void read_tallies(BitReader& reader, Scene& scene);

}  // namespace parlor::towers
