#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "host/evening.hpp"
#include "host/party.hpp"
#include "host/quick_seats.hpp"
#include "host/room_lifecycle.hpp"
#include "host/room_saves.hpp"
#include "host/round.hpp"
#include "host/secrets.hpp"

namespace parlor {

namespace shell {
struct FromPage;
struct Report;
struct Signal;
}  // namespace shell

/// Who may come in.
struct RoomAccess {
  bool listed = false;
  Buffer password_hash;  ///< Empty for none.
  RemovedProfiles removed;
};

struct RoomSetup {
  GameSelection selection;
  ProfileId maker{};
  bool start_at_once = false;  ///< When the maker arrives, without a lobby.
  /// The maker's save slot that the room is for. If another room holds it, they are sent there instead.
  std::optional<SlotKey> slot;
  Party party;
  /// For a room of quick play, which has no maker: when its match starts at the latest.
  std::optional<TimePoint> quick_start;

  // For a room that is opened again after a restart.
  std::optional<SlotKey> unfinished;  ///< Claimed only when the maker comes back.
  std::string code;
  RoomAccess access;
  Evening evening;
  bool match_lost = false;
};

/// What closing a room does about a save that cannot be written.
enum class Unsaved : bool { keep_trying, discard };

/// Whether a profile's name and chat are to go with it, as they do when it is deleted.
enum class Erasure : bool { no, yes };

/// A group of people: who may come in, who leads, their chat, their voice and their standings. It outlives
/// its choice of game and its rounds. A member is known only by their connection, and no message names a
/// seat, so nobody can act for anybody else. An exception from a match closes its room, and goes no further.
class Room final : private RoomSaves::Listener {
 public:
  Room(RoomContext& context, RoomSetup setup, HostLink host);

  /// A profile that is already a member takes its place back, and evicts its old connection. A new match
  /// waits for a page that `draws`.
  std::expected<void, Dismissal> enter(const Visitor& visitor, std::string_view password,
                                       Connection& connection, bool draws);
  /// A display has no seat and no say, and may have the same profile as a member.
  std::expected<void, Dismissal> enter_as_display(const Visitor& visitor, std::string_view password,
                                                  Connection& connection);
  /// A member as the room knows them. Nothing if they are none.
  std::optional<Visitor> as_visitor(ProfileId profile);
  /// For somebody who has typed the short code: whether they may have the link. They ask until they are told.
  void knock(const Profile& profile, const Answer& answer);
  /// The connection is lost. Its member's place is held for a while.
  void drop(const Connection& connection);
  /// False if the match finds the message malformed.
  [[nodiscard]] bool input(const Connection& connection, std::uint8_t channel, Bytes message);
  void request(const Connection& connection, const shell::FromPage& message);
  /// Forwards a WebRTC signal in the sender's name, if both ends have voice on.
  void relay(const Connection& connection, const shell::Signal& signal);
  void note_latency(const Connection& connection, Duration round_trip);
  [[nodiscard]] Duration mean_tick_time() const { return round_.mean_tick_time(); }
  /// For the request's owner, who must lead the room or, while it is empty, have made it.
  void change_game(const GameRequest& request, const Answer& answer);
  /// Removes a member, as the leader can.
  void remove(MemberId id);
  /// Dismisses a member whose profile no longer exists. Their page signs in again, and may come back.
  void forget(ProfileId profile, Erasure erasure);
  /// Applies the mutes and bans that are now in force.
  void review_restrictions();

  /// In a room of quick play: keeps places for the whole group, or refuses with `in_match` or `team_full`.
  Expected<void> reserve(const QuickGroup& group);
  /// Takes back the places of people who are waiting, and sends them on to `other_room` if there is one.
  void withdraw(const std::vector<ProfileId>& group, const std::string& other_room);
  /// Sends some of this room's party to a room of quick play, and waits for them to come back.
  void send_to_quick_play(const std::vector<ProfileId>& group, const std::string& code);
  /// Dismisses everybody. The room is destroyed once all is saved.
  void close(Dismissal why, Unsaved unsaved = Unsaved::keep_trying);
  /// Keeps the room open for somebody who has been sent to it. False if it is about to be destroyed.
  bool keep_open();
  /// Starts no more matches. It closes when nobody is playing one, or else at the deadline.
  /// `why` is `stopping` or `moved`.
  void drain(TimePoint deadline, Dismissal why);
  /// Another node has taken it over. What it has not saved is given up, and its matches count for nobody.
  void evict();
  void note_database_away(bool is_away);

 private:
  struct Knock {
    Profile profile;
    TimePoint expires_at;
  };
  struct QuickStart {
    TimePoint due_at;
    QuickSeats seats;
    bool has_started = false;
    std::optional<TimePoint> drains_until;  ///< Its node is draining, and it does too once it has started.
    bool was_refused = false;  ///< The host was too busy, so it waits until `due_at` even when full.
  };
  struct PastMember {
    MemberId id{};
    Profile profile;
    std::string address;
  };
  struct GameSwitch {
    GameRequest request;
    Answer answer;
    bool selecting = false;  ///< The last game has ended, and the next is being looked up.
  };

