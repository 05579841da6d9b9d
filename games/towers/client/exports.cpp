// The tower defence's own exports: orders, and the saved games, maps and trials that its library page shows.

#include "client/exports.hpp"

#include "core/mapped.hpp"
#include "towers/bots/trial.hpp"
#include "towers/client/brush.hpp"
#include "towers/client/client.hpp"
#include "towers/client/tables.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/shared/order.hpp"

namespace parlor::towers {

namespace {

TowersClient client;
Buffer order_message;
Builder board_builder;
Buffer trial_rules;
std::expected<std::unique_ptr<Trial>, std::string> trial = std::unexpected("");

Order order_of(Order::Kind kind, TilePos tile, std::size_t choice, int x, int y, int amount) {
  return {kind, tile, choice, {static_cast<float>(x), static_cast<float>(y)}, amount};
}

/// A text that is no grid at all gives a board of no tiles, with its faults.
std::size_t output_board(std::string_view id, std::string_view text, auto change) {
  const auto read = read_map(text);
  const Map map = read ? change(*read) : Map();
  write_board(id, map, read ? map.faults() : read.error(), board_builder);
  return wasm::output(finished_bytes(board_builder));
}

flatbuffers::Offset<fb::Trial> trial_table(const Trial& played, Builder& builder) {
  const World& world = played.world();
  const Scenario& scenario = world.scenario;
  const auto leaks = mapped(played.leaks(), [&](const Leak& leak) {
    const EnemyKind& kind = scenario[leak.kind];
    return fb::CreateLeakDirect(builder, number(leak.route), leak.wave, kind.id.c_str(), kind.flies,
                                leak.count);
  });
  const auto towers = mapped(world.towers, [&](const Tower& tower) {
    const TowerKind& kind = scenario[tower.kind];
    return fb::CreateTrialTowerDirect(builder, tower.tile.x, tower.tile.y, kind.id.c_str(),
                                      art_of(kind, tower.level));
  });
  std::vector<int> passed;
  for (const TilePos tile : played.passed().bounds()) passed.push_back(played.passed()[tile]);
  return fb::CreateTrialDirect(builder, "", static_cast<fb::Result>(world.result), world.waves_begun,
                               number(scenario.waves.size()), world.castle, scenario.terms.castle, &leaks,
                               &towers, &passed);
}

}  // namespace

/// Outputs the saved game's board, or nothing if the input is damaged.
[[clang::export_name("savedMap")]] std::size_t export_saved_map() {
  const auto saved = read_saved_game(wasm::input());
  if (!saved) return 0;
  write_board(saved->match_info->scenario.map_id, saved->match_info->scenario.map, {}, board_builder);
  return wasm::output(finished_bytes(board_builder));
}

/// Only once there has been a match info.
[[clang::export_name("check")]] Verdict export_check(Order::Kind kind, int column, int row,
                                                     std::size_t choice, int x, int y, int amount) {
  const auto& [scenario, viewer] = client.timeline.match_info();
  if (kind != Order::Kind::look && (!viewer || viewer->side != client.timeline.shown_side()))
    return Verdict::not_offered;
  return check_order(scenario, client.timeline.newest(), viewer.value_or(Viewer{}).player,
                     order_of(kind, {column, row}, choice, x, y, amount));
}

/// Outputs the message for the host.
[[clang::export_name("order")]] std::size_t export_order(Order::Kind kind, int column, int row,
                                                         std::size_t choice, int x, int y, int amount) {
  order_message = encode_order(order_of(kind, {column, row}, choice, x, y, amount));
  return wasm::output(order_message);
}

[[clang::export_name("lookInReplay")]] void export_look_in_replay(std::size_t side) {
  client.replay.side = side;
}

/// The input is the catalog's.
[[clang::export_name("trialRules")]] void export_trial_rules() {
  trial_rules.assign(wasm::input().begin(), wasm::input().end());
}

/// Outputs nothing if the map has faults.
[[clang::export_name("runTrial")]] std::size_t export_run_trial(int steps) {
  if (!trial && trial.error().empty()) return 0;
  board_builder.Clear();
  if (trial) (*trial)->run(steps);
  board_builder.Finish(trial ? trial_table(**trial, board_builder)
                             : fb::CreateTrialDirect(board_builder, trial.error().c_str()));
  return wasm::output(finished_bytes(board_builder));
}

/// Outputs nothing once there are no more.
[[clang::export_name("builtInMap")]] std::size_t export_built_in_map(std::size_t number) {
  if (number >= built_in_maps().size()) return 0;
  return output_board(built_in_maps()[number].id, built_in_maps()[number].text, std::identity());
}

// For the rest, the input is a map file.

[[clang::export_name("readMap")]] std::size_t export_read_map() {
  return output_board("", text_of(wasm::input()), std::identity());
}

[[clang::export_name("beginTrial")]] void export_begin_trial() {
  const auto map = read_map(text_of(wasm::input()));
  trial = map ? Trial::begin(trial_rules, *map) : std::unexpected("");
}

[[clang::export_name("paint")]] std::size_t export_paint(int column, int row, Tile brush, int from_column,
                                                         int from_row) {
  return output_board("", text_of(wasm::input()), [&](const Map& map) {
    return paint(map, {column, row}, brush, {from_column, from_row});
  });
}

[[clang::export_name("resize")]] std::size_t export_resize(int columns, int rows) {
  return output_board("", text_of(wasm::input()), [&](const Map& map) { return resize(map, columns, rows); });
}

}  // namespace parlor::towers

parlor::Client& parlor::wasm::client() { return towers::client; }
