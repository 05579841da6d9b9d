#include "voxel/client/horizon/horizon.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace parlor::voxel {

namespace {

/// How far the finest tiles reach, in blocks, by `HorizonDetail`. Each level reaches twice as far as the
/// last.
constexpr std::array finest_reach{0, 320, 480, 704};
/// Hysteresis: tiles are chosen again only when the player has moved more than this many chunks.
constexpr int slack_chunks = 1;
/// How far the player may be from the middle of the column that the tiles were chosen for.
constexpr int slack = (slack_chunks + 2) * chunk_side;
/// A job then takes about as long as a column, so that an edit never waits long.
constexpr std::size_t tiles_per_job = 4;
constexpr int no_hole = std::numeric_limits<int>::max();

}  // namespace

int Horizon::distance_to(TilePos tile) const {
  const BlockPos from = chunk_at(viewer_.centre, 0).corner() - tile.corner();
  const auto gap = [&](int along) {
    along += chunk_side / 2;
    return static_cast<double>(along - std::clamp(along, 0, tile.side()));
  };
  return static_cast<int>(std::sqrt(gap(from.x) * gap(from.x) + gap(from.z) * gap(from.z)));
}

/// Real blocks always meet the finest level.
bool Horizon::splits(TilePos tile) const {
  return tile.level > 0 &&
         distance_to(tile) < std::max(finest_reach[index(viewer_.detail)] << (tile.level - 1),
                                      (viewer_.view_distance + 1) * chunk_side + slack);
}

std::vector<TilePos> Horizon::roots() const {
  std::vector<TilePos> found;
  if (viewer_.detail == HorizonDetail::none) return found;
  const TilePos middle = TilePos::holding(viewer_.centre, coarsest_level);
  const int range = (horizon_reach + slack) / middle.side() + 1;
  for (int z = -range; z <= range; ++z) {
    for (int x = -range; x <= range; ++x) {
      const TilePos root{coarsest_level, middle.x + x, middle.z + z};
      if (distance_to(root) < horizon_reach + slack) found.push_back(root);
    }
  }
  return found;
}

void Horizon::want(TilePos tile) {
  if (splits(tile)) {
    for (int which = 0; which < 4; ++which) want(tile.child(which));
  } else {
    entries_[tile].wanted = true;
  }
}

int Horizon::cover(TilePos tile, std::vector<Entry*>& out) {
  const auto found = entries_.find(tile);
  bool can_stand_in = found != entries_.end() && found->second.tile;
  if (tile.level == 0 && !can_stand_in) return distance_to(tile);
  if (tile.level > 0 && (!can_stand_in || !found->second.wanted)) {
    const std::size_t before = out.size();
    int hole = no_hole;
    for (int which = 0; which < 4; ++which) {
      hole = std::min(hole, cover(tile.child(which), out));
      // After a teleport, what was far away is too coarse to show.
      can_stand_in = can_stand_in && !splits(tile.child(which));
    }
    if (hole == no_hole || !can_stand_in) return hole;
    out.resize(before);
  }
  out.push_back(&found->second);
  return no_hole;
}

void Horizon::choose_shown() {
  std::vector<Entry*> chosen;
  int hole = no_hole;
  for (const TilePos root : roots()) hole = std::min(hole, cover(root, chosen));
  radius_ = chosen.empty() ? 0 : std::clamp(hole - slack, 0, horizon_reach);

  for (auto& entry : entries_) entry.second.shown = false;
  land_.reset(viewer_.centre);
  shown_.clear();
  for (Entry* entry : chosen) {
    entry->shown = true;
    land_.add(*entry->tile);
    shown_.push_back(entry->id);
  }
  std::erase_if(entries_, [](const auto& entry) { return !entry.second.wanted && !entry.second.shown; });
}

bool Horizon::update(const Viewer& viewer, std::span<const ColumnPos> drawn) {
  Viewer lagging = viewer;
  if (in_range(viewer.centre, viewer_.centre, slack_chunks)) lagging.centre = viewer_.centre;
  if (std::exchange(viewer_, lagging) != lagging) {
    for (auto& entry : entries_) entry.second.wanted = false;
    for (const TilePos root : roots()) want(root);
    has_news_ = true;
  }
  const NearMask mask = NearMask::of(viewer.centre, drawn);
  if (!has_news_ && mask == land_.mask) return false;
  if (std::exchange(has_news_, false)) choose_shown();
  land_.mask = mask;
  ++land_.revision;
  return true;
}

void Horizon::receive(FarBuilds builds) {
  for (auto& [at, cells] : builds.columns) {
    if (cells.empty()) {
      builds_.erase(at);
    } else {
      builds_[at] = std::move(cells);
    }
    for (int level = 0; level <= coarsest_level; ++level) {
      if (const auto found = entries_.find(TilePos::holding(at, level)); found != entries_.end())
        found->second.stale = true;
    }
  }
}

const BuiltCell* Horizon::built_at(int x, int z) const {
  const ChunkPos chunk = chunk_of({x, 0, z});
  const auto column = builds_.find(chunk.column());
  if (column == builds_.end()) return nullptr;
  const int place =
      (z - chunk.corner().z) / summary_cell * summary_side + (x - chunk.corner().x) / summary_cell;
  const auto found = std::ranges::find(column->second, place, &BuiltCell::place);
  return found != column->second.end() ? &*found : nullptr;
}

FarBuilds Horizon::builds_in(TilePos tile) const {
  FarBuilds found;
  const ColumnPos first = chunk_of(tile.corner()).column();
  const int across = tile.side() / chunk_side;
  for (int x = first.x; x < first.x + across; ++x) {
    const auto end = builds_.lower_bound({x, first.z + across});
    for (auto one = builds_.lower_bound({x, first.z}); one != end; ++one)
      found.columns.push_back({one->first, one->second});
  }
  return found;
}

std::vector<TileOrder> Horizon::next_orders() {
  std::vector<std::pair<int, TilePos>> due;
  for (const auto& [at, entry] : entries_) {
    if (entry.wanted && entry.stale && entry.ordered == 0) due.emplace_back(distance_to(at), at);
  }
  std::vector<TileOrder> orders;
  while (!due.empty() && orders.size() < tiles_per_job) {
    const auto nearest = std::ranges::min_element(due);
    Entry& entry = entries_.at(nearest->second);
    entry.stale = false;
    entry.ordered = ++last_id_;
    orders.push_back({entry.ordered, nearest->second, builds_in(nearest->second)});
    due.erase(nearest);
  }
  return orders;
}

bool Horizon::finish(std::uint32_t id, FarTile tile) {
  const auto found = entries_.find(tile.at);
  if (found == entries_.end() || found->second.ordered != id) return false;
  Entry& entry = found->second;
  entry.tile = std::move(tile);
  entry.id = std::exchange(entry.ordered, 0);
  return has_news_ = true;
}

std::vector<std::uint32_t> Horizon::kept() const {
  std::vector<std::uint32_t> ids;
  for (const auto& entry : entries_) {
    if (entry.second.tile) ids.push_back(entry.second.id);
  }
  return ids;
}

int Horizon::waiting() const {
  return static_cast<int>(std::ranges::count_if(entries_, [](const auto& one) {
    return one.second.wanted && (one.second.stale || one.second.ordered != 0);
  }));
}

std::size_t Horizon::memory_bytes() const {
  std::size_t bytes = 0;
  for (const auto& entry : entries_) bytes += entry.second.tile ? entry.second.tile->memory_bytes() : 0;
  for (const auto& entry : builds_) bytes += entry.second.capacity() * sizeof(BuiltCell);
  return bytes;
}

}  // namespace parlor::voxel
