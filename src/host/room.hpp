#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "engine/game.hpp"
#include "host/host_services.hpp"
#include "host/ice_servers.hpp"
#include "host/meters.hpp"
#include "host/recording.hpp"
#include "host/room_card.hpp"
#include "host/secrets.hpp"

namespace parlor {

namespace shell {
struct FromPage;
struct Signal;
enum class SaveChoice : std::uint8_t;
}  // namespace shell

/// Who may come in.
struct RoomAccess {
  bool listed = false;
  Buffer password_hash;  ///< Empty for none.
  std::set<ProfileId> removed;
};

struct RoomSetup {
  const Game* game = nullptr;
  Options options;
  ProfileId maker{};
  bool start_at_once = false;  ///< When the maker arrives, without a lobby.
  std::optional<Document> world_file;  ///< See `WorldFileFormat`.
  std::shared_ptr<const Buffer> document;  ///< See `MatchSetup`.
  std::string document_id;
  /// The maker's slot that the room is kept for. If another room has it, they are led there instead.
  std::optional<SlotKey> slot;
  bool resumes = false;  ///< Its first match continues the maker's save without asking.

  // For a room that is opened again after a restart.
  std::optional<SlotKey> unfinished;  ///< Claimed only when the maker comes back.
  std::string code;
  RoomAccess access;
};

/// What closing a room does about a save that cannot be written.
enum class Unsaved : bool { keep_trying, discard };
enum class Takeover : bool { no, yes };

/// What the rooms on one loop share.
struct RoomContext {
  Loop& loop;
  AsyncStore records;
  const Limits& limits;
  const IceServers& ice_servers;
  Meters& meters;
};

/// How a room reports to the host.
struct RoomCallbacks {
  /// It is given the code of the room that has the slot, or nothing if this one now has.
  using OnClaimed = std::function<void(const std::optional<std::string>& holder)>;

  int number = 0;
  std::string code;
  std::shared_ptr<TickTimes> ticks;
  std::function<void(RoomCard)> on_change;
  /// A room has at most one slot, and a slot at most one room.
  std::function<void(const SlotKey&, Takeover, OnClaimed)> claim_slot;
  Loop::Callback release_slot;
  /// It has been closed, but cannot save, and stays to try again.
  Loop::Callback on_stuck;
  /// Called from the room's timer once nobody has use for it. It may destroy the room.
  std::function<void(bool all_saved)> on_finished;
};

/// A group of people, and the matches that they play one after another. A member is known only by their
/// connection, and no message names a seat, so nobody can act for anybody else. Whatever a match throws
/// closes its room, and goes no further.
class Room : public std::enable_shared_from_this<Room> {
 public:
  Room(RoomContext& context, RoomSetup setup, RoomCallbacks ties);

  /// A profile that is already a member takes its place back, and evicts its old connection.
  std::expected<void, Dismissal> enter(const Profile& profile, std::string_view password,
                                       Connection& connection);
  /// The connection is gone. Its member's place is held for a while.
  void drop(const Connection& connection);
  /// False if the match finds the message malformed.
  [[nodiscard]] bool input(const Connection& connection, std::uint8_t round, Bytes message);
  void request(const Connection& connection, const shell::FromPage& message);
  /// Passes it on in the sender's name, if both ends have voice on.
  void relay(const Connection& connection, const shell::Signal& signal);
  void note_latency(const Connection& connection, Duration round_trip);
  /// A moving average of the time taken by a step and its views.
  [[nodiscard]] Duration mean_tick_time() const { return mean_tick_time_; }
  /// As its leader would.
  void remove(MemberId id);
  /// Its profile is gone. Its page signs in again, and may come back.
  void forget(ProfileId profile);
  /// Dismisses everybody. The room goes once all is saved.
  void close(Dismissal why, Unsaved unsaved = Unsaved::keep_trying);
  /// Keeps the room for somebody who has been led to it. False if it is on its way out, with nothing to save.
  bool await_return();
  /// Starts no more matches. It closes when nobody is playing one, or else at that time.
  void wind_down(TimePoint until);

 private:
  // room_requests.cpp: what members ask for.
  void member_request(Member& member, const shell::FromPage& message);
  void leader_request(Member& leader, const shell::FromPage& message);
  void change_option(Member& leader, const std::string& key, const std::string& value);
  void expel(Member& member);
  void say(Member& speaker, std::string_view typed, bool team_only);
  static void refuse(const Member& member, const std::string& reason, const std::string& detail = {});

