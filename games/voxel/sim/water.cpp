#include "voxel/sim/water.hpp"

#include <utility>

namespace parlor::voxel {

namespace {

constexpr int steps_a_wave = steps_a_second / 4;
constexpr std::size_t max_unsettled = 1024;
constexpr BlockPos upward = step_to(Side::up);

}  // namespace

Water::Water(World& world, int cells_per_step, Boundary may_flow)
    : world_(world), cells_per_step_(cells_per_step), may_flow_(std::move(may_flow)) {
  const Blocks& blocks = world.blocks();
  cells_.assign(blocks.all.size(), solid);
  // A liquid that a pack adds stays where it is put.
  cells_[index(blocks.find("water").value())] = source;
  for (int level = 1; level <= full; ++level)
    blocks_[level] = blocks.find("flowing_water[level=" + std::to_string(level) + "]").value();
  for (int level = 0; level <= full; ++level) cells_[index(blocks_[level])] = static_cast<Cell>(level);
}

void Water::wake(BlockPos at) {
  if (!in_world(at) || cell_of(world_.if_loaded(at).value_or(BlockId::air)) > full) return;
  if (woken_.insert(at).second) ++awake_in_[chunk_of(at)];
}

/// Every cell whose level depends on this one.
void Water::wake_around(BlockPos at) {
  wake(at - upward);
  for (const Side side : compass) wake(at + step_to(side));
}

void Water::disturb(std::span<const Change> changes) {
  const auto is_wet = [&](BlockPos at) {
    const Cell cell = cell_of(world_.if_loaded(at).value_or(BlockId::air));
    return cell != dry && cell != solid;
  };
  std::map<ChunkPos, bool> has_water;
  const auto may_be_near_water = [&](BlockPos at) {
    const BlockPos inner = offset_of(voxel_of(at));
    if (std::min({inner.x, inner.y, inner.z}) == 0 || std::max({inner.x, inner.y, inner.z}) == chunk_side - 1)
      return true;
    const auto [entry, is_new] = has_water.try_emplace(chunk_of(at));
    if (is_new)
      entry->second = std::ranges::any_of(world_.chunk(entry->first).palette(), [&](BlockId block) {
        return cell_of(block) != dry && cell_of(block) != solid;
      });
    return entry->second;
  };
  for (const Change& change : changes) {
    const BlockPos at = change.at;
    if (!may_be_near_water(at)) continue;
    if (!is_wet(at) && std::ranges::none_of(all_sides, [&](Side side) { return is_wet(at + step_to(side)); }))
      continue;
    wake(at);
    wake_around(at);
    // It may be what the water above lay on.
    if (is_wet(at + upward)) wake_around(at + upward);
  }
}

void Water::resume_one_chunk() {
  const ChunkPos at = *to_resume_.begin();
  const World::LoadState state = world_.require(at);
  if (state == World::LoadState::loading) return;
  to_resume_.erase(at);
  for (int voxel = 0; voxel < chunk_volume && state == World::LoadState::loaded; ++voxel) {
    const Cell cell = cell_of(world_.chunk(at).at(voxel));
    if (cell == dry || cell > full) continue;
    wake(at.corner() + offset_of(voxel));
    wake_around(at.corner() + offset_of(voxel));
  }
}

World::LoadState Water::require_around(BlockPos at) {
  World::LoadState all = World::LoadState::loaded;
  BlockBox{at, at}.grown(1).for_each_chunk([&](ChunkPos chunk) {
    const World::LoadState state = world_.require(chunk);
    if (state != World::LoadState::loaded && all != World::LoadState::damaged) all = state;
  });
  return all;
}

int Water::level_due(BlockPos at) const {
  const auto cell_at = [&](BlockPos place) { return in_world(place) ? cell_of(world_.at(place)) : solid; };
  if (const Cell above = cell_at(at + upward); above != dry && above != solid) return full;
  int level = 0;
  for (const Side side : compass) {
    const BlockPos from = at + step_to(side);
    const Cell cell = cell_at(from);
    const int given = std::min<int>(cell, full) - 1;
    // What falls out of the bottom of the world does not spread there.
    const bool is_held = cell == source || (from.y > world_bottom && cell_at(from - upward) == solid);
    if (cell != solid && given > level && is_held && may_flow_(from, at)) level = given;
  }
  return level;
}

std::vector<Change> Water::step() {
  if (!to_resume_.empty()) resume_one_chunk();
  if (++steps_in_wave_ >= steps_a_wave && wave_.empty()) {
    steps_in_wave_ = 0;
    wave_.assign(woken_.begin(), woken_.end());
    woken_.clear();
  }
  std::vector<Change> changes;
  for (int budget = cells_per_step_; budget > 0 && !wave_.empty(); --budget) {
    const BlockPos at = wave_.front();
    wave_.pop_front();
    if (--awake_in_[chunk_of(at)] == 0) awake_in_.erase(chunk_of(at));
    const World::LoadState state = require_around(at);
    if (state == World::LoadState::loading) wake(at);
    if (state != World::LoadState::loaded || cell_of(world_.at(at)) > full) continue;
    const BlockId block = blocks_[level_due(at)];
    const bool is_full = world_.edited_chunks() >= WorldStore::max_chunks && !world_.is_edited(chunk_of(at));
    if (block == world_.at(at) || is_full) continue;
    world_.set(at, block);
    changes.push_back({at, block});
    wake_around(at);
  }
  return changes;
}

std::vector<ChunkPos> Water::unsettled() const {
  std::set<ChunkPos> chunks = to_resume_;
  for (const auto& [at, count] : awake_in_) {
    if (chunks.size() < max_unsettled && !world_.is_scratch(at)) chunks.insert(at);
  }
  return {chunks.begin(), chunks.end()};
}

}  // namespace parlor::voxel
