#include "host/room_lifecycle.hpp"

#include <array>

namespace parlor {

namespace {

template <class State, class Event>
struct Transition {
  State from;
  Event event;
  State to;
};

constexpr auto activity_transitions = [] {
  using enum Activity;
  using enum ActivityEvent;
  return std::to_array<Transition<Activity, ActivityEvent>>({
      {lobby, vote_began, voting},
      {voting, vote_ended, lobby},
      {lobby, switch_began, switching},
      {playing, switch_began, switching},
      {results, switch_began, switching},
      {switching, switch_ended, lobby},
      {lobby, countdown_began, counting_down},
      {counting_down, countdown_ended, lobby},
      {lobby, load_began, loading},
      {lobby, round_began, playing},
      {loading, load_ended, lobby},
      {playing, round_decided, results},
      {playing, round_removed, lobby},
      {results, load_began, results_loading},
      {results, round_removed, lobby},
      {results_loading, load_ended, results},
      {results_loading, round_removed, loading},
  });
}();

constexpr auto availability_transitions = [] {
  using enum Availability;
  using enum AvailabilityEvent;
  return std::to_array<Transition<Availability, AvailabilityEvent>>({
      {open, drain, draining},
      {open, close, closing},
      {open, stop, stopping},
      {draining, close, closing},
      {draining, stop, stopping},
      {closing, close, closing},
      {closing, save_failed, stuck},
      {closing, reopen, open},
      {closing, stop, stopping},
      {stuck, close, closing},  // Whoever closes it again must also be told that it cannot save.
      {stuck, reopen, open},
      {stuck, stop, stopping},
  });
}();

bool take_transition(const auto& transitions, auto& state, auto event) {
  for (const auto& transition : transitions) {
    if (transition.from != state || transition.event != event) continue;
    state = transition.to;
    return true;
  }
  return false;
}

}  // namespace

bool RoomLifecycle::apply(ActivityEvent event) {
  return take_transition(activity_transitions, activity_, event);
}

bool RoomLifecycle::apply(AvailabilityEvent event) {
  return take_transition(availability_transitions, availability_, event);
}

}  // namespace parlor
