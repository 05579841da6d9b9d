#include "voxel/sim/client_state.hpp"

#include <utility>

namespace parlor::voxel {

namespace {

constexpr std::size_t most_listed_in_a_chunk = 128;
/// These keep a message to some tens of kB.
constexpr std::size_t changes_a_message = 2048;
constexpr std::size_t chunks_a_message = 4;
constexpr std::size_t columns_fetched_ahead = 12;
/// A page meshes a column once it knows those round it.
constexpr int beyond_the_view = 2;

void for_each_edited(ColumnPos column, const World& world, auto visit) {
  for (int level = 0; level < column_chunks; ++level) {
    if (const ChunkPos at = chunk_at(column, level); world.is_edited(at)) visit(at);
  }
}

/// Whether all of the column's edited chunks are here.
bool send_for(ColumnPos column, World& world) {
  bool here = true;
  for_each_edited(column, world,
                  [&](ChunkPos at) { here = world.require(at) != World::Presence::coming && here; });
  return here;
}

}  // namespace

void ClientState::look_from(ColumnPos centre, int view_distance) {
  const int range = view_distance + beyond_the_view;
  if (centre_ == centre && range_ == range) return;
  centre_ = centre;
  range_ = range;
  std::erase_if(charted_, [&](ColumnPos column) {
    if (in_range(column, centre, range + 1)) return false;
    forgotten_.push_back(column);
    return true;
  });
  std::erase_if(changed_, [this](const auto& entry) { return !charted_.contains(entry.first.column()); });
  std::erase_if(stale_, [this](ChunkPos at) { return !charted_.contains(at.column()); });

  uncharted_.clear();
  for (int z = -range; z <= range; ++z) {
    for (int x = -range; x <= range; ++x) {
      const ColumnPos column = centre + ColumnPos{x, z};
      if (in_range(column, centre, range) && !charted_.contains(column)) uncharted_.push_back(column);
    }
  }
  std::ranges::stable_sort(uncharted_, std::greater(),
                           [&](ColumnPos column) { return distance_squared(column, centre); });
}

void ClientState::note(std::span<const Change> changes) {
  for (const Change& change : changes) {
    const ChunkPos at = chunk_of(change.at);
    if (stale_.contains(at) || !charted_.contains(at.column())) continue;
    changed_[at].push_back(change);
    if (changed_[at].size() <= most_listed_in_a_chunk) continue;
    changed_.erase(at);
    stale_.insert(at);
  }
}

void ClientState::note_done(Refusal refusal) {
  ++edits_done_;
  if (refusal != Refusal::none) refusal_ = refusal;
}

std::optional<Changes> ClientState::changes(World& world) {
  Changes message;
  while (!changed_.empty() && message.blocks.size() < changes_a_message) {
    const auto entry = changed_.extract(changed_.begin());
    message.blocks.insert(message.blocks.end(), entry.mapped().begin(), entry.mapped().end());
  }
  while (!stale_.empty() && message.chunks.size() < chunks_a_message &&
         world.require(*stale_.begin()) != World::Presence::coming) {
    const ChunkPos at = stale_.extract(stale_.begin()).value();
    message.chunks.push_back({at, world.chunk(at)});
  }
  // A page drops its guess at an edit when it hears that the edit is done, so the truth must be there first.
  if (changed_.empty() && stale_.empty()) {
    message.edits_done = std::exchange(edits_done_, 0);
    message.refusal = std::exchange(refusal_, Refusal::none);
  }
  const bool has_news = !message.blocks.empty() || !message.chunks.empty() || message.edits_done > 0;
  return has_news ? std::optional(std::move(message)) : std::nullopt;
}

std::optional<ChunkUpdate> ClientState::chunk_update(World& world) {
  ChunkUpdate message{.forgotten = std::exchange(forgotten_, {})};
  while (!uncharted_.empty() && message.chunks.size() < chunks_a_message &&
         send_for(uncharted_.back(), world)) {
    for_each_edited(uncharted_.back(), world,
                    [&](ChunkPos at) { message.chunks.push_back({at, world.chunk(at)}); });
    message.charted.push_back(uncharted_.back());
    charted_.insert(uncharted_.back());
    uncharted_.pop_back();
  }
  for (const ColumnPos column :
       std::span(uncharted_).last(std::min(uncharted_.size(), columns_fetched_ahead)))
    send_for(column, world);
  return message.forgotten.empty() && message.charted.empty() ? std::nullopt
                                                              : std::optional(std::move(message));
}

}  // namespace parlor::voxel
