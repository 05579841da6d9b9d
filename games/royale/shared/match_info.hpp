#pragma once

#include <flatbuffers/flatbuffers.h>

#include <optional>

#include "core/bytes.hpp"
#include "royale/shared/flight.hpp"
#include "royale/shared/landscape.hpp"

namespace parlor::royale {

namespace fb {
struct MatchInfo;
}

/// Sent once to each client: the rules that it predicts and draws by, and the landscape.
struct MatchInfo {
  Rules rules;
  Landscape landscape;
  int team_size = 1;
  Goal goal = Goal::survive;
  Flight flight;

  /// Nothing if nobody can be called back in this match.
  [[nodiscard]] std::optional<Beacons> if_beacons_count(Beacons spent) const {
    return team_size > 1 && !has_respawns(goal) ? std::optional(spent) : std::nullopt;
  }
};

flatbuffers::Offset<fb::MatchInfo> pack_match_info(flatbuffers::FlatBufferBuilder& builder,
                                                   const MatchInfo& match_info);
Buffer encode_match_info(const MatchInfo& match_info);
std::optional<MatchInfo> decode_match_info(Bytes message);

}  // namespace parlor::royale
