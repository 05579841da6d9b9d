#include "towers/client/tables.hpp"

#include "towers/shared/map_text.hpp"
#include "towers/shared/order.hpp"
#include "towers_generated.h"

#include "core/mapped.hpp"

namespace parlor::towers {

namespace {

using flatbuffers::Offset;

static_assert(index(fb::Tile::MAX) + 1 == tile_kinds && index(fb::EventKind::MAX) + 1 == Event::kinds &&
              index(fb::OrderKind::MAX) + 1 == Order::kinds && index(fb::Targeting::MAX) + 1 == targetings &&
              index(fb::Verdict::MAX) == index(Verdict::not_offered) &&
              index(fb::FaultKind::MAX) == index(Fault::Kind::stray_road));

fb::Point point(Vec2 at) { return {at.x, at.y}; }
int number(auto id) { return static_cast<int>(id); }
float seconds(const Scenario& scenario, int steps) {
  return static_cast<float>(steps) * static_cast<float>(scenario.terms.step_ms) / 1000;
}

Offset<fb::Board> board_table(std::string_view id, const Map& map, const std::vector<Fault>& faults,
                              Builder& builder) {
  std::vector<std::uint8_t> tiles;
  std::vector<fb::Bend> roads;
  for (const TilePos tile : map.tiles().bounds()) {
    tiles.push_back(static_cast<std::uint8_t>(map.tiles()[tile]));
    if (!is_road(map.tiles()[tile])) continue;
    const auto edge = [&](TilePos side) {
      return point(lerp(centre_of(tile), centre_of(tile + side), 0.5F));
    };
    const auto [one, other] = openings(map.tiles()[tile]);
    roads.emplace_back(edge(one), point(centre_of(tile)), edge(other));
  }
  const auto route = mapped(map.route(), [](TilePos tile) { return point(centre_of(tile)); });
  const auto fault_table = [&](const Fault& fault) {
    const TilePos tile = fault.tile.value_or(TilePos{-1, -1});
    return fb::CreateFaultDirect(builder, static_cast<fb::FaultKind>(fault.kind), tile.x, tile.y,
                                 fault.detail.c_str());
  };
  const auto listed = mapped(faults, fault_table);
  const auto warnings = mapped(map.warnings(), fault_table);
  return fb::CreateBoardDirect(builder, std::string(id).c_str(), map.title().c_str(), map.tiles().width(),
                               map.tiles().height(), tile_px, longest_side, most_map_bytes, &tiles, &roads,
                               &route, &listed, &warnings, write_map(map).c_str());
}

std::string next_map(const Scenario& scenario) {
  const auto maps = built_in_maps();
  const auto played = std::ranges::find(maps, scenario.map_id, &BuiltInMap::id);
  return scenario.mode == Mode::campaign && maps.end() - played > 1 ? std::string(played[1].id) : "";
}

/// Places what moves, between two steps.
class Motion {
 public:
  Motion(const Scenario& scenario, const FrameState& state) : scenario_(scenario), state_(state) {}

  [[nodiscard]] fb::Enemy of(const Enemy& enemy) const {
    const float far = travelled(enemy);
    const Vec2 at = place(enemy, far);
    const float health = static_cast<float>(enemy.health) / static_cast<float>(enemy.full_health);
    return {static_cast<std::uint32_t>(enemy.id),
            number(enemy.kind),
            point(at),
            point(unit(place(enemy, far + 1) - at)),
            far,
            health,
            enemy.slow > 0};
  }

  [[nodiscard]] fb::Bullet of(const Bullet& bullet) const {
    // In its last step a bullet is in only one of the two scenes.
    const Bullet* later = find_by_id(state_.to.bullets, bullet.id);
    const Vec2 aim = target(bullet.target).value_or(bullet.position);
    const Vec2 goal = later != nullptr ? later->position : aim;
    return {number(bullet.kind), bullet.level, point(lerp(bullet.position, goal, state_.share)),
            point(unit(aim - bullet.position))};
  }

  [[nodiscard]] fb::Tower of(const Tower& tower) const {
    const auto aim = target(tower.target);
    return {tower.tile.x,
            tower.tile.y,
            number(tower.kind),
            tower.level,
            number(tower.owner),
            refund_for(scenario_, tower),
            point(aim ? unit(*aim - centre_of(tower.tile)) : Vec2{}),
            static_cast<fb::Targeting>(tower.targeting)};
  }

  [[nodiscard]] std::optional<Vec2> target(EnemyId id) const {
    const Enemy* enemy = find_by_id(state_.from.enemies, id);
    return enemy != nullptr ? std::optional(place(*enemy, travelled(*enemy))) : std::nullopt;
  }

