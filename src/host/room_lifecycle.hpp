// A room's life cycle, as two finite state machines that run side by side. `Activity` is what the room is
// doing, and `Availability` is whether people may be in it. They are independent: a closed room still runs a
// match that has not finished saving. The tables in room_lifecycle.cpp list every transition.

#pragma once

#include <cstdint>

namespace parlor {

enum class Activity : std::uint8_t {
  lobby,
  voting,
  switching,  ///< The last game is being saved, and then the next one looked up.
  counting_down,
  loading,  ///< The next match waits for its save. See `RoomSaves`.
  playing,
  results,  ///< The round's matches are over, and stay on screen.
  results_loading,  ///< The same, while the next match waits for its save.
};

enum class ActivityEvent : std::uint8_t {
  vote_began,
  vote_ended,
  switch_began,
  switch_ended,
  countdown_began,
  countdown_ended,
  load_began,
  load_ended,
  round_began,
  round_decided,
  round_removed,
};

enum class Availability : std::uint8_t {
  open,
  draining,  ///< The host is stopping. The match may finish until a deadline, and no other starts.
  closing,  ///< Everybody has been dismissed. The room is destroyed once all is saved.
  stuck,  ///< Closing, but a save keeps failing, and the host has been told.
  stopping,  ///< Closing for good with the host. A failing save is given up at a deadline.
};

enum class AvailabilityEvent : std::uint8_t { drain, close, save_failed, reopen, stop };

/// The activity as pages are told it.
enum class Phase : std::uint8_t { lobby, playing, over };

class RoomLifecycle {
 public:
  /// False, and nothing changes, if the current state has no transition for the event.
  bool apply(ActivityEvent event);
  bool apply(AvailabilityEvent event);

  [[nodiscard]] bool is(Activity state) const { return activity_ == state; }
  [[nodiscard]] bool is(Availability state) const { return availability_ == state; }
  [[nodiscard]] bool is_loading() const { return is(Activity::loading) || is(Activity::results_loading); }
  [[nodiscard]] bool is_closed() const { return !is(Availability::open) && !is(Availability::draining); }
  [[nodiscard]] Phase phase() const {
    if (is(Activity::playing)) return Phase::playing;
    return is(Activity::results) || is(Activity::results_loading) ? Phase::over : Phase::lobby;
  }

 private:
  Activity activity_ = Activity::lobby;
  Availability availability_ = Availability::open;
};

}  // namespace parlor
