// A match info as a joining client is sent it. Replays store the FlatBuffer of match_info.hpp, which can
// gain fields; this bit stream has the same content in well under half of the bytes.

#pragma once

#include "royale/shared/match_info.hpp"

namespace parlor::royale {

Buffer encode_join(const MatchInfo& match_info);
/// Safe on any bytes.
std::optional<MatchInfo> decode_join(Bytes message);

}  // namespace parlor::royale
