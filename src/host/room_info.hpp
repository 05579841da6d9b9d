// A copy of a room's state, for the host's directory, which runs on another loop.

#pragma once

#include <string>
#include <vector>

#include "host/messages.hpp"

namespace parlor {

struct MemberInfo {
  MemberId id{};
  Profile profile;
  bool connected = false;
  bool leads = false;
};

struct RoomInfo {
  RoomSummary summary;
  std::vector<MemberInfo> members;
};

}  // namespace parlor
