#include "voxel/sim/rollback.hpp"

#include "voxel/sim/box_edits.hpp"

namespace parlor::voxel {

namespace {

constexpr std::size_t max_block_events = 20;
/// Comparing a chunk with a snapshot may mean generating its column, even if nothing then differs.
constexpr std::size_t max_chunks_compared = 16 * RollbackPlan::max_chunks;

BlockBox box_of_chunk(ChunkPos at) {
  return {at.corner(), at.corner() + BlockPos{chunk_side - 1, chunk_side - 1, chunk_side - 1}};
}

HistoryFilter filter_of(const PreviewRollback& request, std::int64_t now) {
  HistoryFilter filter{.by = request.player};
  if (request.from_seconds_ago > 0) filter.from = now - request.from_seconds_ago;
  if (request.to_seconds_ago > 0) filter.to = now - request.to_seconds_ago;
  return filter;
}

/// Returns the places that it has changed.
std::vector<BlockPos> take_back(Chunk& chunk, ChunkPos at, const HistoryFilter& filter, WorldHistory& history,
                                const Blocks& blocks) {
  std::vector<BlockPos> places;
  std::vector<bool> is_listed(chunk_volume);
  history.read_edits(at, filter, [&](const LoggedEdit& edit) {
    for (const BlockDelta& delta : edit.deltas) {
      const int voxel = voxel_of(delta.at);
      if (is_other_build(chunk.at(voxel), delta.after, blocks)) continue;
      chunk.set(voxel, delta.before);
      if (!is_listed[voxel]) places.push_back(delta.at);
      is_listed[voxel] = true;
    }
    return true;
  });
  return places;
}

}  // namespace

RollbackPlan plan_rollback(const PreviewRollback& request, WorldHistory& history, const Generator& generator,
                           const Blocks& blocks) {
  const bool to_snapshot = request.snapshot != RecordId::none;
  const HistoryFilter filter = filter_of(request, history.now());
  std::vector<ChunkPos> chunks =
      to_snapshot ? history.chunks_saved_since(request.snapshot) : history.chunks_edited(filter);
  if (request.area)
    std::erase_if(chunks, [&](ChunkPos at) { return !request.area->overlaps(box_of_chunk(at)); });

  RollbackPlan plan;
  std::size_t compared = 0;
  std::size_t changed = 0;
  for (const ChunkPos at : chunks) {
    plan.is_partial = changed == RollbackPlan::max_chunks ||
                      (to_snapshot && compared++ == max_chunks_compared) ||
                      plan.deltas.size() + chunk_volume > RollbackPlan::max_blocks;
    if (plan.is_partial) break;
    const auto now = history.stored_chunk(at);
    const auto generate = [&] { return generator.column(at.column())[at.level()]; };
    auto then = to_snapshot ? history.chunk_in(request.snapshot, at, generate) : now;
    if (!now || !then) continue;
    const std::size_t before = plan.deltas.size();
    const auto compare = [&](BlockPos place) {
      const BlockDelta delta{place, now->at(voxel_of(place)), then->at(voxel_of(place))};
      if (is_other_build(delta.before, delta.after, blocks) &&
          (!request.area || request.area->contains(place)))
        plan.deltas.push_back(delta);
    };
    if (to_snapshot) {
      box_of_chunk(at).for_each(compare);
    } else {
      std::ranges::for_each(take_back(*then, at, filter, history, blocks), compare);
    }
    changed += plan.deltas.size() > before ? 1 : 0;
  }
  plan.chunks = chunks_around(plan.deltas);
  std::ranges::sort(plan.deltas, {}, [](const BlockDelta& delta) { return layer_order(delta.at); });
  return plan;
}

std::vector<BlockEvent> events_at(BlockPos at, WorldHistory& history) {
  std::vector<BlockEvent> events;
  history.read_edits(chunk_of(at), {}, [&](const LoggedEdit& edit) {
    const auto delta = std::ranges::find(edit.deltas, at, &BlockDelta::at);
    if (delta != edit.deltas.end()) events.push_back({edit.by, edit.time, delta->before, delta->after});
    return events.size() < max_block_events;
  });
  return events;
}

}  // namespace parlor::voxel
