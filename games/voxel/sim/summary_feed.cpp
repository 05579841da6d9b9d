#include "voxel/sim/summary_feed.hpp"

#include <algorithm>
#include <utility>

namespace parlor::voxel {

namespace {

/// A message is then at most 15 kB.
constexpr std::size_t max_summaries_per_message = 16;
/// In chunks. The plan is made again when the client has moved further.
constexpr int replan_distance = 8;

std::uint64_t hash_of_cells(const ColumnSummary& column) {
  StateHash hash;
  for (const BuiltCell& cell : column.cells) {
    for (const BlockRun& run : {cell.ground, cell.floating})
      hash.add(cell.place, run.bottom, run.top, run.roof, run.wall);
  }
  return column.cells.empty() ? 0 : hash.value();
}

}  // namespace

void SummaryFeed::plan_if_due(SummaryCache& cache) {
  if (!centre_ || !dropped_.empty()) return;
  if (planned_revision_ == cache.revision() && in_range(*centre_, planned_centre_, replan_distance)) return;
  if (!turn_) turn_ = cache.book_turn();
  if (cache.step() < *turn_) return;
  turn_.reset();
  planned_centre_ = *centre_;
  planned_revision_ = cache.revision();

  std::map<ColumnPos, Sent> kept;
  unsent_.clear();
  for (const auto& column : cache.nearest(*centre_, horizon_reach / chunk_side, max_columns)) {
    auto sent = sent_.extract(column.at);
    if (sent.empty() || sent.mapped().revision != column.revision) unsent_.push_back(column);
    kept.insert(std::move(sent));
  }
  std::ranges::reverse(unsent_);
  for (const auto& [at, sent] : std::exchange(sent_, std::move(kept))) {
    if (sent.hash != 0) dropped_.push_back(at);
  }
}

std::optional<FarBuilds> SummaryFeed::next(SummaryCache& cache) {
  plan_if_due(cache);
  FarBuilds message;
  for (; !dropped_.empty() && message.columns.size() < max_summaries_per_message; dropped_.pop_back())
    message.columns.push_back({dropped_.back()});
  for (; !unsent_.empty() && message.columns.size() < max_summaries_per_message; unsent_.pop_back()) {
    const ColumnSummary* column = cache.find(unsent_.back().at);
    if (column == nullptr) break;
    const Sent now{unsent_.back().revision, hash_of_cells(*column)};
    if (std::exchange(sent_[column->at], now).hash != now.hash) message.columns.push_back(*column);
  }
  for (std::size_t ahead = 1; ahead <= std::min(unsent_.size(), SummaryCache::columns_per_job); ++ahead)
    cache.find(unsent_[unsent_.size() - ahead].at);
  return message.columns.empty() ? std::nullopt : std::optional(std::move(message));
}

}  // namespace parlor::voxel
