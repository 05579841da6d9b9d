// A room as it is seen from outside its loop.

#pragma once

#include <string>
#include <vector>

#include "host/messages.hpp"

namespace parlor {

struct MemberCard {
  MemberId id{};
  Profile profile;
  bool connected = false;
  bool leads = false;
};

struct RoomCard {
  RoomSummary summary;
  std::vector<MemberCard> members;
};

}  // namespace parlor
