#pragma once

#include <memory>
#include <optional>
#include <string>

#include "host/match_runner.hpp"
#include "host/room_lifecycle.hpp"
#include "host/room_saves.hpp"
#include "host/secrets.hpp"

namespace parlor {

namespace shell {
struct FromPage;
struct Signal;
}  // namespace shell

/// Who may come in.
struct RoomAccess {
  bool listed = false;
  Buffer password_hash;  ///< Empty for none.
  RemovedProfiles removed;
};

struct RoomSetup {
  const Game* game = nullptr;
  Options options;
  ProfileId maker{};
  bool start_at_once = false;  ///< When the maker arrives, without a lobby.
  std::optional<Document> world_file;  ///< See `WorldFileFormat`.
  std::shared_ptr<const Buffer> document;  ///< See `MatchSetup`.
  std::string document_id;
  std::string map_name;  ///< See `GameSelection`.
  /// The maker's save slot that the room is for. If another room holds it, they are sent there instead.
  std::optional<SlotKey> slot;
  bool resumes = false;  ///< Unless it has a lobby, it continues the maker's save without asking.

  // For a room that is opened again after a restart.
  std::optional<SlotKey> unfinished;  ///< Claimed only when the maker comes back.
  std::string code;
  RoomAccess access;
};

/// What closing a room does about a save that cannot be written.
enum class Unsaved : bool { keep_trying, discard };

/// A group of people: who may come in, who leads, their chat and their voice. It outlives its matches, each
/// of which is run by a `MatchRunner`. A member is known only by their connection, and no message names a
/// seat, so nobody can act for anybody else. An exception from a match closes its room, and goes no further.
class Room final : private RoomSaves::Listener {
 public:
  Room(RoomContext& context, RoomSetup setup, HostLink host);

  /// A profile that is already a member takes its place back, and evicts its old connection.
  std::expected<void, Dismissal> enter(const Profile& profile, std::string_view password,
                                       Connection& connection);
  /// The connection is lost. Its member's place is held for a while.
  void drop(const Connection& connection);
  /// False if the match finds the message malformed.
  [[nodiscard]] bool input(const Connection& connection, std::uint8_t round, Bytes message);
  void request(const Connection& connection, const shell::FromPage& message);
  /// Forwards a WebRTC signal in the sender's name, if both ends have voice on.
  void relay(const Connection& connection, const shell::Signal& signal);
  void note_latency(const Connection& connection, Duration round_trip);
  [[nodiscard]] Duration mean_tick_time() const { return runner_ ? runner_->mean_tick_time() : Duration{}; }
  /// Removes a member, as the leader can.
  void remove(MemberId id);
  /// Dismisses a member whose profile no longer exists. Their page signs in again, and may come back.
  void forget(ProfileId profile);
  /// Dismisses everybody. The room is destroyed once all is saved.
  void close(Dismissal why, Unsaved unsaved = Unsaved::keep_trying);
  /// Keeps the room open for somebody who has been sent to it. False if it is about to be destroyed.
  bool keep_open();
  /// Starts no more matches. It closes when nobody is playing one, or else at the deadline.
  void drain(TimePoint deadline);

 private:
  // room_members.cpp: who is in the room.
  std::expected<Member*, Dismissal> admit(const Profile& profile, std::string_view password);
  /// Whether the last free seat is reserved for somebody else: the owner of the save that is being played, or
  /// is about to be.
  [[nodiscard]] bool reserves_last_seat_from(ProfileId profile);
  [[nodiscard]] Buffer hash_password(std::string_view password) const;
  void dismiss(Member& member, Dismissal why);
  void expel(Member& member);

  // room_requests.cpp: what members ask for, including chat and voice.
  void member_request(Member& member, const shell::FromPage& message);
  void leader_request(Member& leader, const shell::FromPage& message);
  void pick_team(Member& member, int team);
  void change_option(Member& leader, const std::string& key, const std::string& value);
  void say(Member& speaker, std::string_view typed, bool team_only);
  void set_voice(Member& member, bool on);

  // room_matches.cpp: from one match to the next.
  void start_match();
  void load_save(ProfileId owner, bool from_lobby);
  void on_save_loaded(std::optional<StoredSave> save) override;
  void on_load_cancelled(const std::optional<Error>& refusal) override;
  void on_score_ranked(PersonId person, int rank) override;
  void begin_match(ProfileId owner, std::optional<SavedGame> save);
  void end_match();
  void remove_match();
  [[nodiscard]] bool everyone_ready() const;
  /// Whether the match has nobody to play it and nothing more to show, so that it is to end.
  [[nodiscard]] bool is_deserted() const;
  [[nodiscard]] bool owns_unfinished_game(ProfileId profile) const {
    return unfinished_ && unfinished_->owner == profile;
  }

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
  void broadcast_state();
  /// Stores the room, so that its link works after a restart.
  void persist();
  void set_timer();
  void on_timer();
  void dismiss_all(Dismissal why);
  void fail(const std::exception& failure);
  void finish();
  [[nodiscard]] bool has_unsaved_work() const {
    return saves_.has_unsaved_work() || totals_->busy() || (runner_ && runner_->has_unsaved_work());
  }
  [[nodiscard]] bool cannot_save() const {
    return saves_.cannot_save() || totals_->failing() || (runner_ && runner_->cannot_save());
  }
  [[nodiscard]] TimePoint now() const { return context_.loop.now(); }
  [[nodiscard]] TimePoint idle_at() const {
    return active_at_ + std::chrono::minutes(context_.limits.idle_minutes);
  }

  RoomContext& context_;
  HostLink host_;
  GameSelection selection_;
  MatchLabel fixed_options_;  ///< See `Game::fixed_options`. A value is empty if there is none to show.

  Roster roster_;
  RoomAccess access_;
  TokenBucket password_tries_{context_.limits.password_tries()};
  std::uint32_t last_voice_ = 0;

  bool start_at_once_;  ///< See `RoomSetup`.
  /// The slot of a game that has not ended, which continues when its owner comes back to the room.
  std::optional<SlotKey> unfinished_;
  RoomSaves saves_{context_, host_, selection_, roster_, *this};
  std::shared_ptr<TotalsWriter> totals_ = new_totals_writer();
  std::unique_ptr<MatchRunner> runner_;  ///< Null in `Phase::lobby`.
  std::uint8_t round_ = 0;  ///< Of the latest match. See `shell_channel`.

  RoomLifecycle lifecycle_;
  Dismissal closed_because_{};  ///< While it is closed.
  TimePoint deadline_;  ///< While it is draining or stopping.
  TimePoint expires_at_;  ///< If it is empty then.
  TimePoint active_at_;  ///< When somebody last did something.

  bool changed_ = false;  ///< Since the last broadcast.
  SaveStatus save_status_;  ///< As last broadcast.
  std::optional<StoredRoom> stored_;
  TimePoint stored_at_;
  std::optional<TimePoint> timer_due_;
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