  // room_members.cpp: who is in the room.
  std::expected<void, Dismissal> check_access(const Profile& profile, std::string_view password);
  std::expected<Member*, Dismissal> admit(const Profile& profile, std::string_view password);
  /// Whether the last free seat is reserved for somebody else: the owner of the world or the save that is
  /// being played, or is about to be.
  [[nodiscard]] bool reserves_last_seat_from(ProfileId profile);
  [[nodiscard]] Buffer hash_password(std::string_view password) const;
  /// Whether they cannot have come by the list of rooms alone.
  [[nodiscard]] bool is_friend(ProfileId profile, std::string_view password) const;
  /// Sends a newcomer what they have missed.
  void greet(const Member& member) const;
  void answer_knock(ProfileId profile, bool admits);
  void dismiss(Member& member, Dismissal why);
  void expel(Member& member);
  /// The lobby's teams and audience, which may hold more people than one match.
  [[nodiscard]] Seating places() const;
  [[nodiscard]] int capacity() const;
  [[nodiscard]] Format format() const { return selection_.world_file ? Format::single : party_.format; }
  /// Whose save or world is being played, or else who made the room.
  [[nodiscard]] ProfileId owner() const;
  void become_party();

  // room_requests.cpp: what members ask for, including chat and voice.
  void member_request(Member& member, const shell::FromPage& message);
  void leader_request(Member& leader, const shell::FromPage& message);
  /// False if it is not one about who may come in or who leads.
  bool access_request(const Member& leader, const shell::FromPage& message);
  void set_listed(bool listed);
  void pick_team(Member& member, int team);
  void change_option(Member& leader, const std::string& key, const std::string& value);
  void rename(Member& member, std::string_view typed, int avatar);
  void say(Member& speaker, std::string_view typed, bool team_only);
  void set_voice(Member& member, bool on);
  [[nodiscard]] bool limits_voice() const;
  [[nodiscard]] bool may_hear(const Member& one, const Member& other) const {
    return !limits_voice() || one.circle == other.circle;
  }

  // room_moderation.cpp: reports, mutes and bans.
  void report(Member& reporter, const shell::Report& complaint);
  /// False, and they are told why, if they are muted.
  static bool may_speak(const Member& member);
  void restrict(MemberId id, const Restrictions& restrictions);

  // room_quick_play.cpp: a room whose people quick play has placed.
  std::expected<Member*, Dismissal> admit_with_ticket(const Profile& profile);
  void advance_quick_start();
  void rate_duel(std::span<const PersonResult> results);

  // room_games.cpp: from one game to the next.
  /// With the options and the pack that it was last played with, on behalf of the leader.
  [[nodiscard]] GameRequest request_for(const Game& game) const;
  [[nodiscard]] GameRequest request_again() const {
    return request_for(*find_game(context_.games, selection_.game->id()));
  }
  void choose_game(const Game& game);
  void choose_pack(const std::string& document);
  [[nodiscard]] Seating last_seating(const Game& game) const;
  [[nodiscard]] Options last_options(const Game& game) const;
  void begin_switch(GameRequest request, Answer answer = {});
  void advance_switch();
  void on_selected(const GameSelection& selection);
  void apply_selection(GameSelection selection);
  void end_switch(const Expected<void>& outcome);
  void call_vote();
  void advance_vote();
  [[nodiscard]] std::vector<GameOffer> offers() const;

  // room_rounds.cpp: from one round to the next.
  void begin_countdown();
  void advance_countdown();
  void start_round();
  /// Whether the room's thread has time for its next round. If not, everybody is told.
  bool reserve_tick_time();
  /// Gives up whatever was about to start a round or choose a game: a countdown, a vote or the load of a
  /// save.
  void cancel_start();
  void load_save(ProfileId owner, bool from_lobby);
  void on_save_loaded(std::optional<StoredSave> save, std::shared_ptr<const Game> own_game) override;
  void on_load_cancelled(const std::optional<Error>& refusal) override;
  void on_score_ranked(PersonId person, int rank) override;
  /// `saved` is for a single match that has a slot.
  void begin_round(const std::vector<Heat>& heats, std::optional<MatchSave> saved = {});
  void update_round();
  void end_round();
  void remove_round();
  void refuse_start(const Error& refusal);
  [[nodiscard]] bool everyone_ready() const;
  /// Whether the round has nobody to play it and nothing more to show, so that it is to end.
  [[nodiscard]] bool is_deserted() const;
  [[nodiscard]] bool owns_unfinished_game(ProfileId profile) const {
    return unfinished_ && unfinished_->owner == profile;
  }

