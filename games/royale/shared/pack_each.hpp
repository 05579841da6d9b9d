#pragma once

#include <flatbuffers/flatbuffers.h>

#include "core/mapped.hpp"

namespace parlor::royale {

/// A vector of what `pack` makes of each element.
template <class Things, class Pack>
auto pack_each(flatbuffers::FlatBufferBuilder& builder, const Things& things, Pack pack) {
  const auto all = mapped(things, pack);
  if constexpr (requires { all[0].IsNull(); }) {
    return builder.CreateVector(all);
  } else {
    return builder.CreateVectorOfStructs(all);
  }
}

}  // namespace parlor::royale
