#pragma once

#include <deque>
#include <map>

#include "voxel/shared/far_builds.hpp"
#include "voxel/sim/world.hpp"

namespace parlor::voxel {

/// The summaries of a world's edited columns, for all of its clients. One is made only when a client asks for
/// it, in a job, and only one job is under way at a time. Nothing is stored on disk.
class SummaryCache {
 public:
  static constexpr std::size_t capacity = 4096;
  static constexpr std::size_t columns_per_job = 8;
  /// Edits are looked for this often, in steps.
  static constexpr int refresh_after = 2 * steps_a_second;

  struct EditedColumn {
    ColumnPos at;
    std::uint32_t revision = 0;  ///< Of the cache, when the column last changed.
  };

  SummaryCache(World& world, JobQueue& workers) : world_(world), workers_(workers) {}
  SummaryCache(const SummaryCache&) = delete;
  SummaryCache& operator=(const SummaryCache&) = delete;

  /// Once a step.
  void update();
  /// Null if it has yet to be made: ask again later. It is valid until the next update or job.
  const ColumnSummary* find(ColumnPos at);

  /// Rises when columns have changed. It is zero until the world has opened.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }
  /// At most `limit` of the edited columns within `range` chunks, nearest first.
  [[nodiscard]] std::vector<EditedColumn> nearest(ColumnPos centre, int range, std::size_t limit) const;
  /// `nearest` may look at tens of thousands of columns, so clients take turns at it, one a step. This gives
  /// the step of the next free turn.
  std::int64_t book_turn() { return last_turn_ = std::max(last_turn_ + 1, step_); }
  [[nodiscard]] std::int64_t step() const { return step_; }

 private:
  struct Batch;

  void note_changes();
  void start_job();
  void summarize_if_read(const std::shared_ptr<Batch>& batch);
  void keep(std::vector<ColumnSummary> made);

  World& world_;
  JobQueue& workers_;
  std::shared_ptr<const Generator> generator_;
  std::shared_ptr<const Blocks> blocks_;  ///< A copy, since a job may outlive the match.
  std::map<ColumnPos, std::vector<EditedColumn>> regions_;  ///< Of 32 x 32 columns.
  std::map<ColumnPos, ColumnSummary> summaries_;
  std::deque<ColumnPos> oldest_first_;
  std::vector<ColumnPos> wanted_;
  std::set<ColumnPos> being_made_;  ///< Less those that have changed meanwhile.
  bool busy_ = false;
  std::uint32_t revision_ = 0;
  std::int64_t step_ = 0;
  std::int64_t last_turn_ = -1;
};

}  // namespace parlor::voxel
