#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "host/cluster.hpp"
#include "host/listing.hpp"
#include "host/maintenance.hpp"
#include "host/quick_play.hpp"

namespace parlor {

struct Loops {
  Loop& front;  ///< For HTTP and the directory of rooms.
  std::vector<LoopThread*> realtime;  ///< For rooms whose ticks must be on time.
  std::vector<LoopThread*> background;  ///< For the rooms of games that have slow steps.
};

enum class NoRoom : std::uint8_t {
  host_full,
  host_busy,
  profile_full,
  stopping,
  world_in_use,
  database_away
};

/// The games on offer, and the directory of rooms. It lives on the front loop, and posts to the rooms' own.
class Host {
 public:
  using Listings = std::map<std::string, Listing, std::less<>>;
  using Predicate = std::function<bool(const Listing&)>;
  /// False if a room cannot save, and so still exists.
  using OnClosed = std::function<void(bool all_gone)>;
  using OnOpened = std::function<void(const std::expected<std::string, NoRoom>& code)>;
  using OnElsewhere = std::function<void(NodeId)>;
  /// When a room is to give up a world or a slot that another wants, by closing.
  enum class Demand : std::uint8_t { if_closing, if_empty, always };
  /// It is `stuck` if it cannot save, and `unknown` if its node did not answer.
  enum class Way : std::uint8_t { made, kept, stuck, unknown };
  using OnWay = std::function<void(Way, const std::string& code)>;

  Host(Loops loops, Store& store, const Games& games, const Limits& limits, std::string build,
       IceServers ice_servers = {}, Policy policy = {});
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  /// The rooms' threads must have stopped.
  ~Host();

  /// Makes it a node, before its loops run. The store must be shared.
  void join_cluster(Cluster::Setup setup) {
    cluster_ = std::make_unique<Cluster>(*this, disk_, std::move(setup));
  }

  /// The room's code. No other room may have its world or its slot. On a node it needs a lease.
  std::expected<std::string, NoRoom> open_room(RoomSetup setup, const Lease& lease = {});
  /// Answers with the room that has its world or its slot, or else with a new one. If another node has those
  /// or its code, `elsewhere` is called instead.
  void find_or_open_room(const RoomSetup& setup, const OnOpened& then, const OnElsewhere& elsewhere = {});
  /// For another node, which has found this lease in its way.
  void make_way(Fence fence, Demand demand, const OnWay& then);
  /// Closes the rooms that other nodes have taken over while this one was away.
  void verify_leases();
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
  /// The same. Unsaved work is discarded only if it is `wanted`'s own.
  void close_rooms(const RoomFilter& wanted, Dismissal why, OnClosed then, Unsaved unsaved);
  void close_room(const std::string& code, Dismissal why, OnClosed then);
  /// Opens no more rooms, and gives their matches this long to finish. `then` is called when all have gone.
  /// A node's rooms go on elsewhere.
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
  /// Null unless it is a node.
  [[nodiscard]] Cluster* cluster() const { return cluster_.get(); }
  /// The ids of the profiles that are in its rooms.
  [[nodiscard]] std::vector<ProfileId> members() const;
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
  /// Spares the members of every node's rooms, and removes nothing unless all have answered.
  void remove_unused_profiles(std::vector<ProfileId> in_rooms, std::vector<Node> to_ask);
  bool enforce_room_limit(ProfileId maker);
  [[nodiscard]] LoopThread* least_loaded(const std::vector<LoopThread*>& threads) const;
  void choose_thread(Listing& room) const;
  [[nodiscard]] std::string free_join_code(const std::string& code) const;
  std::shared_ptr<RoomHandle> new_handle(LoopThread& home, Fence fence = no_fence);
  HostLink link_for(const std::string& code, const Listing& room);
  void answer(int question, const Expected<void>& outcome);
  void add_waiter(CloseWaiter waiter);
  void on_room_stuck(const std::string& code);
  void on_room_finished(const std::string& code, bool all_saved);

  // host_leases.cpp
  void lease_and_open_room(const RoomSetup& setup, const OnOpened& then, const OnElsewhere& elsewhere);
  void release_lease(Fence fence);
  void release_again(Fence fence);
  void publish(const std::string& code, Listing& room);
  void make_way(const std::string& code, Demand demand, const OnWay& then);
  void ask_to_make_way(const Lease& holder, Demand demand, const OnWay& then);
  void switch_game(const std::string& code, const GameSelection& selection, const Answer& then);
  void grant_game(const std::string& code, const GameSelection& selection, const Answer& then);
  void claim_slot(const std::string& code, const SlotKey& slot, Takeover takeover,
                  const HostLink::OnClaimed& then);
  void release_slot(Listing& room);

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
  Maintenance maintenance_{loop_, store_, games_, limits_};
  std::string build_;
  std::shared_ptr<RoomHandle> no_room_ = new_handle(*loops_.background.front());
  Listings rooms_;
  std::unique_ptr<Cluster> cluster_;
  QuickPlay quick_play_{*this};
  std::unique_ptr<Timer> last_write_ = loop_.timer([this] { disk_.database().stop_waiting(); });
  std::unique_ptr<Timer> expiry_ = loop_.timer([this] { remove_expired(); });
  std::map<int, Question> questions_;
  int questions_asked_ = 0;
  std::vector<CloseWaiter> close_waiters_;
  int rooms_opened_ = 0;
  int rooms_unsaved_ = 0;
  bool stopping_ = false;
};

}  // namespace parlor
