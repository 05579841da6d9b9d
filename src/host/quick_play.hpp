// Places visitors with others who want the same game and options.
//
// Requests are taken one at a time. Each is offered to the rooms that are still waiting, oldest first, and a
// room keeps places for the whole group or refuses. If none takes it, a new room is opened. A duel's rooms
// are tried in order of rating, within a window that widens as they wait. Just before a bot would be called
// in, two who are each still alone are put together whatever their ratings.

#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "host/game_selection.hpp"
#include "host/loop.hpp"
#include "host/quick_seats.hpp"

namespace parlor {

class Host;

struct QuickRequest {
  GameSelection selection;
  QuickGroup group;
  double rating = Rating{}.value;
  /// It is given the room's code, or a refusal.
  std::function<void(const Expected<std::string>&)> then;
};

/// It lives on the front loop.
class QuickPlay {
 public:
  explicit QuickPlay(Host& host);

  void place(QuickRequest request);

 private:
  struct WaitingRoom {
    std::string code;
    GameSelection selection;
    double rating = 0;
    TimePoint opened_at;
    std::vector<ProfileId> placed;
    bool was_paired = false;  ///< Its last chance of a human opponent has been taken.
  };
  struct Placement {
    QuickRequest request;
    std::string from;  ///< The room that a lone duellist is to leave. No new one is opened for them.
    std::deque<std::string> candidates;
    bool has_opened_room = false;
  };

  void begin_next();
  [[nodiscard]] std::deque<std::string> candidates_for(const Placement& placement) const;
  void try_next_room();
  void open_room();
  void on_opened(const std::string& code, TimePoint opened_at);
  void finish(const Expected<std::string>& outcome);
  void pair_lone_duellists();
  [[nodiscard]] Duration wait() const;
  /// After this, a room takes nobody more, so that the last to be placed has time to load the game.
  [[nodiscard]] TimePoint closes_at(const WaitingRoom& room) const;

  Host& host_;
  std::vector<WaitingRoom> waiting_;
  std::deque<Placement> placements_;  ///< The first is under way.
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
