// Where one side of a duel stands.
//
//              join              ready           begin              win
//       new  -------> connecting -------> ready -------> fighting -------> won  --+  leave
//            <-------            <-------                         -------> lost --+-------> ended
//              leave             unready                            lose
//
// The computer goes from new straight to ready, and somebody who is ready may still leave.

#pragma once

#include <cstdint>
#include <optional>

namespace parlor::calabash {

enum class Stage : std::uint8_t {
  brand_new,  ///< Nobody has the seat.
  connecting,  ///< Somebody has it, and is choosing a side and a formation.
  ready,
  fighting,
  won,
  lost,
  ended,  ///< Its player has seen the result and gone.
};
constexpr std::size_t stage_count = 7;

enum class Trigger : std::uint8_t { join, ready, unready, begin, win, lose, leave };
constexpr std::size_t trigger_count = 7;

/// Nothing if the trigger does not apply at that stage.
std::optional<Stage> after(Stage stage, Trigger trigger);

}  // namespace parlor::calabash
