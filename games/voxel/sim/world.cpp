#include "voxel/sim/world.hpp"

#include <algorithm>
#include <utility>

namespace parlor::voxel {

namespace {

/// In steps.
constexpr int save_blocks_after = steps_a_second / 4;
constexpr int save_info_after = steps_a_second;
constexpr int retry_after = 2 * steps_a_second;
constexpr int evict_after = 10 * steps_a_second;
/// While saves fail, the oldest edits that are waiting to be logged are dropped to stay within this.
constexpr std::size_t max_unlogged_blocks = 4'000'000;

std::int64_t time_of(WorldStore& store) { return store.history() != nullptr ? store.history()->now() : 0; }

struct Saved {
  std::int64_t time = 0;
};

struct Opened {
  std::shared_ptr<WorldStore> store;
  WorldInfo info;
  std::vector<ChunkPos> edited;
  std::int64_t last_logged = 0;
  std::int64_t time = 0;
};

}  // namespace

World::World(const Blocks& blocks, JobQueue& workers, JobQueue& disk, StoreOpener open,
             std::function<void()> on_loaded)
    : blocks_(blocks), workers_(workers), disk_(disk), on_loaded_(std::move(on_loaded)) {
  const auto work = [open = std::move(open)] {
    const std::shared_ptr<WorldStore> store = open();
    Opened opened{.store = store, .edited = store->positions(), .time = time_of(*store)};
    if (store->history() != nullptr) opened.last_logged = store->history()->last_edit_id();
    // Last, since a repair on the way may have lost some of it.
    opened.info = store->info();
    return opened;
  };
  disk_.run<Opened>(work, [this](Expected<Opened> opened) {
    if (!opened) {
      load_error_ = opened.error();
      return;
    }
    store_ = opened->store;
    saved_info_ = info_ = opened->info;
    last_logged_ = opened->last_logged;
    synced_at_ = opened->time;
    for (const ChunkPos at : opened->edited) mark_edited(at);
    generator_ = std::make_shared<Generator>(info_.landscape, blocks_);
    on_loaded_();
  });
}

bool World::is_edited(ChunkPos at) const {
  const auto found = edited_.find(at.column());
  return (found != edited_.end() && (found->second >> at.level() & 1) != 0) || is_scratch(at);
}

std::size_t World::unsaved_chunks() const {
  return being_saved_.size() +
         std::ranges::count_if(unsaved_, [this](ChunkPos at) { return !being_saved_.contains(at); });
}

void World::mark_edited(ChunkPos at) {
  if (is_edited(at)) return;
  edited_[at.column()] |= static_cast<std::uint16_t>(1U << at.level());
  ++edited_count_;
}

World::LoadState World::require(ChunkPos at) {
  const auto [entry, is_new] = cache_.try_emplace(at);
  entry->second.last_used_at = step_;
  if (is_new) is_edited(at) ? fetch(at) : generate(at.column());
  return entry->second.state;
}

void World::fetch(ChunkPos at) {
  const auto load = [store = store_, at] { return store->load(at); };
  // A chunk that has yet to be saved is in the cache.
  disk_.for_reading().run<Chunk>(load, [this, at](Expected<Chunk> chunk) {
    // A damaged chunk cannot be edited, so whatever is left of it on disk is never overwritten.
    cache_[at] = chunk ? CachedChunk{std::move(*chunk), LoadState::loaded, step_}
                       : CachedChunk{Chunk(), LoadState::damaged, step_};
    on_loaded_();
  });
}

void World::peek(ChunkPos at, const std::function<void(Expected<Chunk>)>& done) {
  const auto found = cache_.find(at);
  if (found != cache_.end() && found->second.state == LoadState::loaded) return done(found->second.chunk);
  run_job<Chunk>(disk_.for_reading(), [store = store_, at] { return store->load(at); }, done);
}

void World::generate(ColumnPos column) {
  if (!generating_.insert(column).second) return;
  const auto make = [generator = generator_, column] { return generator->column(column); };
  workers_.run<Column>(make, [this, column](Expected<Column> made) {
    generating_.erase(column);
    for (int level = 0; level < column_chunks; ++level) {
      const ChunkPos at = chunk_at(column, level);
      if (!is_edited(at)) cache_[at] = {std::move(made.value()[level]), LoadState::loaded, step_};
    }
    on_loaded_();
  });
}

BlockId World::at(BlockPos block) const {
  return in_world(block) ? chunk(chunk_of(block)).at(voxel_of(block)) : BlockId::air;
}

void World::set(BlockPos block, BlockId id) {
  const ChunkPos at = chunk_of(block);
  cache_.at(at).chunk.set(voxel_of(block), id);
  if (!is_scratch(at) && unsaved_.insert(at).second) mark_edited(at);
}

BlockReader World::reader() const {
  return [this, last = ChunkPos{}, held = static_cast<const Chunk*>(nullptr)](BlockPos block) mutable {
    if (!in_world(block)) return BlockId::air;
    if (std::exchange(last, chunk_of(block)) != chunk_of(block) || held == nullptr) held = &chunk(last);
    return held->at(voxel_of(block));
  };
}

std::optional<BlockId> World::if_loaded(BlockPos block) const {
  const auto found = cache_.find(chunk_of(block));
  if (found == cache_.end() || found->second.state != LoadState::loaded) return std::nullopt;
  return found->second.chunk.at(voxel_of(block));
}

void World::put_scratch(ChunkPos at, Chunk chunk) {
  scratch_.insert(at);
  cache_[at] = {std::move(chunk), LoadState::loaded, step_};
}

void World::log(RecordId by, std::span<const BlockDelta> deltas) {
  std::map<ChunkPos, std::vector<BlockDelta>> by_chunk;
  for (BlockDelta delta : deltas) {
    if (!is_other_build(delta.before, delta.after, blocks_)) continue;
    if (is_flowing(blocks_[delta.before])) delta.before = BlockId::air;
    by_chunk[chunk_of(delta.at)].push_back(delta);
  }
  for (auto& [at, part] : by_chunk) {
    if (is_scratch(at)) continue;
    unlogged_blocks_ += part.size();
    unlogged_.edits.push_back({.id = ++last_logged_, .chunk = at, .by = by, .deltas = std::move(part)});
  }
  if (unlogged_blocks_ > max_unlogged_blocks && failing_)
    drop_unlogged_up_to(unlogged_.edits[unlogged_.edits.size() / 2].id);
}

void World::drop_unlogged_up_to(std::int64_t id) {
  std::erase_if(unlogged_.edits, [&](const LoggedEdit& edit) {
    if (edit.id <= id) unlogged_blocks_ -= edit.deltas.size();
    return edit.id <= id;
  });
}

void World::limit_history(std::int64_t max_bytes, bool may_grow) {
  unlogged_.max_bytes = max_bytes;
  unlogged_.may_grow = may_grow;
}

void World::update() {
  ++step_;
  if (save_in_progress_) return;
  const int wait = failing_ ? retry_after : unsaved_.empty() ? save_info_after : save_blocks_after;
  if (step_ % steps_a_second == 0) {
    std::erase_if(cache_, [this](const auto& entry) {
      const auto& [at, cached] = entry;
      return cached.state != LoadState::loading && step_ - cached.last_used_at > evict_after &&
             !unsaved_.contains(at) && !is_scratch(at);
    });
  }
  // A new snapshot is of the world as the next save leaves it.
  const bool is_awaited =
      !after_save_.empty() || info_.community.snapshots != saved_info_.community.snapshots;
  if (step_ - saved_at_ >= wait || (is_awaited && !failing_)) save_now();
}

void World::save_now() {
  if (!is_open() || (unsaved_.empty() && being_saved_.empty() && after_save_.empty() && info_ == saved_info_))
    return;
  // Chunks of a save in progress are written again: the match may be gone before it learns of a failure.
  being_saved_.merge(unsaved_);
  unsaved_.clear();
  const auto chunks = std::make_shared<PlacedChunks>();
  for (const ChunkPos at : being_saved_) chunks->emplace_back(at, chunk(at));
  for (const ChunkPos at : being_saved_) changed_columns_.insert(at.column());
  save_in_progress_ = true;
  saved_at_ = step_;
  const auto info = std::make_shared<WorldInfo>(info_);
  std::erase_if(info->community.signs,
                [this](const auto& sign) { return is_scratch(chunk_of(sign.second.at)); });
  const auto save = [store = store_, info, chunks,
                     history = std::make_shared<const HistoryBatch>(unlogged_)] {
    store->save(*info, *chunks, *history);
    return Saved{time_of(*store)};
  };
  run_job<Saved>(disk_, save,
                 [this, info, logged = last_logged_,
                  waiting = std::exchange(after_save_, {})](const Expected<Saved>& saved) {
                   save_in_progress_ = false;
                   failing_ = !saved;
                   if (saved) {
                     saved_info_ = *info;
                     synced_at_ = saved->time;
                     drop_unlogged_up_to(logged);
                   }
                   if (failing_) unsaved_.merge(being_saved_);
                   being_saved_.clear();
                   for (const auto& next : waiting)
                     next(saved ? Expected<void>() : std::unexpected(saved.error()));
                 });
}

Saving World::saving() const {
  if (failing_) return Saving::failing;
  return unsaved_.empty() && being_saved_.empty() ? Saving::done : Saving::under_way;
}

}  // namespace parlor::voxel
