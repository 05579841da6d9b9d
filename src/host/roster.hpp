#pragma once

#include <algorithm>
#include <cstdint>
#include <list>
#include <optional>
#include <unordered_map>

#include "engine/game.hpp"
#include "host/connection.hpp"
#include "host/limits.hpp"
#include "store/store.hpp"

namespace parlor {

enum class MemberId : std::uint32_t {};
/// New each time that a member turns voice on, so that a signal for an earlier session reaches nobody.
enum class VoiceId : std::uint32_t { off };

/// The team of those who do not mean to play.
constexpr int audience = -1;

/// A member's part in the room's match.
struct MemberSeat {
  Seat id{};
  bool watching = false;
  bool out = false;  ///< They are eliminated, or the match is over.
  bool at_stake = false;  ///< Leaving now would give up a match that has no save.
  std::string replay;  ///< The id that the match's replay will have in their library.
};

struct Member {
  MemberId id{};
  Profile profile;
  int team = 0;
  Connection* connection = nullptr;  ///< Set by `Roster::connect`.
  TimePoint dropped_at;  ///< While there is no connection.
  Duration round_trip{};
  std::optional<MemberSeat> seat;  ///< Only while the room has a match.
  bool ready = false;
  TokenBucket chat{limits::chat};
  VoiceId voice = VoiceId::off;
  TokenBucket voice_joins{limits::voice_joins};
  TokenBucket signals{limits::signals};

  [[nodiscard]] bool watching() const { return seat && seat->watching; }
  [[nodiscard]] bool has_player_seat() const { return seat && !seat->watching; }
  [[nodiscard]] PersonId person() const { return person_of(profile.id); }
  [[nodiscard]] bool playing() const { return has_player_seat() && !seat->out; }
  [[nodiscard]] bool is_teammate_of(const Member& other) const {
    return team == other.team && seat.has_value() == other.seat.has_value() && watching() == other.watching();
  }
  /// Does nothing while they are not connected.
  void send(Buffer message) const {
    if (connection != nullptr) connection->send(std::move(message));
  }
};

/// Who is in a room, in order of arrival, and on which team.
class Roster {
 public:
  /// A room in its maker's world file is `owned`: nobody else leads it, and a seat is reserved for them.
  Roster(ProfileId maker, bool owned) : maker_(maker), owned_(owned) {}

  [[nodiscard]] bool has_place_for(ProfileId profile, Seating seating) const;

  /// Puts them on the first team that has room, or else in the audience.
  Member& add(Profile profile, Seating seating);
  Member& add_to_audience(Profile profile);
  /// Takes them out of the audience. If every team is full, the latest player changes places with them.
  void make_player(Member& member, Seating seating);
  void remove(const Member& member);
  /// Replaces their connection, with null if it has dropped. Their voice goes off with the old one.
  void connect(Member& member, Connection* connection);
  /// Null if it is no member's current connection.
  [[nodiscard]] Member* at(const Connection& connection);

  template <class Predicate>
  Member* find(Predicate wanted) {
    for (Member& member : members_) {
      if (wanted(member)) return &member;
    }
    return nullptr;
  }
  Member* with_id(MemberId id) {
    return find([id](const Member& member) { return member.id == id; });
  }
  Member* with_profile(ProfileId id) {
    return find([id](const Member& member) { return member.profile.id == id; });
  }
  void broadcast(const Buffer& message) const {
    for (const Member& member : members_) member.send(message);
  }

  [[nodiscard]] ProfileId maker() const { return maker_; }
  /// The room's maker or, in their absence, whoever has been there longest. Null if nobody leads.
  [[nodiscard]] const Member* leader() const;
  /// The leader or, if they are in the audience, the first who is not. Null if everybody is.
  [[nodiscard]] const Member* first_player() const;
  [[nodiscard]] bool has_room_on(int team, Seating seating) const;
  /// Fills teams from the first, as after their size has changed.
  void regroup(Seating seating);

  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  /// How many are not in the audience.
  [[nodiscard]] int players() const;
  [[nodiscard]] bool anyone_playing() const { return std::ranges::any_of(members_, &Member::playing); }
  [[nodiscard]] auto begin() { return members_.begin(); }
  [[nodiscard]] auto end() { return members_.end(); }
  [[nodiscard]] auto begin() const { return members_.begin(); }
  [[nodiscard]] auto end() const { return members_.end(); }

 private:
  [[nodiscard]] int team_with_room(Seating seating) const;

  ProfileId maker_;
  bool owned_;
  std::list<Member> members_;
  std::unordered_map<const Connection*, Member*> connected_;
  std::uint32_t last_id_ = 0;
};

}  // namespace parlor
