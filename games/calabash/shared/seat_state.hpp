// The state machine of one player's seat.
//
//              join              ready           begin              win
//     vacant -------> connecting -------> ready -------> fighting -------> won  --+  leave
//            <-------            <-------                         -------> lost --+-------> ended
//              leave             unready                            lose
//
// The computer goes from vacant straight to ready, and somebody who is ready may still leave.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace parlor::calabash {

enum class SeatState : std::uint8_t {
  vacant,
  connecting,  ///< Somebody has it, and is choosing a side and a formation.
  ready,
  fighting,
  won,
  lost,
  ended,  ///< Its player has seen the result and gone.
};
constexpr std::size_t seat_state_count = 7;

enum class SeatEvent : std::uint8_t { join, ready, unready, begin, win, lose, leave };
constexpr std::size_t seat_event_count = 7;

/// Nothing if the event does not apply in that state.
inline std::optional<SeatState> next_state(SeatState state, SeatEvent event) {
  struct Transition {
    SeatState from;
    SeatEvent event;
    SeatState to;
  };
  static constexpr auto transitions = std::to_array<Transition>({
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
  for (const Transition& transition : transitions) {
    if (transition.from == state && transition.event == event) return transition.to;
  }
  return std::nullopt;
}

}  // namespace parlor::calabash
