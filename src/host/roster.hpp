#pragma once

#include <algorithm>
#include <cstdint>
#include <list>
#include <map>
#include <optional>

#include <boost/container/flat_map.hpp>

#include "engine/game.hpp"
#include "host/connection.hpp"
#include "host/limits.hpp"
#include "store/store.hpp"

namespace parlor {

class MatchRunner;

enum class MemberId : std::uint32_t {};
/// New each time that a member turns voice on, so that a signal for an earlier session reaches nobody.
enum class VoiceId : std::uint32_t { off };

/// Those who came together. Unless the owner allows more, voice stays within a circle.
enum class VoiceCircle : std::uint32_t {};
constexpr VoiceCircle friends_circle{};

/// The team of those who are not to play.
constexpr int audience = -1;

/// A member's part in one of the room's matches.
struct MemberSeat {
  MatchRunner* match = nullptr;
  std::uint8_t channel = 0;  ///< That match's.
  Seat id{};
  int team = audience;  ///< In that match.
  bool watching = false;
  bool out = false;  ///< They are eliminated, or the match is over.
  bool at_stake = false;  ///< Leaving now would give up a match that has no save.
  std::string replay;  ///< The id that the match's replay will have in their library.
};

/// A person in a room, or a display.
struct Member {
  // Every tick reads these, so they come first, in one cache line.
  Connection* connection = nullptr;  ///< Set by `Roster::connect`.
  bool is_display = false;
  bool follows_feed = false;  ///< See `DelayedFeed`.
  std::optional<MemberSeat> seat;  ///< Only during a round.

  MemberId id{};
  Profile profile;
  std::string address;
  std::int64_t muted_until = 0;  ///< In Unix seconds.
  VoiceCircle circle = friends_circle;
  std::string last_replay;  ///< Of the last match that they had a seat in.
  /// Their own part of the last room state that they were sent. See `Room::broadcast_state`.
  std::optional<std::uint64_t> state_sent;
  int team = 0;  ///< In the lobby. Without teams, it only numbers their place.
  bool sits_out = false;  ///< They are in the audience by choice.
  std::map<int, int> last_teams;  ///< By the size of teams, so that a change of game does not break them up.
  TimePoint dropped_at;  ///< While there is no connection.
  Duration round_trip{};
  bool ready = false;
  bool loading = false;  ///< Their page is fetching the room's game.
  /// The channel of the last match that their page has drawn. Nothing if it is a client that does not draw.
  std::optional<std::uint8_t> drawn;
  const Game* vote = nullptr;
  TokenBucket chat{limits::chat};
  TokenBucket reactions{limits::reacting};
  TokenBucket reports{limits::reporting};
  VoiceId voice = VoiceId::off;
  TokenBucket voice_joins{limits::voice_joins};
  TokenBucket signals{limits::signals};

  [[nodiscard]] bool watching() const { return seat && seat->watching; }
  [[nodiscard]] bool has_player_seat() const { return seat && !seat->watching; }
  [[nodiscard]] bool plays_in(const MatchRunner& match) const {
    return has_player_seat() && seat->match == &match;
  }
  [[nodiscard]] PersonId person() const { return person_of(profile.id); }
  [[nodiscard]] bool playing() const { return has_player_seat() && !seat->out; }
  [[nodiscard]] bool is_teammate_of(const Member& other) const {
    if (!seat || !other.seat) return !seat && !other.seat && team == other.team;
    return seat->match == other.seat->match && seat->team == other.seat->team;
  }
  /// Does nothing while they are not connected.
  void send(Bytes message) const {
    if (connection != nullptr) connection->send(message);
  }
};

/// Who is in a room, in order of arrival, and on which team. Displays are kept apart, and are not counted.
class Roster {
 public:
  /// A room that was made in its leader's world is `owned`: nobody else leads it.
  Roster(ProfileId leader, bool owned) : chosen_leader_(leader), owned_(owned) {}

  /// Puts them on the first team that has room, or else in the audience.
  Member& add(Profile profile, Seating seating);
  Member& add_to_audience(Profile profile);
  Member& add_display(Profile profile);
  /// Takes them out of the audience. If every team is full, the latest player changes places with them.
  void make_player(Member& member, Seating seating);
  void remove(const Member& member);
  /// Replaces their connection, with null if it has dropped. Their voice goes off with the old one.
  void connect(Member& member, Connection* connection);
  /// Null if it is no member's or display's current connection.
  [[nodiscard]] Member* at(const Connection& connection);

  /// With many rooms, the members and their connections have left the cache since the last tick. Asking for
  /// all at once lets the waits overlap.
  void prefetch() const;

  template <class Predicate>
  Member* find(Predicate wanted) {
    for (Member& member : members_) {
      if (wanted(member)) return &member;
    }
    return nullptr;
  }
  /// A member or a display.
  Member* with_id(MemberId id);
  Member* with_profile(ProfileId id) {
    return find([id](const Member& member) { return member.profile.id == id; });
  }
  Member* with_person(PersonId person) {
    return find([person](const Member& member) { return member.person() == person; });
  }
  /// Displays too.
  void for_each_connected(const auto& visit) const {
    for (const std::list<Member>* list : {&members_, &displays_}) {
      for (const Member& member : *list) {
        if (member.connection != nullptr) visit(member);
      }
    }
  }
  void broadcast(const Buffer& message) const {
    for_each_connected([&](const Member& member) { member.send(message); });
  }

  /// The chosen leader or, in their absence, whoever has been there longest. Null if nobody leads.
  [[nodiscard]] const Member* leader() const;
  [[nodiscard]] ProfileId chosen_leader() const { return chosen_leader_; }
  void choose_leader(ProfileId profile) { chosen_leader_ = profile; }
  void disown() { owned_ = false; }

  /// Whether their circle has, or may get, anybody else.
  [[nodiscard]] bool has_company(const Member& member) const {
    return member.circle == friends_circle ||
           std::ranges::count(members_, member.circle, &Member::circle) > 1;
  }

  [[nodiscard]] bool has_room_on(int team, Seating seating) const;
  /// After the seating has changed. People get back the team that they last had of that size, and those who
  /// were waiting for a seat get any that are free.
  void regroup(Seating before, Seating after);

  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  /// How many are not in the audience.
  [[nodiscard]] int players() const;
  [[nodiscard]] bool anyone_playing() const { return std::ranges::any_of(members_, &Member::playing); }
  [[nodiscard]] auto begin() { return members_.begin(); }
  [[nodiscard]] auto end() { return members_.end(); }
  [[nodiscard]] auto begin() const { return members_.begin(); }
  [[nodiscard]] auto end() const { return members_.end(); }
  [[nodiscard]] std::list<Member>& displays() { return displays_; }
  [[nodiscard]] const std::list<Member>& displays() const { return displays_; }

 private:
  [[nodiscard]] int team_with_room(Seating seating) const;

  ProfileId chosen_leader_;
  bool owned_;
  std::list<Member> members_;
  std::list<Member> displays_;
  /// Every input looks here, and a flat map stays in the cache.
  boost::container::flat_map<const Connection*, Member*> connected_;
  std::uint32_t last_id_ = 0;
};

}  // namespace parlor
