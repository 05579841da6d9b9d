#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "host/room_thread.hpp"
#include "host/upkeep.hpp"

namespace parlor {

struct Loops {
  Loop& front;  ///< The host's own.
  std::vector<Loop*> punctual;  ///< For rooms.
  std::vector<Loop*> bursty;  ///< For the rooms of games that work in bursts.
};

/// What the host knows of a room, which runs on another loop.
struct Listing {
  RoomCard card;  ///< As the room last gave it.
  const Game* game = nullptr;
  int number = 0;  ///< Names it in the log, where its code must not be.
  ProfileId maker{};
  std::optional<Document> world_file;
  std::optional<SlotKey> slot;  ///< No other room has it.
  std::shared_ptr<const TickTimes> ticks;
  RoomThread* room_thread = nullptr;
  int slot_requests = 0;  ///< Claims and releases, so that a claim which had to wait knows if it is stale.
  bool closing = false;

  /// Whether it writes to a world or a save of that profile, or is theirs.
  [[nodiscard]] bool belongs_to(ProfileId profile) const {
    return maker == profile || (slot && slot->owner == profile);
  }
};

enum class NoRoom : std::uint8_t { host_full, profile_full, stopping };

/// The games on offer, and the directory of rooms. It lives on the front loop, and posts to the rooms' own.
class Host {
 public:
  using Listings = std::map<std::string, Listing, std::less<>>;
  using Wanted = std::function<bool(const Listing&)>;
  /// False if a room cannot save, and so has not gone.
  using OnClosed = std::function<void(bool all_gone)>;
  using OnOpened = std::function<void(const std::expected<std::string, NoRoom>& code)>;

  Host(const Loops& loops, Store& store, const Games& games, const Limits& limits, const std::string& build,
       IceServers ice_servers = {});

  /// The room's code. No other room may have its world or its slot.
  std::expected<std::string, NoRoom> open_room(RoomSetup setup);
  /// Answers with the room that has its world or its slot, or else with a new one.
  void find_or_open_room(const RoomSetup& setup, const OnOpened& then);
  /// Null if there is none.
  [[nodiscard]] const Listing* find_room(std::string_view code) const;
  /// The code of the room that takes place in a document.
  [[nodiscard]] std::optional<std::string> room_in(std::string_view document) const;
  [[nodiscard]] std::optional<std::string> room_with(const SlotKey& slot) const;
  /// Where a socket for this code belongs, even if only to be told that there is no such room.
  RoomThread& wing_for(std::string_view code);

  /// Runs `work` on the room's own loop, if it is still there then.
  void visit_room(const std::string& code, std::function<void(Room&)> work);
  /// Takes a profile that no longer exists out of every room.
  void forget_profile(ProfileId profile);
  /// `then` is called when they have saved and gone, or one has found that it cannot save.
  void close_rooms(const Wanted& wanted, Dismissal why, OnClosed then = {},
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
  [[nodiscard]] const Meters& meters() const { return meters_; }
  Loop& loop() { return loop_; }
  AsyncStore& records() { return records_; }
  Upkeep& upkeep() { return upkeep_; }

 private:
  /// Something to do once some rooms have gone.
  struct CloseWaiter {
    std::set<std::string> codes;
    OnClosed then;
    bool gives_up = false;  ///< If one of them cannot save.
  };

  bool make_way_for(ProfileId maker);
  RoomThread& quietest_wing(const Game& game);
  RoomCallbacks ties_for(const std::string& code, RoomThread& room_thread);
  void claim_slot(const std::string& code, const SlotKey& slot, Takeover takeover,
                  const RoomCallbacks::OnClaimed& then);
  void await(CloseWaiter waiter);
  void note_stuck(const std::string& code);
  void forget(const std::string& code, bool all_saved);

  Loop& loop_;
  AsyncStore records_;
  const Games& games_;
  const Limits& limits_;
  IceServers ice_servers_;
  Meters meters_;
  Upkeep upkeep_{loop_, records_, games_};
  std::deque<RoomThread> punctual_;
  std::deque<RoomThread> bursty_;
  Listings rooms_;
  std::vector<CloseWaiter> close_waiters_;
  int rooms_opened_ = 0;
  int rooms_unsaved_ = 0;
  bool stopping_ = false;
};

}  // namespace parlor
