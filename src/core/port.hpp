// How bytes pass between a WebAssembly module and its page. web/engine/wasm.ts is the other end.

#pragma once

#include "core/bytes.hpp"

namespace parlor::port {

/// What the page put in last.
Buffer& inbox();

/// Returns the count of the bytes, for an exported function to return. They must last until the next call.
std::size_t yield(Bytes bytes);

/// The same for a finished FlatBuffer.
std::size_t yield_built(const auto& builder) {
  return yield({builder.GetBufferPointer(), builder.GetSize()});
}

}  // namespace parlor::port
