// The WebAssembly module's functions, which web/core.ts calls. Bytes pass through core/port.hpp.

#include <utility>

#include "core/port.hpp"
#include "royale/client/client.hpp"
#include "royale/client/frame.hpp"
#include "royale/client/prompt.hpp"
#include "royale/client/replay_frame.hpp"
#include "royale/client/scenery.hpp"

namespace parlor::royale {

namespace {

static_assert(std::to_underlying(fb::Action::MAX) == std::to_underlying(Verb::watch_next));
static_assert(std::to_underlying(fb::EffectKind::Blast) == std::to_underlying(EffectKind::blast));

struct Module {
  Client client;
  std::optional<Playback> playback;
  ReplayFrames replay_frames;
  Buffer commands;
  flatbuffers::FlatBufferBuilder builder;
};

Module& state() {
  static Module module;
  return module;
}

}  // namespace

extern "C" {

/// Yields the scenery if the message was a match info, and nothing for a view; -1 if it was malformed.
[[clang::export_name("receive")]] int royale_receive(double now) {
  const Client::Received received = state().client.receive(port::inbox(), Millis(now));
  if (received != Client::Received::match_info) return received == Client::Received::view ? 0 : -1;
  const Session& session = *state().client.session();
  write_scenery(session.match_info(), session.terrain().map(), state().builder);
  return static_cast<int>(port::yield_built(state().builder));
}

/// The place is that of a ping, or where a grenade should land.
[[clang::export_name("act")]] void royale_act(Verb verb, std::uint8_t argument, float x, float y) {
  Session* session = state().client.session();
  if (session != nullptr && session->started()) session->act(action_for(*session, verb, argument, {x, y}));
}

/// Yields the frame to draw, or nothing before the first view.
[[clang::export_name("frame")]] std::size_t royale_frame(double now, float walk_x, float walk_y, float aim_x,
                                                         float aim_y, bool firing) {
  Session* session = state().client.session();
  if (session == nullptr || !session->started()) return 0;
  session->advance(Millis(now), {{walk_x, walk_y}, {aim_x, aim_y}, firing});
  write_frame(*session, session->take_frame_events(), state().builder);
  return port::yield_built(state().builder);
}

/// Yields the next message for the host, if one is due.
[[clang::export_name("commands")]] std::size_t royale_commands() {
  Session* session = state().client.session();
  state().commands.clear();
  if (session != nullptr) session->write_commands(state().commands);
  return port::yield(state().commands);
}

/// Takes a segment of a replay, and yields the scenery; -1 if it is damaged.
[[clang::export_name("load")]] int royale_load(int codec) {
  std::optional<Playback>& slot = state().playback;
  Playback& playback = slot ? *slot : slot.emplace(codec);
  if (!playback.load(std::move(port::inbox()))) return -1;
  write_scenery(playback.stage().match_info, playback.stage().map, state().builder);
  return static_cast<int>(port::yield_built(state().builder));
}

/// Yields the frame at a moment in that segment; -1 if it is damaged. `following` is -1 for a free camera.
[[clang::export_name("replay")]] int royale_replay(float moment, bool jumped, int following, float x, float y,
                                                   float zoom_out) {
  std::optional<Playback>& playback = state().playback;
  if (!playback) return -1;
  auto reached = playback->seek(moment);
  if (!reached) return -1;
  if (jumped) reached->clear();
  const ReplayCamera camera{following >= 0 ? Somebody(following) : std::nullopt, {x, y}, zoom_out};
  state().replay_frames.write(*playback, *reached, camera, state().builder);
  return static_cast<int>(port::yield_built(state().builder));
}
}

}  // namespace parlor::royale
