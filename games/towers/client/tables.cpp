#include "towers/client/tables.hpp"

#include "core/mapped.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/shared/order.hpp"
#include "towers/shared/traits.hpp"

namespace parlor::towers {

namespace {

using flatbuffers::Offset;

static_assert(index(fb::Tile::MAX) + 1 == tile_kinds && index(fb::EventKind::MAX) + 1 == Event::kinds &&
              index(fb::OrderKind::MAX) + 1 == Order::kinds && index(fb::Targeting::MAX) + 1 == targetings &&
              index(fb::Verdict::MAX) == index(Verdict::not_offered) &&
              index(fb::FaultKind::MAX) == index(Fault::Kind::stray_road));

std::vector<fb::Bend> bends_of(const Grid<Tile>& tiles) {
  std::vector<fb::Bend> bends;
  for (const TilePos tile : tiles.bounds()) {
    const auto edge = [&](TilePos side) {
      return point(lerp(centre_of(tile), centre_of(tile + side), 0.5F));
    };
    for (const TilePos one : compass) {
      for (const TilePos other : compass) {
        if (bit_of(one) < bit_of(other) && connects(tiles[tile], one, other))
          bends.emplace_back(edge(one), point(centre_of(tile)), edge(other));
      }
    }
  }
  return bends;
}

Offset<fb::Board> board_table(std::string_view id, const Map& map, const std::vector<Fault>& faults,
                              Builder& builder) {
  std::vector<std::uint8_t> tiles;
  for (const TilePos tile : map.tiles().bounds())
    tiles.push_back(static_cast<std::uint8_t>(map.tiles()[tile]));
  const auto roads = bends_of(map.tiles());
  const auto routes = mapped(map.routes(), [&](const Route& route) {
    const auto points = mapped(route.tiles, [](TilePos tile) { return point(centre_of(tile)); });
    return fb::CreateRouteDirect(builder, number(route.entrance), &points);
  });
  std::vector<fb::Entrance> entrances;
  for (std::size_t entrance = 0; entrance < map.entrances(); ++entrance) {
    const Route& route = map.routes_from(entrance).front();
    entrances.emplace_back(point(route.gate()), point(unit(centre_of(route.tiles.front()) - route.gate())));
  }
  const MapSettings& settings = map.settings();
  const auto waves = mapped(settings.waves, [&](const WrittenWave& wave) {
    const auto groups = mapped(wave, [&](const WrittenGroup& group) {
      return fb::CreateWrittenGroupDirect(builder, group.enemy.c_str(), group.count, group.gap,
                                          number_or_none(group.entrance));
    });
    return fb::CreateWrittenWaveDirect(builder, &groups);
  });
  const auto fault_table = [&](const Fault& fault) {
    const TilePos tile = fault.tile.value_or(TilePos{-1, -1});
    return fb::CreateFaultDirect(builder, static_cast<fb::FaultKind>(fault.kind), tile.x, tile.y,
                                 fault.detail.c_str());
  };
  const auto listed = mapped(faults, fault_table);
  const auto warnings = mapped(map.warnings(), fault_table);
  return fb::CreateBoardDirect(builder, std::string(id).c_str(), map.title().c_str(), map.tiles().width(),
                               map.tiles().height(), tile_px, longest_side, most_map_bytes, &tiles, &roads,
                               &routes, &entrances, std::string(land_names[index(settings.land)]).c_str(),
                               settings.coins, &waves, &listed, &warnings, write_map(map).c_str());
}

std::string next_map(const Scenario& scenario) {
  const auto maps = built_in_maps();
  const auto played = std::ranges::find(maps, scenario.map_id, &BuiltInMap::id);
  return scenario.mode == Mode::campaign && maps.end() - played > 1 ? std::string(played[1].id) : "";
}

/// As the player's upgrades make it.
Offset<fb::TowerKind> tower_table(const Scenario& scenario, const TowerKind& kind, const Player& player,
                                  Builder& builder) {
  std::vector<Offset<fb::Level>> levels;
  for (const TowerLevel& level : kind.levels) {
    const int place = number(levels.size());
    const std::vector<int> next = kind.levels_after(place);
    const int reach = 100 + (level.attack.exists() ? player.upgrade(Upgrade::range) : 0);
    levels.push_back(fb::CreateLevelDirect(
        builder, level.branch.c_str(), art_of(kind, place), &next, price_for(player, level),
        raised_by(level.attack.damage, player.upgrade(Upgrade::damage)), seconds(scenario, level.reload),
        level.range * as_share(reach), level.range * as_share(reach + scenario.terms.hill_range),
        level.attack.slow, raised_by(level.income, player.upgrade(Upgrade::income)), level.soldiers,
        level.boost.damage, level.boost.range, level.boost.rate));
  }
  return fb::CreateTowerKindDirect(builder, kind.id.c_str(), &levels);
}

}  // namespace

int art_of(const TowerKind& kind, int level) {
  constexpr int first_branch = 4;
  return level < kind.plain_levels() ? level + 1 : first_branch + kind.levels[level].branch_number;
}

void write_board(std::string_view id, const Map& map, const std::vector<Fault>& faults, Builder& builder) {
  builder.Clear();
  builder.Finish(board_table(id, map, faults, builder));
}

void write_match_info(const MatchInfo& match_info, Builder& builder) {
  builder.Clear();
  const auto& [scenario, viewer] = match_info;
  const Player player{.upgrades = viewer ? viewer->upgrades : Upgrades{}};
  const auto board = board_table(scenario.map_id, scenario.map, {}, builder);
  const auto towers = mapped(
      scenario.towers, [&](const TowerKind& kind) { return tower_table(scenario, kind, player, builder); });
  const auto enemies = mapped(scenario.enemies, [&](const EnemyKind& kind) {
    const auto traits =
        mapped(traits_of(kind), [&](const std::string& word) { return builder.CreateString(word); });
    return fb::CreateEnemyKindDirect(builder, kind.id.c_str(), kind.flies, kind.is_boss, &traits);
  });
  const auto units = mapped(scenario.units, [&](const UnitKind& kind) {
    return fb::CreateUnitKindDirect(builder, kind.id.c_str(), kind.range > 0);
  });
  const auto powers = mapped(scenario.powers, [&](const Power& power) {
    return fb::CreatePowerDirect(builder, power.id.c_str(), power.attack.splash,
                                 seconds(scenario, power.cooldown));
  });
  const auto heroes = mapped(scenario.heroes, [](const HeroKind& hero) {
    return fb::HeroKind(number(hero.unit), number(hero.ability));
  });
  const auto spells = mapped(scenario.spells, number<PowerId>);
  const auto sends = mapped(scenario.sends, [](const SendKind& send) {
    return fb::SendKind(number(send.enemy), send.count, send.price, send.income, send.from_wave);
  });
  std::vector<int> speeds{1};
  while (scenario.mode != Mode::versus && speeds.size() <= most_haste) speeds.push_back(2 * speeds.back());
  const int waves = number(scenario.waves.size());
  builder.Finish(fb::CreateMatchInfoDirect(
      builder, std::string(mode_names[index(scenario.mode)]).c_str(),
      std::string(difficulty_names[index(scenario.difficulty)]).c_str(), board, next_map(scenario).c_str(),
      &towers, &enemies, &units, &powers, &heroes, &spells, &sends, scenario.terms.castle,
      scenario.has_wave(waves) ? 0 : waves, seconds(scenario, scenario.terms.pay_every), &speeds,
      viewer ? number(viewer->player) : -1, viewer ? number(viewer->side) : -1));
}

}  // namespace parlor::towers
