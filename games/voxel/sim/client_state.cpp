#include "voxel/sim/client_state.hpp"

#include <utility>

namespace parlor::voxel {

namespace {

constexpr std::size_t max_changes_per_chunk = 128;
/// These keep a message to some tens of kB.
constexpr std::size_t max_changes_per_message = 2048;
constexpr std::size_t max_chunks_per_message = 4;
constexpr std::size_t prefetched_columns = 12;
/// A page meshes a column once it has its neighbours.
constexpr int view_margin = 2;

void for_each_edited(ColumnPos column, const World& world, auto visit) {
  for (int level = 0; level < column_chunks; ++level) {
    if (const ChunkPos at = chunk_at(column, level); world.is_edited(at)) visit(at);
  }
}

/// Starts loading the column's edited chunks. True if all are loaded.
bool request_column(ColumnPos column, World& world) {
  bool loaded = true;
  for_each_edited(column, world,
                  [&](ChunkPos at) { loaded = world.require(at) != World::LoadState::loading && loaded; });
  return loaded;
}

}  // namespace

void ClientState::set_view(ColumnPos centre, int view_distance) {
  const int range = view_distance + view_margin;
  if (centre_ == centre && range_ == range) return;
  summaries.look_from(centre);
  centre_ = centre;
  range_ = range;
  std::erase_if(sent_columns_, [&](ColumnPos column) {
    if (in_range(column, centre, range + 1)) return false;
    dropped_columns_.push_back(column);
    return true;
  });
  std::erase_if(changed_,
                [this](const auto& entry) { return !sent_columns_.contains(entry.first.column()); });
  std::erase_if(stale_, [this](ChunkPos at) { return !sent_columns_.contains(at.column()); });

  unsent_columns_.clear();
  for (int z = -range; z <= range; ++z) {
    for (int x = -range; x <= range; ++x) {
      const ColumnPos column = centre + ColumnPos{x, z};
      if (in_range(column, centre, range) && !sent_columns_.contains(column))
        unsent_columns_.push_back(column);
    }
  }
  std::ranges::stable_sort(unsent_columns_, std::greater(),
                           [&](ColumnPos column) { return distance_squared(column, centre); });
}

void ClientState::add_changes(std::span<const Change> changes) {
  for (const Change& change : changes) {
    const ChunkPos at = chunk_of(change.at);
    if (stale_.contains(at) || !sent_columns_.contains(at.column())) continue;
    changed_[at].push_back(change);
    if (changed_[at].size() <= max_changes_per_chunk) continue;
    changed_.erase(at);
    stale_.insert(at);
  }
}

void ClientState::acknowledge_edit(Refusal refusal) {
  ++edits_done_;
  refuse(refusal);
}

void ClientState::refuse(Refusal refusal) {
  if (refusal != Refusal::none) refusal_ = refusal;
}

void ClientState::resend(ChunkPos at) {
  changed_.erase(at);
  if (sent_columns_.contains(at.column())) stale_.insert(at);
}

std::optional<Update> ClientState::status_update(Status status) {
  Movements movements;
  for (std::size_t i = 0; status_ && i < std::min(status.people.size(), status_->people.size()); ++i) {
    const Person& now = status.people[i];
    Person& sent = status_->people[i];
    if (sent.stance == now.stance && sent.last_edit == now.last_edit) continue;
    movements.people.push_back({now.seat, now.stance, now.last_edit});
    sent.stance = now.stance;
    sent.last_edit = now.last_edit;
  }
  if (status != status_) return status_.emplace(std::move(status));
  return movements.people.empty() ? std::nullopt : std::optional<Update>(std::move(movements));
}

std::optional<Changes> ClientState::changes(World& world) {
  Changes message;
  while (!changed_.empty() && message.blocks.size() < max_changes_per_message) {
    const auto entry = changed_.extract(changed_.begin());
    message.blocks.insert(message.blocks.end(), entry.mapped().begin(), entry.mapped().end());
  }
  while (!stale_.empty() && message.chunks.size() < max_chunks_per_message &&
         world.require(*stale_.begin()) != World::LoadState::loading) {
    const ChunkPos at = stale_.extract(stale_.begin()).value();
    message.chunks.push_back({at, world.chunk(at)});
  }
  // A client drops its prediction of an edit once it is acknowledged, so the real changes must go first.
  if (changed_.empty() && stale_.empty()) {
    message.edits_done = std::exchange(edits_done_, 0);
    message.refusal = std::exchange(refusal_, Refusal::none);
  }
  const bool has_content = !message.blocks.empty() || !message.chunks.empty() || message.edits_done > 0 ||
                           message.refusal != Refusal::none;
  return has_content ? std::optional(std::move(message)) : std::nullopt;
}

std::optional<ChunkUpdate> ClientState::chunk_update(World& world) {
  ChunkUpdate message{.unloaded = std::exchange(dropped_columns_, {})};
  while (!unsent_columns_.empty() && message.chunks.size() < max_chunks_per_message &&
         request_column(unsent_columns_.back(), world)) {
    for_each_edited(unsent_columns_.back(), world,
                    [&](ChunkPos at) { message.chunks.push_back({at, world.chunk(at)}); });
    message.loaded.push_back(unsent_columns_.back());
    sent_columns_.insert(unsent_columns_.back());
    unsent_columns_.pop_back();
  }
  for (const ColumnPos column :
       std::span(unsent_columns_).last(std::min(unsent_columns_.size(), prefetched_columns)))
    request_column(column, world);
  return message.unloaded.empty() && message.loaded.empty() ? std::nullopt
                                                            : std::optional(std::move(message));
}

}  // namespace parlor::voxel
