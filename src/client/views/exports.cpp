// views.wasm plays the replays of any game that has no client of its own, because each of its records is a
// whole view that the page can read. web/engine/view-client.ts calls it.

#include "client/exports.hpp"

#include "client/view_replay.hpp"

namespace parlor {

namespace {

ViewReplay replay;

}  // namespace

Client& wasm::client() { return replay; }

[[clang::export_name("nextView")]] std::size_t next_view() { return wasm::output(replay.next_view()); }

}  // namespace parlor
