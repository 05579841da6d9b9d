#include "host/listing.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/pack.hpp"

namespace parlor {

bool Listing::has_people() const { return std::ranges::any_of(info.members, &MemberInfo::connected); }

bool Listing::matches(const RoomFilter& filter) const {
  return maker == filter.profile || (slot && (slot == filter.slot || slot->owner == filter.profile)) ||
         (world_file && (world_file->id == filter.world || world_file->owner == filter.profile));
}

nlohmann::json describe(std::string_view code, const Listing& room) {
  const auto& [summary, members] = room.info;
  const auto leader = std::ranges::find_if(members, &MemberInfo::leads);
  return {{"code", code},
          {"game", room.game->id()},
          {"leader", leader != members.end() ? leader->profile.name : ""},
          {"members", members.size()},
          {"players", summary.players},
          {"seats",
           summary.is_party ? std::max(summary.places.seats, summary.seating.seats) : summary.seating.seats},
          {"playing", summary.phase == Phase::playing},
          {"locked", summary.locked},
          {"party", summary.is_party},
          {"quick", summary.is_quick},
          {"pack", summary.pack.game ? nlohmann::json(summary.pack.game->pack()->name) : nlohmann::json()}};
}

}  // namespace parlor
