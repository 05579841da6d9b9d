#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "host/maintenance.hpp"
#include "host/quick_play.hpp"
#include "host/room_handle.hpp"

namespace parlor {

struct Loops {
  Loop& front;  ///< For HTTP and the directory of rooms.
  std::vector<LoopThread*> realtime;  ///< For rooms whose ticks must be on time.
  std::vector<LoopThread*> background;  ///< For the rooms of games that have slow steps.
};

/// What the host knows of a room, which runs on another loop.
struct Listing {
  RoomInfo info;  ///< As the room last reported it.
  const Game* game = nullptr;  ///< The host's own, without the room's pack.
  std::string pack;  ///< See `ChosenPack::id`.
  int number = 0;  ///< Identifies it in the log, since its code is a secret.
  ProfileId maker{};
  std::optional<Document> world_file;
  std::optional<SlotKey> slot;  ///< No other room holds it.
  std::shared_ptr<TickTimes> ticks;
  std::string join_code;
  std::shared_ptr<RoomHandle> handle;
  LoopThread* home = nullptr;  ///< The real-time thread that waits for its sockets and timers.
  LoopThread* thread = nullptr;  ///< That one, or a background thread while its game has slow steps.
  int slot_requests = 0;  ///< Counts claims and releases, to detect that a delayed claim is stale.
  bool closing = false;

  /// Whether it writes to a world or a save of that profile, or is theirs.
  [[nodiscard]] bool belongs_to(ProfileId profile) const {
    return maker == profile || (slot && slot->owner == profile) ||
           (world_file && world_file->owner == profile);
  }
};

enum class NoRoom : std::uint8_t { host_full, host_busy, profile_full, stopping, world_in_use };

/// The games on offer, and the directory of rooms. It lives on the front loop, and posts to the rooms' own.
class Host {
 public:
  using Listings = std::map<std::string, Listing, std::less<>>;
  using Predicate = std::function<bool(const Listing&)>;
  /// False if a room cannot save, and so still exists.
  using OnClosed = std::function<void(bool all_gone)>;
  using OnOpened = std::function<void(const std::expected<std::string, NoRoom>& code)>;

  Host(Loops loops, Store& store, const Games& games, const Limits& limits, std::string build,
       IceServers ice_servers = {}, Policy policy = {});
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  /// The rooms' threads must have stopped.
  ~Host();

  /// The room's code. No other room may have its world or its slot.
  std::expected<std::string, NoRoom> open_room(RoomSetup setup);
  /// Answers with the room that has its world or its slot, or else with a new one.
  void find_or_open_room(const RoomSetup& setup, const OnOpened& then);
  /// Null if there is none.
  [[nodiscard]] const Listing* find_room(std::string_view code) const;
  /// The code of the room that has this document open as its world file.
  [[nodiscard]] std::optional<std::string> room_in(std::string_view document) const;
  [[nodiscard]] std::optional<std::string> room_with(const SlotKey& slot) const;
  /// The code of the room that has this short code, if that is not closed.
  [[nodiscard]] std::optional<std::string> room_with_join_code(std::string_view digits) const;
  /// For a socket to this room. For an unknown code, one that will refuse the socket.
  [[nodiscard]] std::shared_ptr<RoomHandle> handle_for(std::string_view code) const;

  /// Runs `work` on the room's own loop, if it is still there then.
  void post_to_room(const std::string& code, std::function<void(Room&)> work) const;
  /// The same for work that has an answer. `then` gets it on the front loop, or a refusal if the room goes.
  void ask_room(const std::string& code, std::function<void(Room&, const Answer&)> work, Answer then);
  /// Takes a profile that no longer exists out of every room.
  void forget_profile(ProfileId profile, Erasure erasure);
  /// After a mute or a ban has been added or lifted.
  void review_restrictions();
  /// `then` is called when they have saved and gone, or one has found that it cannot save.
  void close_rooms(const Predicate& wanted, Dismissal why, OnClosed then = {},
                   Unsaved unsaved = Unsaved::keep_trying);
  void close_room(const std::string& code, Dismissal why, OnClosed then);
  /// Opens no more rooms, and gives their matches this long to finish. `then` is called when all have gone.
  void stop(Duration grace, const Loop::Callback& then);

  /// How many rooms had work that could not be saved when the host stopped.
  [[nodiscard]] int rooms_unsaved() const { return rooms_unsaved_; }
  [[nodiscard]] bool stopping() const { return stopping_; }
  [[nodiscard]] const Listings& rooms() const { return rooms_; }
  [[nodiscard]] const Games& games() const { return games_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] const Policy& policy() const { return policy_; }
  [[nodiscard]] const Meters& meters() const { return meters_; }
  /// Of the real-time thread that has the most time to spare. See `TickLoad`.
  [[nodiscard]] double lowest_load() const;
  Loop& loop() { return loop_; }
  AsyncStore& store() { return store_; }
  QuickPlay& quick_play() { return quick_play_; }
  Maintenance& maintenance() { return maintenance_; }

 private:
  /// A callback that waits for some rooms to be destroyed.
  struct CloseWaiter {
    std::set<std::string> codes;
    OnClosed then;
    bool fails_if_stuck = false;  ///< It is called with false as soon as one of them cannot save.
  };

  struct Question {
    std::string room;
    Answer then;
  };

  void remove_expired();
  bool enforce_room_limit(ProfileId maker);
  [[nodiscard]] LoopThread* least_loaded(const std::vector<LoopThread*>& threads) const;
  void choose_thread(Listing& room) const;
  [[nodiscard]] std::string free_join_code(const std::string& code) const;
  std::shared_ptr<RoomHandle> new_handle(LoopThread& home);
  HostLink link_for(const std::string& code, const Listing& room);
  void switch_game(const std::string& code, const GameSelection& selection, const Answer& then);
  void answer(int question, const Expected<void>& outcome);
  void claim_slot(const std::string& code, const SlotKey& slot, Takeover takeover,
                  const HostLink::OnClaimed& then);
  void add_waiter(CloseWaiter waiter);
  void on_room_stuck(const std::string& code);
  void on_room_finished(const std::string& code, bool all_saved);

  Loops loops_;
  Loop& loop_;
  Store& disk_;
  AsyncStore store_;
  const Games& games_;
  const Limits& limits_;
  IceServers ice_servers_;
  Policy policy_;
  Meters meters_;
  std::map<const LoopThread*, TickLoad> loads_;  ///< The keys never change.
  Maintenance maintenance_{loop_, store_, games_};
  std::string build_;
  std::shared_ptr<RoomHandle> no_room_ = new_handle(*loops_.background.front());
  Listings rooms_;
  QuickPlay quick_play_{*this};
  std::unique_ptr<Timer> expiry_ = loop_.timer([this] { remove_expired(); });
  std::map<int, Question> questions_;
  int questions_asked_ = 0;
  std::vector<CloseWaiter> close_waiters_;
  int rooms_opened_ = 0;
  int rooms_unsaved_ = 0;
  bool stopping_ = false;
};

}  // namespace parlor
