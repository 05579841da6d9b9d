// The WebAssembly module's functions, which web/core.ts calls. Bytes pass through core/port.hpp.

#include "calabash/client/frame.hpp"
#include "calabash/client/playback.hpp"
#include "calabash/client/session.hpp"
#include "core/port.hpp"

namespace parlor::calabash {

namespace {

constexpr int malformed = -1;

struct Module {
  std::optional<Session> session;
  Playback playback;
  Buffer message;
  flatbuffers::FlatBufferBuilder builder;
};

Module& state() {
  static Module module;
  return module;
}

int yield_match_info(const MatchInfo& match_info) {
  return static_cast<int>(port::yield(match_info.bytes()));
}

std::size_t yield_frame(const Showing& showing, const MatchInfo& match_info) {
  write_frame(showing, match_info, state().builder);
  return port::yield_built(state().builder);
}

}  // namespace

extern "C" {

/// Yields the message if it was a match info, which starts a new session, and nothing for a view. The page
/// calls the functions from here to `message` only once it has had a match info.
[[clang::export_name("receive")]] int calabash_receive(double now) {
  Buffer& message = port::inbox();
  std::optional<Session>& session = state().session;
  if (message.empty()) return malformed;
  const MessageKind kind{message.back()};
  message.pop_back();
  if (kind == MessageKind::view) return session && session->receive(message, Millis(now)) ? 0 : malformed;
  auto match_info = MatchInfo::read(message);
  if (!match_info) return malformed;
  return yield_match_info(session.emplace(std::move(*match_info), Millis(now)).match_info());
}

/// The inbox holds a column and a row for each unit.
[[clang::export_name("pick")]] void calabash_pick(Side side, bool ready) {
  const Buffer& cells = port::inbox();
  Pick pick{.side = side, .ready = ready};
  if (cells.size() != 2 * squad_size) return;
  for (std::size_t i = 0; i < squad_size; ++i) pick.formation[i] = {cells[2 * i], cells[2 * i + 1]};
  state().session->pick(pick);
}

[[clang::export_name("select")]] void calabash_select(double now, UnitId id) {
  if (index(id) < unit_count) state().session->select(id, Millis(now));
}

[[clang::export_name("steerNext")]] void calabash_steer_next(double now, bool backward) {
  state().session->steer_next(backward, Millis(now));
}

[[clang::export_name("aimAtNearest")]] void calabash_aim_at_nearest(double now) {
  state().session->aim_at_nearest(Millis(now));
}

[[clang::export_name("cast")]] void calabash_cast(double now, Slot slot) {
  state().session->cast(slot, Millis(now));
}

[[clang::export_name("nudge")]] void calabash_nudge(float x, float y) { state().session->nudge({x, y}); }

/// Yields the frame to draw, or nothing before the first view.
[[clang::export_name("frame")]] std::size_t calabash_frame(double now, float walk_x, float walk_y) {
  const auto showing = state().session->advance(Millis(now), {walk_x, walk_y});
  return showing ? yield_frame(*showing, state().session->match_info()) : 0;
}

/// Yields the next message for the host, if there is one.
[[clang::export_name("message")]] std::size_t calabash_message() {
  state().message = state().session->take_message();
  return port::yield(state().message);
}

/// Opens the segment of a replay that is in the inbox, and yields its match info.
[[clang::export_name("openSegment")]] int calabash_open_segment(int codec) {
  if (codec != record_version || !state().playback.open(port::inbox())) return malformed;
  return yield_match_info(state().playback.match_info());
}

[[clang::export_name("replayFrame")]] std::size_t calabash_replay_frame(float tick, bool jumped) {
  return yield_frame(state().playback.show(tick, jumped), state().playback.match_info());
}
}

}  // namespace parlor::calabash
