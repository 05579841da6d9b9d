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

struct Opened {
  std::shared_ptr<WorldStore> store;
  WorldInfo info;
  std::vector<ChunkPos> edited;
};

}  // namespace

World::World(const Blocks& blocks, JobQueue& workers, JobQueue& disk, StoreOpener open,
             std::function<void()> on_loaded)
    : blocks_(blocks), workers_(workers), disk_(disk), on_loaded_(std::move(on_loaded)) {
  const auto work = [open = std::move(open)] {
    const std::shared_ptr<WorldStore> store = open();
    return Opened{store, store->info(), store->positions()};
  };
  disk_.run<Opened>(work, [this](Expected<Opened> opened) {
    if (!opened) {
      load_error_ = opened.error();
      return;
    }
    store_ = opened->store;
    saved_info_ = info_ = opened->info;
    for (const ChunkPos at : opened->edited) mark_edited(at);
    generator_ = std::make_shared<Generator>(info_.landscape, blocks_);
    on_loaded_();
  });
}

bool World::is_edited(ChunkPos at) const {
  const auto found = edited_.find(at.column());
  return found != edited_.end() && (found->second >> at.level() & 1) != 0;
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
  disk_.run<Chunk>(load, [this, at](Expected<Chunk> chunk) {
    // A damaged chunk cannot be edited, so whatever is left of it on disk is never overwritten.
    cache_[at] = chunk ? CachedChunk{std::move(*chunk), LoadState::loaded, step_}
                       : CachedChunk{Chunk(), LoadState::damaged, step_};
    on_loaded_();
  });
}

void World::peek(ChunkPos at, const std::function<void(Expected<Chunk>)>& done) {
  const auto found = cache_.find(at);
  if (found != cache_.end() && found->second.state == LoadState::loaded) return done(found->second.chunk);
  disk_.run<Chunk>([store = store_, at] { return store->load(at); }, done);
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
  if (unsaved_.insert(at).second) mark_edited(at);
}

void World::update() {
  ++step_;
  if (save_in_progress_) return;
  const int wait = failing_ ? retry_after : unsaved_.empty() ? save_info_after : save_blocks_after;
  if (step_ % steps_a_second == 0) {
    std::erase_if(cache_, [this](const auto& entry) {
      const auto& [at, cached] = entry;
      return cached.state != LoadState::loading && step_ - cached.last_used_at > evict_after &&
             !unsaved_.contains(at);
    });
  }
  if (step_ - saved_at_ >= wait) save_now();
}

void World::save_now() {
  if (!is_open() || (unsaved_.empty() && being_saved_.empty() && info_ == saved_info_)) return;
  // Chunks of a save in progress are written again: the match may be gone before it learns of a failure.
  being_saved_.merge(unsaved_);
  unsaved_.clear();
  const auto chunks = std::make_shared<PlacedChunks>();
  for (const ChunkPos at : being_saved_) chunks->emplace_back(at, chunk(at));
  for (const ChunkPos at : being_saved_) changed_columns_.insert(at.column());
  save_in_progress_ = true;
  saved_at_ = step_;
  const auto save = [store = store_, info = info_, chunks] {
    store->save(info, *chunks);
    return info;
  };
  disk_.run<WorldInfo>(save, [this](Expected<WorldInfo> saved) {
    save_in_progress_ = false;
    failing_ = !saved;
    if (saved) saved_info_ = std::move(*saved);
    if (failing_) unsaved_.merge(being_saved_);
    being_saved_.clear();
  });
}

Saving World::saving() const {
  if (failing_) return Saving::failing;
  return unsaved_.empty() && being_saved_.empty() ? Saving::done : Saving::under_way;
}

}  // namespace parlor::voxel
