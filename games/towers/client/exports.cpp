// The tower defence's own exports: orders, and the saved games and maps that its library page shows.

#include "client/exports.hpp"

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

/// A text that is no grid at all gives a board of no tiles, with its faults.
std::size_t output_board(std::string_view id, std::string_view text, auto change) {
  const auto read = read_map(text);
  const Map map = read ? change(*read) : Map();
  write_board(id, map, read ? map.faults() : read.error(), board_builder);
  return wasm::output(finished_bytes(board_builder));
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
                                                     std::size_t choice) {
  const auto& [scenario, viewer] = client.timeline.match_info();
  if (!viewer) return Verdict::not_offered;
  return check_order(scenario, client.timeline.newest(), *viewer, {kind, {column, row}, choice});
}

/// Outputs the message for the host.
[[clang::export_name("order")]] std::size_t export_order(Order::Kind kind, int column, int row,
                                                         std::size_t choice) {
  order_message = encode_order({kind, {column, row}, choice});
  return wasm::output(order_message);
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
