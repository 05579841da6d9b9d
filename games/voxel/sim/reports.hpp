// What the host tells a page's panels. See `Report` in voxel.fbs.

#pragma once

#include "voxel/sim/battle.hpp"
#include "voxel/sim/rollback.hpp"

namespace parlor::voxel {

Report directory_report(const Community& community, const Rules& rules);
/// The nearest 48 that stand within two columns of this one.
Report signs_report(const Community& community, const Blocks& blocks, ColumnPos centre);
Report history_report(BlockPos at, std::span<const BlockEvent> events, const Blocks& blocks);
Report rollback_report(const RollbackPlan& plan, BlockPos viewer);
Report clip_report(const Errors& errors, bool failed);
Report file_report(const std::string& name, const Buffer& content);
/// `battle` may be null. A build's maker is not named before the results.
Report battle_report(const Battle* battle, const Community& community, RecordId viewer);

}  // namespace parlor::voxel
