// How bytes pass between a WebAssembly module and its page, for a game that adds exports of its own.
// web/engine/wasm.ts is the other end.

#pragma once

#include "client/client.hpp"

namespace parlor::wasm {

/// Each game's client/exports.cpp defines this.
Client& client();

/// The bytes that the page wrote before the current call.
Bytes input();

/// Offers bytes to the page, and returns their count for the export to return. They must stay valid until the
/// next call.
std::size_t output(Bytes bytes);

}  // namespace parlor::wasm
