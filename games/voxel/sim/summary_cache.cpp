#include "voxel/sim/summary_cache.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "voxel/sim/column_summary.hpp"

namespace parlor::voxel {

namespace {

constexpr ColumnPos summary_region_of(ColumnPos column) { return {column.x >> 5, column.z >> 5}; }

}  // namespace

struct SummaryCache::Batch {
  std::map<ColumnPos, std::vector<PlacedChunk>> columns;
  int unread = 1;  ///< One more than the chunks, until all have been asked for.
};

void SummaryCache::update() {
  if (!world_.is_open()) return;
  if (revision_ == 0) {
    ++revision_;
    for (const auto& entry : world_.edited_columns())
      regions_[summary_region_of(entry.first)].push_back({entry.first, revision_});
  }
  if (++step_ % refresh_after == 0) note_changes();
  if (!busy_ && !wanted_.empty()) start_job();
}

void SummaryCache::note_changes() {
  const std::set<ColumnPos> changed = world_.take_changed_columns();
  if (changed.empty()) return;
  ++revision_;
  for (const ColumnPos at : changed) {
    std::vector<EditedColumn>& region = regions_[summary_region_of(at)];
    std::erase_if(region, [&](const EditedColumn& one) { return one.at == at; });
    region.push_back({at, revision_});
    summaries_.erase(at);
    being_made_.erase(at);
  }
  std::erase_if(oldest_first_, [&](ColumnPos at) { return changed.contains(at); });
}

const ColumnSummary* SummaryCache::find(ColumnPos at) {
  if (const auto found = summaries_.find(at); found != summaries_.end()) return &found->second;
  if (wanted_.size() < columns_per_job && !being_made_.contains(at) && std::ranges::count(wanted_, at) == 0)
    wanted_.push_back(at);
  return nullptr;
}

void SummaryCache::start_job() {
  if (!generator_) {
    blocks_ = std::make_shared<Blocks>(world_.blocks());
    generator_ = std::make_shared<Generator>(world_.info().landscape, *blocks_);
  }
  busy_ = true;
  const auto batch = std::make_shared<Batch>();
  for (const ColumnPos column : std::exchange(wanted_, {})) {
    being_made_.insert(column);
    batch->columns.try_emplace(column);
    for (int level = 0; level < column_chunks; ++level) {
      const ChunkPos at = chunk_at(column, level);
      if (!world_.is_edited(at)) continue;
      ++batch->unread;
      world_.peek(at, [this, batch, at](Expected<Chunk> chunk) {
        // A damaged chunk is air, as it is from close by.
        batch->columns[at.column()].push_back({at, chunk ? std::move(*chunk) : Chunk()});
        summarize_if_read(batch);
      });
    }
  }
  summarize_if_read(batch);
}

void SummaryCache::summarize_if_read(const std::shared_ptr<Batch>& batch) {
  if (--batch->unread > 0) return;
  const auto work = [batch, generator = generator_, blocks = blocks_] {
    std::vector<ColumnSummary> made;
    made.reserve(batch->columns.size());
    for (const auto& [at, chunks] : batch->columns)
      made.push_back(summarize(at, chunks, *generator, *blocks));
    return made;
  };
  workers_.run<std::vector<ColumnSummary>>(work, [this](Expected<std::vector<ColumnSummary>> made) {
    if (made) keep(std::move(*made));
    being_made_.clear();
    busy_ = false;
  });
}

void SummaryCache::keep(std::vector<ColumnSummary> made) {
  for (ColumnSummary& column : made) {
    const ColumnPos at = column.at;
    if (being_made_.contains(at) && summaries_.emplace(at, std::move(column)).second)
      oldest_first_.push_back(at);
  }
  for (; summaries_.size() > capacity; oldest_first_.pop_front()) summaries_.erase(oldest_first_.front());
}

std::vector<SummaryCache::EditedColumn> SummaryCache::nearest(ColumnPos centre, int range,
                                                              std::size_t limit) const {
  std::vector<EditedColumn> found;
  const ColumnPos first = summary_region_of(centre + ColumnPos{-range, -range});
  const ColumnPos last = summary_region_of(centre + ColumnPos{range, range});
  for (int x = first.x; x <= last.x; ++x) {
    const auto end = regions_.upper_bound({x, last.z});
    for (auto region = regions_.lower_bound({x, first.z}); region != end; ++region) {
      std::ranges::copy_if(region->second, std::back_inserter(found),
                           [&](const EditedColumn& one) { return in_range(one.at, centre, range); });
    }
  }
  const auto distance = [&](const EditedColumn& one) {
    return std::tuple(distance_squared(one.at, centre), one.at.x, one.at.z);
  };
  if (found.size() > limit) {
    std::ranges::nth_element(found, found.begin() + static_cast<std::ptrdiff_t>(limit), {}, distance);
    found.resize(limit);
  }
  std::ranges::sort(found, {}, distance);
  return found;
}

}  // namespace parlor::voxel