 private:
  [[nodiscard]] float travelled(const Enemy& enemy) const {
    const Enemy* later = find_by_id(state_.to.enemies, enemy.id);
    const float gain = later != nullptr ? later->travelled - enemy.travelled : speed_of(scenario_, enemy);
    return enemy.travelled + gain * state_.share;
  }
  [[nodiscard]] Vec2 place(const Enemy& enemy, float far) const {
    return scenario_.map.point_at(far, scenario_[enemy.kind].flies);
  }

  const Scenario& scenario_;
  const FrameState& state_;
};

Offset<fb::Status> status_table(const MatchInfo& match_info, const FrameState& state, Builder& builder) {
  const Scenario& scenario = match_info.scenario;
  const Scene& shown = state.from;
  const Scene& latest = state.latest;
  std::vector<Offset<fb::Player>> players;
  for (int seat = 0; const Player& player : latest.players) {
    if (player.present)
      players.push_back(fb::CreatePlayerDirect(builder, seat, player.name.c_str(), player.coins));
    ++seat;
  }
  const auto affordable = mapped(scenario.towers, [&](const TowerKind& kind) -> std::uint8_t {
    return match_info.viewer && latest[*match_info.viewer].coins >= kind.levels.front().price;
  });
  std::vector<fb::Group> next_wave;
  if (scenario.has_wave(latest.waves_begun)) {
    next_wave = mapped(scenario.wave(latest.waves_begun).groups, [](const Group& group) {
      return fb::Group(group.kind ? number(*group.kind) : -1, group.count);
    });
  }
  const bool resting = latest.to_come == 0;
  return fb::CreateStatusDirect(
      builder, shown.castle, shown.score, shown.kills, static_cast<fb::Result>(shown.result),
      stars_of(scenario, shown), latest.paused, latest.haste, latest.waves_begun,
      shown.to_come + number(shown.enemies.size()), &players, &affordable, &next_wave,
      resting ? ceil_to_int(seconds(scenario, latest.countdown)) : -1,
      resting ? early_bonus(scenario, latest) : 0, castle_for_another_star(scenario, shown));
}

}  // namespace

void write_board(std::string_view id, const Map& map, const std::vector<Fault>& faults, Builder& builder) {
  builder.Clear();
  builder.Finish(board_table(id, map, faults, builder));
}

void write_match_info(const MatchInfo& match_info, Builder& builder) {
  builder.Clear();
  const Scenario& scenario = match_info.scenario;
  const auto board = board_table(scenario.map_id, scenario.map, {}, builder);
  const auto towers = mapped(scenario.towers, [&](const TowerKind& kind) {
    const auto levels = mapped(kind.levels, [&](const TowerLevel& level) {
      return fb::CreateLevel(builder, level.price, level.damage, seconds(scenario, level.reload), level.range,
                             level.slow, level.income);
    });
    return fb::CreateTowerKindDirect(builder, kind.id.c_str(), &levels);
  });
  const auto enemies = mapped(scenario.enemies, [&](const EnemyKind& kind) {
    return fb::CreateEnemyKindDirect(builder, kind.id.c_str(), kind.flies);
  });
  std::vector<int> speeds(most_haste + 1);
  for (int haste = 0; haste <= most_haste; ++haste) speeds[haste] = 1 << haste;
  const fb::Point gate = point(scenario.map.gate());
  builder.Finish(fb::CreateMatchInfoDirect(builder, std::string(mode_names[index(scenario.mode)]).c_str(),
                                           board, next_map(scenario).c_str(), &gate, &towers, &enemies,
                                           scenario.terms.castle,
                                           scenario.mode == Mode::endless ? 0 : number(scenario.waves.size()),
                                           seconds(scenario, scenario.terms.pay_every), &speeds,
                                           match_info.viewer ? number(*match_info.viewer) : -1));
}

void write_frame(const MatchInfo& match_info, const FrameState& state, Builder& builder) {
  builder.Clear();
  const Motion motion(match_info.scenario, state);
  const auto towers = mapped(state.latest.towers, [&](const Tower& one) { return motion.of(one); });
  const auto enemies = mapped(state.from.enemies, [&](const Enemy& one) { return motion.of(one); });
  std::vector<fb::Bullet> bullets;
  for (const Bullet& bullet : state.from.bullets) {
    if (state.from.result == Result::open && motion.target(bullet.target))
      bullets.push_back(motion.of(bullet));
  }
  const auto events = mapped(state.events, [](const Event& event) {
    return fb::Event(point(event.at), number(event.subject), event.amount,
                     static_cast<fb::EventKind>(event.kind));
  });
  const auto status = status_table(match_info, state, builder);
  builder.Finish(fb::CreateFrameDirect(builder, status, &towers, &enemies, &bullets, &events));
}

}  // namespace parlor::towers
