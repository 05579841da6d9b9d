#include "royale/rules/view_stream.hpp"

#include <utility>

#include "royale/shared/view_codec.hpp"

namespace parlor::royale {

namespace {

/// How far beyond the view a chunk is sent, in tiles: the widest canopy, and as much again to arrive in time.
constexpr float chart_ahead = 4;

ObstacleNews news_of(const Terrain& memory, ObstacleId id) {
  const Obstacle& obstacle = memory.map()[id];
  return {obstacle.corner, obstacle.kind, memory.condition(id)};
}

}  // namespace

ViewStream::ViewStream(const World& world, Seat seat)
    : seat_(seat),
      downings_told_(world.downings.size()),
      charted_(world.map->all_chunks().width(), world.map->all_chunks().height()) {}

void ViewStream::write(const World& world, Terrain& memory, ViewWorkspace& workspace,
                       std::uint32_t commands_done, Buffer& out) {
  auto& [vision, now, news] = workspace;
  perceive(world, seat_, memory, vision, now);
  const bool is_first = std::exchange(written_at_, world.tick) == long_ago;

  news.commands_done = commands_done;
  news.obstacles.clear();
  chart(memory, vision.box(), news);
  for (const SeenDamage& damage : now.damage) news.obstacles.push_back(news_of(memory, damage.obstacle));
  news.notices.clear();
  // Of the kills made before this connection, only the viewer's own death is still news.
  for (const Downing& old : std::span(world.downings).first(is_first ? downings_told_ : 0)) {
    if (old.victim == seat_ && !old.knock) news.notices.push_back(notice_of(world, old, seat_));
  }
  for (; downings_told_ < world.downings.size(); ++downings_told_) {
    news.notices.push_back(notice_of(world, world.downings[downings_told_], seat_));
  }
  encode_view(now, sent_, news, world.rules, out);
  sent_ = now;
}

/// Obstacles go out as this seat remembers them, so a chunk tells nothing of what happened there unseen.
void ViewStream::chart(const Terrain& memory, const Box& view, News& news) {
  const Map& map = memory.map();
  const TileRect chunks = map.chunks_of(view.grown(chart_ahead * map.tile_size()));
  if (std::exchange(chunks_in_view_, chunks) == chunks) return;
  for (const TilePos chunk : chunks) {
    if (std::exchange(charted_[chunk], true)) continue;
    for (const ObstacleId id : map.obstacles_in(chunk)) news.obstacles.push_back(news_of(memory, id));
  }
}

}  // namespace parlor::royale
