#pragma once

#include <map>
#include <set>
#include <vector>

#include "host/roster.hpp"

namespace parlor {

/// Those who pressed Quick play together.
struct QuickGroup {
  std::vector<ProfileId> people;
  std::set<ProfileId> strangers;  ///< Those of them who had no voice with the others.
};

/// The places that quick play has promised in one room.
class QuickSeats {
 public:
  struct Ticket {
    int team = 0;
    std::uint32_t group = 0;
    VoiceCircle circle{};
  };

  /// For all of the group or none. It is on one team if it fits, and otherwise on as few as it can be.
  bool reserve(const QuickGroup& group, Seating seating);
  void release(ProfileId profile) { tickets_.erase(profile); }

  /// Null if they have none.
  [[nodiscard]] const Ticket* find(ProfileId profile) const;
  [[nodiscard]] int size() const { return static_cast<int>(tickets_.size()); }

 private:
  std::map<ProfileId, Ticket> tickets_;
  std::uint32_t last_number_ = 0;
};

}  // namespace parlor
