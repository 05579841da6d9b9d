// The WebAssembly module's functions, which web/core.ts calls. Bytes pass through core/port.hpp.

#include <utility>

#include "core/port.hpp"
#include "royale/client/client.hpp"
#include "royale/client/frame.hpp"
#include "royale_generated.h"

namespace parlor::royale {

namespace {

static_assert(std::to_underlying(fb::Action::MAX) == std::to_underlying(Verb::watch_next));
static_assert(std::to_underlying(fb::EffectKind::Death) == std::to_underlying(EffectKind::death));

struct Module {
  Client client;
  Buffer commands;
  flatbuffers::FlatBufferBuilder builder;
};

Module& state() {
  static Module module;
  return module;
}

}  // namespace

extern "C" {

/// Yields the scenery if the message was a briefing, and nothing for a view; -1 if it was malformed.
[[clang::export_name("receive")]] int royale_receive(double now) {
  const Client::Received received = state().client.receive(port::inbox(), Millis(now));
  if (received != Client::Received::briefing) return received == Client::Received::view ? 0 : -1;
  write_scenery(*state().client.session(), state().builder);
  return static_cast<int>(port::yield_built(state().builder));
}

[[clang::export_name("act")]] void royale_act(Verb verb, std::uint8_t argument, float x, float y) {
  Session* session = state().client.session();
  if (session == nullptr) return;
  const Map& map = session->terrain().map();
  const Vec2 place = map.box_of(map.walls().bounds().grown(-1)).nearest_to({x, y});
  session->act({verb, argument, map.tile_of(place)});
}

/// Yields the frame to draw, or nothing before the first view.
[[clang::export_name("frame")]] std::size_t royale_frame(double now, float walk_x, float walk_y, float aim_x,
                                                         float aim_y, bool firing) {
  Session* session = state().client.session();
  if (session == nullptr || !session->started()) return 0;
  session->advance(Millis(now), {{walk_x, walk_y}, {aim_x, aim_y}, firing});
  write_frame(*session, session->take_happenings(), state().builder);
  return port::yield_built(state().builder);
}

/// Yields the next message for the host, if one is due.
[[clang::export_name("commands")]] std::size_t royale_commands() {
  Session* session = state().client.session();
  state().commands.clear();
  if (session != nullptr) session->write_commands(state().commands);
  return port::yield(state().commands);
}
}

}  // namespace parlor::royale
