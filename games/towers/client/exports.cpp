// The WebAssembly module's functions, which web/core.ts calls. Bytes pass through core/port.hpp.

#include "core/port.hpp"
#include "towers/client/brush.hpp"
#include "towers/client/tables.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/shared/order.hpp"

namespace parlor::towers {

namespace {

constexpr int malformed = -1;

struct Module {
  Timeline timeline;
  Buffer message;
  Builder builder;
};

Module& state() {
  static Module module;
  return module;
}

int yield_table() { return static_cast<int>(port::yield_built(state().builder)); }

int yield_match_info() {
  write_match_info(state().timeline.match_info(), state().builder);
  return yield_table();
}

int yield_frame(const Showing& showing) {
  write_frame(state().timeline.match_info(), showing, state().builder);
  return yield_table();
}

/// A text that is no grid at all yields a board of no tiles, with its faults.
int yield_board(std::string_view id, std::string_view text, auto change) {
  const auto read = read_map(text);
  const Map map = read ? change(*read) : Map();
  write_board(id, map, read ? map.faults() : read.error(), state().builder);
  return yield_table();
}

}  // namespace

extern "C" {

/// Yields a match info if the view starts the game afresh, and otherwise nothing. The page calls the
/// functions that need a game only once it has had a match info, from here or from an `open`.
[[clang::export_name("receive")]] int towers_receive() {
  if (!state().timeline.receive(port::inbox())) return malformed;
  return state().timeline.is_fresh() ? yield_match_info() : 0;
}

[[clang::export_name("openSegment")]] int towers_open_segment(int codec) {
  return codec == codec_version && state().timeline.open_segment(port::inbox()) ? yield_match_info()
                                                                                : malformed;
}

[[clang::export_name("openSavedGame")]] int towers_open_saved_game() {
  return state().timeline.open_saved_game(port::inbox()) ? yield_match_info() : malformed;
}

[[clang::export_name("frame")]] int towers_frame(double passed_ms) {
  return yield_frame(state().timeline.play(Millis(passed_ms)));
}

[[clang::export_name("replayFrame")]] int towers_replay_frame(double tick, bool jumped) {
  return yield_frame(state().timeline.seek(tick, jumped));
}

[[clang::export_name("judge")]] Verdict towers_judge(Order::Kind kind, int column, int row,
                                                     std::size_t choice) {
  const auto& [scenario, viewer] = state().timeline.match_info();
  if (!viewer) return Verdict::not_offered;
  return judge(scenario, state().timeline.newest(), *viewer, {kind, {column, row}, choice});
}

/// Yields the message for the host.
[[clang::export_name("order")]] std::size_t towers_order(Order::Kind kind, int column, int row,
                                                         std::size_t choice) {
  state().message = encode_order({kind, {column, row}, choice});
  return port::yield(state().message);
}

/// Yields nothing once there are no more.
[[clang::export_name("builtInMap")]] int towers_built_in_map(std::size_t number) {
  if (number >= built_in_maps().size()) return 0;
  return yield_board(built_in_maps()[number].id, built_in_maps()[number].text, std::identity());
}

// For the rest, the inbox holds a map file.

[[clang::export_name("readMap")]] int towers_read_map() {
  return yield_board("", text_of(port::inbox()), std::identity());
}

[[clang::export_name("paint")]] int towers_paint(int column, int row, Tile brush, int from_column,
                                                 int from_row) {
  return yield_board("", text_of(port::inbox()), [&](const Map& map) {
    return paint(map, {column, row}, brush, {from_column, from_row});
  });
}

[[clang::export_name("resize")]] int towers_resize(int columns, int rows) {
  return yield_board("", text_of(port::inbox()), [&](const Map& map) { return resize(map, columns, rows); });
}
}

}  // namespace parlor::towers
