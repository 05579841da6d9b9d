#pragma once

#include "voxel/sim/summary_cache.hpp"

namespace parlor::voxel {

/// Which summaries one client has been sent, and which it still needs. They go nearest first.
class SummaryFeed {
 public:
  /// A client has the summaries of at most this many edited columns: the nearest.
  static constexpr std::size_t max_columns = 4096;

  void look_from(ColumnPos centre) { centre_ = centre; }
  /// The next message, if one is due.
  std::optional<FarBuilds> next(SummaryCache& cache);

 private:
  struct Sent {
    std::uint32_t revision = 0;
    std::uint64_t hash = 0;  ///< Zero for a summary with no cells, which is what a client assumes.
  };

  void plan_if_due(SummaryCache& cache);

  std::optional<ColumnPos> centre_;
  ColumnPos planned_centre_;
  std::uint32_t planned_revision_ = 0;
  std::optional<std::int64_t> turn_;
  std::map<ColumnPos, Sent> sent_;
  std::vector<SummaryCache::EditedColumn> unsent_;  ///< The nearest is last.
  std::vector<ColumnPos> dropped_;
};

}  // namespace parlor::voxel
