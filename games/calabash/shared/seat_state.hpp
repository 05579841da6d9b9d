// The state machine of one player's seat.
//
//              join              ready           begin              win
//     vacant -------> connecting -------> ready -------> fighting -------> won  --+  leave
//            <-------            <-------                         -------> lost --+-------> ended
//              leave             unready                            lose
//
// The computer goes from vacant straight to ready, and somebody who is ready may still leave.

#pragma once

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
std::optional<SeatState> next_state(SeatState state, SeatEvent event);

}  // namespace parlor::calabash
