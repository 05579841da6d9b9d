#pragma once

#include "voxel/shared/far_builds.hpp"
#include "voxel/shared/messages.hpp"
#include "voxel/shared/terrain/generator.hpp"

namespace parlor::voxel {

/// How a column with these edited chunks differs from the generated one, seen from far away. It generates the
/// column, so it belongs in a job.
ColumnSummary summarize(ColumnPos at, std::span<const PlacedChunk> edited, const Generator& generator,
                        const Blocks& blocks);

}  // namespace parlor::voxel
