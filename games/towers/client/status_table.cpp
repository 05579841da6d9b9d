#include "core/mapped.hpp"
#include "towers/client/frame_table.hpp"
#include "towers/shared/order.hpp"

namespace parlor::towers {

namespace {

using flatbuffers::Offset;

int whole_seconds(const Scenario& scenario, int steps) { return ceil_to_int(seconds(scenario, steps)); }

std::vector<Offset<fb::Player>> player_tables(const Scenario& scenario, const Scene& scene,
                                              Builder& builder) {
  std::vector<Offset<fb::Player>> players;
  for (int seat = 0; seat < std::ssize(scene.players); ++seat) {
    const Player& player = scene.players[seat];
    if (!player.present) continue;
    const Unit* hero = hero_of(scene, static_cast<PlayerId>(seat));
    players.push_back(fb::CreatePlayerDirect(builder, seat, player.name.c_str(), player.coins, player.income,
                                             number_or_none(player.hero), hero_level(scenario, player),
                                             hero != nullptr ? whole_seconds(scenario, hero->back_in) : 0));
  }
  return players;
}

int progress_to_next_level(const Scenario& scenario, const Player& player) {
  const int level = hero_level(scenario, player);
  if (level >= scenario.terms.hero_levels) return 100;
  const int reached = experience_for(scenario, level);
  return static_cast<int>(std::int64_t{100} * (player.experience - reached) /
                          std::max(1, experience_for(scenario, level + 1) - reached));
}

Offset<fb::Controls> controls_table(const Scenario& scenario, const Scene& scene,
                                    std::optional<PlayerId> viewer, Builder& builder) {
  const Player player = viewer ? scene[*viewer] : Player();
  const auto may = [&](Order::Kind kind, std::size_t choice) {
    return viewer &&
           check_order(scenario, scene, *viewer, {.kind = kind, .choice = choice}) == Verdict::allowed;
  };
  std::vector<int> spell_seconds(scenario.spells.size());
  for (std::size_t spell = 0; spell < spell_seconds.size(); ++spell)
    spell_seconds[spell] = whole_seconds(scenario, player.spell_waits[spell]);
  std::vector<std::uint8_t> can_send(scenario.sends.size());
  for (std::size_t send = 0; send < can_send.size(); ++send)
    can_send[send] = static_cast<std::uint8_t>(may(Order::Kind::send, send));
  int health = 0;
  if (const Unit* hero = viewer ? hero_of(scene, *viewer) : nullptr; hero != nullptr && hero->back_in == 0)
    health =
        100 - static_cast<int>(std::int64_t{100} * hero->wounds / full_health_of(scenario, scene, *hero));
  return fb::CreateControlsDirect(builder, may(Order::Kind::pick_hero, 0), std::max(0, health),
                                  progress_to_next_level(scenario, player),
                                  whole_seconds(scenario, player.ability_wait), &spell_seconds, &can_send);
}

fb::TowerResult result_of(const Tower& tower) {
  const auto [damage, kills, earned, helped] = tower.tally;
  return {tower.tile.x,
          tower.tile.y,
          number(tower.kind),
          tower.level,
          number(tower.owner),
          tower.spent,
          damage,
          kills,
          earned,
          helped};
}

std::vector<Offset<fb::PlayerResult>> player_results(const Scene& scene, Builder& builder) {
  std::vector<Offset<fb::PlayerResult>> results;
  for (int seat = 0; seat < std::ssize(scene.players) && scene.result != Result::open; ++seat) {
    const Player& player = scene.players[seat];
    const auto [damage, kills, hero_kills, spell_kills, spent, given, sent] = player.tally;
    if (player.funded) {
      results.push_back(fb::CreatePlayerResultDirect(builder, seat, player.name.c_str(), damage, kills,
                                                     hero_kills, spell_kills, spent, given, sent));
    }
  }
  return results;
}

Offset<fb::Side> side_table(const Side& side, Builder& builder) {
  const auto names = mapped(side.names, [&](const std::string& name) { return builder.CreateString(name); });
  return fb::CreateSideDirect(builder, &names, side.castle, side.income, static_cast<fb::Result>(side.result),
                              side.place);
}

std::vector<fb::Group> next_wave_of(const Scenario& scenario, const Scene& scene) {
  if (!scenario.has_wave(scene.waves_begun)) return {};
  return mapped(scenario.wave(scene.waves_begun).groups, [&](const Group& group) {
    return fb::Group(group.kind ? number(*group.kind) : -1, group.count,
                     group.entrance ? number(*group.entrance % scenario.map.entrances()) : -1);
  });
}

}  // namespace

Offset<fb::Status> status_table(const MatchInfo& match_info, const FrameState& state, Builder& builder) {
  const Scenario& scenario = match_info.scenario;
  const Scene& shown = state.from;
  const Scene& latest = state.latest;
  std::optional<PlayerId> viewer;
  if (match_info.viewer && match_info.viewer->side == state.overview.shown_side)
    viewer = match_info.viewer->player;

  const auto players = player_tables(scenario, latest, builder);
  const auto affordable = mapped(scenario.towers, [&](const TowerKind& kind) -> std::uint8_t {
    return viewer && latest[*viewer].coins >= price_for(latest[*viewer], kind.levels.front());
  });
  const auto next_wave = next_wave_of(scenario, latest);
  const auto controls = controls_table(scenario, latest, viewer, builder);
  const auto towers_did =
      shown.result != Result::open ? mapped(shown.towers, result_of) : std::vector<fb::TowerResult>();
  const auto players_did = player_results(shown, builder);
  const auto sides =
      mapped(state.overview.sides, [&](const Side& side) { return side_table(side, builder); });
  const bool resting = latest.to_come == 0;
  return fb::CreateStatusDirect(builder, shown.castle, shown.score, shown.kills,
                                static_cast<fb::Result>(shown.result), stars_of(scenario, shown),
                                latest.paused, latest.haste, latest.waves_begun,
                                shown.to_come + number(shown.enemies.size()), &players, &affordable,
                                &next_wave, resting ? whole_seconds(scenario, latest.countdown) : -1,
                                resting && scenario.mode != Mode::versus ? early_bonus(scenario, latest) : 0,
                                castle_for_another_star(scenario, shown), controls, &towers_did, &players_did,
                                number(state.overview.shown_side), &sides,
                                whole_seconds(scenario, std::max(0, scenario.terms.longest - latest.tick)));
}

}  // namespace parlor::towers
