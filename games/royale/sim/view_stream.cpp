// Delta compression for one connection. Each view is the difference between the snapshot built now and the
// last one that was written. The socket is reliable and ordered, so no acknowledgement of a baseline is
// needed.

#include "royale/sim/view_stream.hpp"

#include <algorithm>
#include <utility>

#include "core/prefetch.hpp"
#include "royale/shared/view_codec.hpp"

namespace parlor::royale {

namespace {

/// How far beyond the view a chunk is sent, in tiles: the widest canopy, and as much again to arrive in time.
constexpr float chunk_margin = 4;

ObstacleUpdate news_of(const Terrain& memory, ObstacleId id) {
  const Obstacle& obstacle = memory.map()[id];
  return {obstacle.corner, obstacle.kind, memory.condition(id)};
}

/// Whether the viewer has just seen something broken, somebody die or a door move, or has picked up or
/// dropped something.
bool has_touched_scenery(const Snapshot& now, const Snapshot& before) {
  const auto spills = [](const SeenEffect& effect) {
    return effect.kind == EffectKind::destroyed || effect.kind == EffectKind::death;
  };
  return std::ranges::any_of(now.effects, spills) || !now.damage.empty() ||
         now.self.inventory.carried != before.self.inventory.carried ||
         !std::ranges::equal(now.self.inventory.slots, before.self.inventory.slots, {}, &Gun::weapon,
                             &Gun::weapon);
}

}  // namespace

ViewStream::ViewStream(const World& world, Seat seat)
    : seat_(seat),
      downings_told_(world.downings.size()),
      known_terrain_(world.map->all_chunks().width(), world.map->all_chunks().height()) {}

void ViewStream::write(const World& world, Terrain& memory, ViewWorkspace& workspace,
                       std::uint32_t commands_done, Buffer& out) {
  auto& [vision, now, news] = workspace;
  snapshot_actors(world, seat_, memory, vision, now);
  // Loot and obstacles outnumber everything else tenfold, and do not move. When they are looked at must
  // depend only on what the viewer knows, or the timing itself would tell of hidden things.
  news.keeps_piles =
      world.tick - scenery_checked_at_ < world.rules.view.survey_time && !has_touched_scenery(now, sent_);
  if (!news.keeps_piles) {
    snapshot_scenery(world, memory, vision, now);
    scenery_checked_at_ = world.tick;
  }
  const bool is_first = std::exchange(written_at_, world.tick) == long_ago;

  news.commands_done = commands_done;
  news.obstacles.clear();
  if (now.self.air != Air::aboard) send_chunks(memory, vision.box(), news);
  for (const ObstacleId id : now.damage) news.obstacles.push_back(news_of(memory, id));
  news.notices.clear();
  // Of the kills made before this connection, only the viewer's own death is still news.
  for (const Downing& old : std::span(world.downings).first(is_first ? downings_told_ : 0)) {
    const bool is_last = !world[seat_].alive() && old.tick == world[seat_].died_at;
    if (old.victim == seat_ && !old.knock && is_last) news.notices.push_back(notice_of(world, old, seat_));
  }
  for (; downings_told_ < world.downings.size(); ++downings_told_) {
    news.notices.push_back(notice_of(world, world.downings[downings_told_], seat_));
  }
  encode_view(now, sent_, news, world.rules, out);
  if (news.keeps_piles) std::swap(sent_.piles, now.piles);
  std::swap(sent_, now);
}

void ViewStream::prefetch_state(const World& world) const {
  const Player& player = world[seat_];
  const Vicinity& vicinity = world.map->vicinity_of(player.body.position);
  prefetch_all(vicinity.blockers);
  prefetch_all(world[player.team].members);
  prefetch_all(sent_.players);
  prefetch_all(sent_.bullets);
  prefetch_all(sent_.team);
  if (world.tick - scenery_checked_at_ < world.rules.view.survey_time) return;
  prefetch_all(sent_.piles);
  prefetch_all(vicinity.obstacles);
}

/// Obstacles go out as this seat remembers them, so a chunk tells nothing of what happened there unseen.
void ViewStream::send_chunks(const Terrain& memory, const Box& view, ViewEvents& news) {
  const Map& map = memory.map();
  const TileRect chunks = map.chunks_of(view.grown(chunk_margin * map.tile_size()));
  if (std::exchange(chunks_in_view_, chunks) == chunks) return;
  for (const TilePos chunk : chunks) {
    if (std::exchange(known_terrain_[chunk], true)) continue;
    for (const ObstacleId id : map.obstacles_in(chunk)) news.obstacles.push_back(news_of(memory, id));
  }
}

}  // namespace parlor::royale