  // room_voice.cpp: introducing pages to each other. Their sound never comes here.
  void set_voice(Member& member, bool on);

  // room_saves.cpp: finding a match's save, and seeing it written.

  /// A match that is waiting to begin: for the last one's writes, for its slot, for its save, or for an
  /// answer.
  struct Opening {
    SlotKey key;
    SaveIntent intent = SaveIntent::ask;
    bool from_lobby = false;
    bool claimed = false;  ///< The slot has been asked for.
    bool answered = false;  ///< The intent is the player's own choice.
    std::optional<SaveQuestion> question;
  };
  void open_slot(ProfileId owner, bool from_lobby);
  void claim_slot();
  void on_slot_taken(const std::string& holder);
  void load_save();
  void on_save_loaded(std::optional<StoredSave> save, bool readable);
  void answer_question(const Member& member, shell::SaveChoice choice);
  void cancel_opening();
  void settle_saves();
  void check_world_quota();
  void store_room();
  /// Whether the last free seat is kept for somebody else: the owner of the game that is on, or is about to
  /// be.
  [[nodiscard]] bool keeps_last_seat_from(ProfileId profile);
  [[nodiscard]] bool has_unsaved_work() const;
  [[nodiscard]] bool cannot_save() const;

  // room_match.cpp: running the match.
  void start_match();
  void begin_match(ProfileId owner, std::optional<SavedGame> save);
  void refuse_all(const std::string& reason, const std::string& detail = {});
  void end_match();
  void end_recording();
  void seat(Member& member);
  void run_match();
  void complete_job(const Job::Completion& completion);
  [[nodiscard]] WorldFileWriter* world_writer() const {
    return match_ ? match_->world_file_writer() : nullptr;
  }
  void abandon_match();
  void note_progress();
  void send_views(Member& member);
  void tally(Member& member);
  [[nodiscard]] bool anyone_playing() const;
  [[nodiscard]] bool everyone_ready() const;

  std::expected<Member*, Dismissal> admit(const Profile& profile, std::string_view password);
  void dismiss(Member& member, Dismissal why);
  void clear_out(Dismissal why);
  void wake();
  void finish();
  [[nodiscard]] Buffer hash_password(std::string_view password) const;
  /// Wraps every call from outside.
  template <class Work>
  void guarded(const Work& work) {
    try {
      work();
    } catch (const std::exception& failure) {
      fail(failure);
    }
  }
  void fail(const std::exception& failure);
  /// Ends every call from outside: tells members what has changed, and sets the timer.
  void settle();
  void announce();
  void set_timer();
  [[nodiscard]] TimePoint idle_at() const { return active_at_ + std::chrono::minutes(limits_.idle_minutes); }

  Loop& loop_;
  AsyncStore& records_;
  const Limits& limits_;
  const IceServers& ice_servers_;
  const Game& game_;
  TickTimes& games_ticks_;
  RoomCallbacks ties_;
  Options options_;
  std::optional<Document> world_file_;
  std::shared_ptr<const Buffer> document_;
  std::string document_id_;
  Roster roster_;
  bool start_at_once_;
  RoomAccess access_;
  TokenBucket password_tries_{limits_.password_tries()};
  std::uint32_t last_voice_ = 0;

  std::shared_ptr<Opening> opening_;
  std::shared_ptr<SaveWriter> writer_;  ///< The room has a slot for as long as this lasts.
  bool resumes_;  ///< See `RoomSetup`.
  /// The slot of a game that has not ended, which goes on when its owner comes back to the room.
  std::optional<SlotKey> unfinished_;
  std::string save_failure_;
  bool could_not_save_ = false;
  bool world_edited_ = false;  ///< Since it was last weighed.
  std::optional<StoredRoom> stored_;
  TimePoint stored_at_;

  std::unique_ptr<HostServices> services_;
  std::unique_ptr<Match> match_;
  std::optional<Recording> recording_;
  std::uint8_t round_ = 0;
  bool over_ = false;
  TimePoint stepped_at_;
  Duration mean_tick_time_{};
  TimePoint weighed_at_;
  Buffer view_;  ///< Kept for its capacity.

  bool changed_ = false;
  TimePoint expires_at_;  ///< If it is empty then.
  TimePoint active_at_;  ///< When somebody last did something.
  std::optional<TimePoint> stops_at_;
  std::optional<Dismissal> closed_;
  bool reported_stuck_ = false;
  std::optional<TimePoint> gives_up_at_;  ///< On a failing save, once the host is stopping.
  std::optional<TimePoint> wakes_at_;
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