  // room_seats.cpp: who plays and watches which match.
  /// Connects their seat, or finds them one as a player or else as a watcher.
  void seat(Member& member);
  bool seat_as_player(Member& member, MatchRunner& match, int team);
  [[nodiscard]] bool may_take_seat(const Member& member);
  void watch(Member& member, std::uint8_t channel);
  void update_displays();
  void send_views();
  [[nodiscard]] std::vector<MatchSummary> summarize_matches() const;

  // room_evening.cpp: matchmaking and standings.
  /// Those who mean to play, in the order in which they get seats.
  [[nodiscard]] std::vector<Contestant> contestants() const;
  /// Empty if a tournament has just ended without another match.
  Expected<std::vector<Heat>> plan_round();
  Expected<std::vector<Heat>> plan_tournament_round();
  void set_format(Format format);
  void score_round();
  void score_contest(const MatchLabel& label, std::vector<PersonResult> results);
  void hide_erased_names(std::span<PersonResult> results) const;
  void end_evening();
  /// Stores it, and sends it to everybody.
  void publish_evening();

  // room.cpp: the life cycle.

  /// Wraps every call from outside.
  template <class Work>
  void guarded(const Work& work) {
    try {
      work();
    } catch (const std::exception& failure) {
      fail(failure);
    }
  }
  /// Runs `work` and then `update`, guarded.
  void dispatch(const Loop::Callback& work) override;
  /// Makes the transitions that are due, sends members what has changed, and sets the timer.
  void update();
  std::shared_ptr<TotalsWriter> new_totals_writer();
  [[nodiscard]] RoomSummary summarize() const;
  void broadcast_state();
  [[nodiscard]] std::uint64_t own_state_of(const Member& reader) const;
  /// Stores the room, so that its link works after a restart.
  void persist();
  void set_timer();
  void on_timer();
  void dismiss_all(Dismissal why);
  void fail(const std::exception& failure);
  void abandon_round();
  /// Whether members are shown the time until the host stops.
  [[nodiscard]] bool warns_of_stop() const;
  void finish();
  [[nodiscard]] bool has_unsaved_work() const {
    return saves_.has_unsaved_work() || totals_->busy() || round_.has_unsaved_work();
  }
  /// One that has neither a save nor a world.
  [[nodiscard]] bool has_unsaved_match() const {
    return lifecycle_.is(Activity::playing) && !unfinished_ && !selection_.world_file;
  }
  [[nodiscard]] bool cannot_save() const {
    return saves_.cannot_save() || totals_->failing() || round_.cannot_save();
  }
  [[nodiscard]] TimePoint now() const { return context_.loop.now(); }
  [[nodiscard]] TimePoint idle_at() const {
    return active_at_ + std::chrono::minutes(context_.limits.idle_minutes);
  }

  RoomContext& context_;
  HostLink host_;
  GameSelection selection_;
  MatchLabel fixed_options_ = selection_.fixed_options();
  Party party_;
  Evening evening_;
  Buffer evening_message_;  ///< Empty while there is nothing to show.

  ProfileId maker_;
  Roster roster_;
  RoomAccess access_;
  TokenBucket password_tries_{context_.limits.password_tries()};
  std::vector<Knock> knocks_;
  std::deque<ChatLine> recent_chat_;
  std::deque<PastMember> past_members_;
  std::uint32_t last_voice_ = 0;
  std::optional<QuickStart> quick_;
  /// Callbacks from the store hold it weakly.
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();

  bool start_at_once_;  ///< See `RoomSetup`.
  /// The slot of a game that has not ended, which continues when its owner comes back to the room.
  std::optional<SlotKey> unfinished_;
  RoomSaves saves_{context_, host_, selection_, roster_, *this};
  std::shared_ptr<TotalsWriter> totals_ = new_totals_writer();
  Round round_;
  std::uint8_t last_channel_ = 0;  ///< Of the latest match. See `shell_channel`.
  /// Callbacks hold it weakly: while it exists, so does the room.
  std::shared_ptr<GameSwitch> switch_;

  RoomLifecycle lifecycle_;
  Dismissal closed_because_{};  ///< While it is draining or closed.
  bool match_lost_;  ///< With the host that last had the room, until the next round.
  bool is_database_away_ = false;
  bool warned_of_stop_ = false;
  TimePoint deadline_;  ///< While it is draining or stopping.
  TimePoint activity_ends_at_;  ///< While it is voting or counting down.
  TimePoint expires_at_;  ///< If it is empty then.
  TimePoint party_back_by_;  ///< From quick play.
  TimePoint active_at_;  ///< When somebody last did something.
  TimePoint displays_move_at_;  ///< To the round's next match.

  bool changed_ = false;  ///< Since the last broadcast.
  TimePoint next_broadcast_at_;
  bool owes_broadcast_ = false;
  SaveStatus save_status_;  ///< As last broadcast, as is the next.
  std::vector<MatchSummary> match_summaries_;
  TimePoint summarized_at_;
  std::optional<StoredRoom> stored_;
  TimePoint stored_at_;
  std::optional<TimePoint> timer_due_;
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
