#include "calabash/shared/seat_state.hpp"

#include <array>

namespace parlor::calabash {

namespace {

struct Transition {
  SeatState from;
  SeatEvent event;
  SeatState to;
};

constexpr auto transitions = std::to_array<Transition>({
    {SeatState::vacant, SeatEvent::join, SeatState::connecting},
    {SeatState::vacant, SeatEvent::ready, SeatState::ready},
    {SeatState::connecting, SeatEvent::ready, SeatState::ready},
    {SeatState::connecting, SeatEvent::leave, SeatState::vacant},
    {SeatState::ready, SeatEvent::unready, SeatState::connecting},
    {SeatState::ready, SeatEvent::leave, SeatState::vacant},
    {SeatState::ready, SeatEvent::begin, SeatState::fighting},
    {SeatState::fighting, SeatEvent::win, SeatState::won},
    {SeatState::fighting, SeatEvent::lose, SeatState::lost},
    {SeatState::won, SeatEvent::leave, SeatState::ended},
    {SeatState::lost, SeatEvent::leave, SeatState::ended},
});

}  // namespace

std::optional<SeatState> next_state(SeatState state, SeatEvent event) {
  for (const Transition& transition : transitions) {
    if (transition.from == state && transition.event == event) return transition.to;
  }
  return std::nullopt;
}

}  // namespace parlor::calabash
