#pragma once

#include <cstdint>
#include <list>
#include <optional>

#include "game/game.hpp"
#include "host/connection.hpp"
#include "host/limits.hpp"
#include "store/store.hpp"

namespace parlor {

enum class MemberId : std::uint32_t {};

struct Member {
  MemberId id{};
  Profile profile;
  int team = 0;
  Connection* connection = nullptr;
  TimePoint dropped_at;  ///< While there is no connection.
  Duration round_trip{};
  std::optional<Seat> seat;
  bool out = false;  ///< Their part in the match is over.
  bool tallied = false;
  bool ready = false;
  Allowance chat{limits::chat};

  [[nodiscard]] bool playing() const { return seat && !out; }
};

/// Who is in a room, in order of arrival, and on which team.
class Roster {
 public:
  explicit Roster(ProfileId maker) : maker_(maker) {}

  /// Puts them on the first team that has room.
  Member& add(Profile profile, Seating seating);
  void remove(const Member& member) {
    members_.remove_if([&](const Member& one) { return &one == &member; });
  }

  template <class Wanted>
  Member* find(Wanted wanted) {
    for (Member& member : members_) {
      if (wanted(member)) return &member;
    }
    return nullptr;
  }

  [[nodiscard]] ProfileId maker() const { return maker_; }
  /// The room's maker or, in their absence, whoever has been there longest. Null in an empty room.
  [[nodiscard]] const Member* leader() const;
  [[nodiscard]] bool has_room_on(int team, Seating seating) const;
  /// Fills teams from the first, as after their size has changed.
  void regroup(Seating seating);

  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  [[nodiscard]] auto begin() { return members_.begin(); }
  [[nodiscard]] auto end() { return members_.end(); }
  [[nodiscard]] auto begin() const { return members_.begin(); }
  [[nodiscard]] auto end() const { return members_.end(); }

 private:
  ProfileId maker_;
  std::list<Member> members_;
  std::uint32_t last_id_ = 0;
};

}  // namespace parlor
