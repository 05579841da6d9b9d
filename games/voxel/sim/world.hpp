#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "engine/jobs.hpp"
#include "voxel/shared/building.hpp"
#include "voxel/shared/terrain/generator.hpp"
#include "voxel/sim/world_store.hpp"

namespace parlor::voxel {

/// `JobQueue::run`, with one copy fewer of a `done` that is costly to copy.
template <class T, class Work, class Done>
void run_job(JobQueue& queue, Work work, const Done& done) {
  queue.run<T, Work, const Done&>(std::move(work), done);
}

constexpr int steps_a_second = 20;

/// The host's copy of a world. It is a write-back cache of recently used chunks: edited ones from the store,
/// and generated ones that somebody is about to edit. Loading, generating and saving run as jobs, so nothing
/// here waits for the disk. A chunk is evicted after ten seconds without use, but never before it is saved.
class World {
 public:
  enum class LoadState : std::uint8_t { loading, loaded, damaged };

  /// `open` and every use of the store run on `disk`, which must keep its jobs in order. `on_loaded` is
  /// called whenever the world has opened or a chunk has arrived.
  World(const Blocks& blocks, JobQueue& workers, JobQueue& disk, StoreOpener open,
        std::function<void()> on_loaded);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] const Blocks& blocks() const { return blocks_; }

  /// Nothing below may be used until this is true, which it never is if there is a `load_error`.
  [[nodiscard]] bool is_open() const { return generator_ != nullptr; }
  [[nodiscard]] const std::optional<Error>& load_error() const { return load_error_; }

  WorldInfo& info() { return info_; }
  [[nodiscard]] const WorldInfo& info() const { return info_; }
  [[nodiscard]] bool is_edited(ChunkPos at) const;
  [[nodiscard]] std::size_t edited_chunks() const { return edited_count_; }
  [[nodiscard]] bool is_unsaved(ChunkPos at) const {
    return unsaved_.contains(at) || being_saved_.contains(at);
  }
  [[nodiscard]] std::size_t unsaved_chunks() const;
  [[nodiscard]] std::size_t cached_chunks() const { return cache_.size(); }

  /// Starts loading the chunk if it is not in the cache, and otherwise marks it as recently used.
  LoadState require(ChunkPos at);
  /// The chunk must be loaded.
  [[nodiscard]] const Chunk& chunk(ChunkPos at) const { return cache_.at(at).chunk; }
  [[nodiscard]] BlockId at(BlockPos block) const;
  /// As `at`, but quicker over many places. It is valid until a chunk is next loaded or evicted.
  [[nodiscard]] BlockReader reader() const;
  /// Nothing unless the chunk is loaded.
  [[nodiscard]] std::optional<BlockId> if_loaded(BlockPos block) const;
  void set(BlockPos block, BlockId id);

  /// A scratch chunk hides a generated one. It is never saved, and lasts as long as the match.
  void put_scratch(ChunkPos at, Chunk chunk);
  [[nodiscard]] bool is_scratch(ChunkPos at) const { return scratch_.contains(at); }

  /// Adds an edit to the history, which is saved with its blocks.
  void log(RecordId by, std::span<const BlockDelta> deltas);
  void limit_history(std::int64_t max_bytes, bool may_grow);
  /// In Unix seconds, as of the last save.
  [[nodiscard]] std::int64_t now() const { return synced_at_ + (step_ - saved_at_) / steps_a_second; }
  /// Once all that has been done so far is saved, runs `work(history, generator)` as a job. `done` is given
  /// its result, or an error if the save fails.
  template <class T, class Work, class Done>
  void ask_history(Work work, Done done) {
    after_save_.emplace_back([this, work, done](const Expected<void>& saved) {
      if (!saved) return done(Expected<T>(std::unexpect, saved.error()));
      const auto job = [store = store_, generator = generator_, work] {
        return store->history() != nullptr ? work(*store->history(), *generator) : T{};
      };
      disk_.run<T>(job, done);
    });
  }
  /// With a bit for each level.
  [[nodiscard]] const auto& edited_columns() const { return edited_; }
  /// Those with a chunk whose saving has begun since the last call.
  std::set<ColumnPos> take_changed_columns() { return std::exchange(changed_columns_, {}); }
  /// Reads an edited chunk without bringing it into the cache. `done` may be called at once.
  void peek(ChunkPos at, const std::function<void(Expected<Chunk>)>& done);

  /// Once a step: saves what is due, and evicts unused chunks.
  void update();
  /// Only `update` and the end of the match may call this.
  void save_now();
  [[nodiscard]] Saving saving() const;

 private:
  struct CachedChunk {
    Chunk chunk;
    LoadState state = LoadState::loading;
    std::int64_t last_used_at = 0;
  };

  void fetch(ChunkPos at);
  void generate(ColumnPos column);
  void mark_edited(ChunkPos at);
  void drop_unlogged_up_to(std::int64_t id);

  const Blocks& blocks_;
  JobQueue& workers_;
  JobQueue& disk_;
  std::function<void()> on_loaded_;
  std::shared_ptr<WorldStore> store_;  ///< Used only by jobs on `disk_`.
  std::shared_ptr<const Generator> generator_;
  std::optional<Error> load_error_;
  WorldInfo info_;
  WorldInfo saved_info_;

  std::unordered_map<ColumnPos, std::uint16_t, PosHash> edited_;  ///< A bit for each level.
  std::size_t edited_count_ = 0;
  std::unordered_map<ChunkPos, CachedChunk, PosHash> cache_;
  std::set<ColumnPos> generating_;
  std::set<ChunkPos> unsaved_;
  std::set<ChunkPos> being_saved_;
  std::set<ChunkPos> scratch_;
  HistoryBatch unlogged_;  ///< An edit stays here until it is known to be stored.
  std::size_t unlogged_blocks_ = 0;
  std::int64_t last_logged_ = 0;
  std::int64_t synced_at_ = 0;
  std::vector<std::function<void(const Expected<void>&)>> after_save_;
  std::set<ColumnPos> changed_columns_;
  bool save_in_progress_ = false;
  bool failing_ = false;
  std::int64_t step_ = 0;
  std::int64_t saved_at_ = 0;
};

}  // namespace parlor::voxel
