// Two players take turns to take from a pile. Whoever takes the last pebble wins.

#pragma once

#include "engine/seat.hpp"

namespace parlor::pebbles {

constexpr int smallest_pile = 15;
constexpr int largest_pile = 30;

struct Table {
  int pebbles = 0;
  int most_taken = 0;
  Seat mover{};  ///< Once it is over, the winner.

  [[nodiscard]] bool over() const { return pebbles == 0; }
  [[nodiscard]] bool may_leave(int left) const { return left < pebbles && pebbles - left <= most_taken; }

  void leave(int left) {
    pebbles = left;
    if (!over()) mover = mover == Seat{0} ? Seat{1} : Seat{0};
  }
};

/// From a multiple of one more than the largest take, every move loses.
inline int best_to_leave(const Table& table) {
  const int spare = table.pebbles % (table.most_taken + 1);
  return table.pebbles - (spare > 0 ? spare : 1);
}

}  // namespace parlor::pebbles
