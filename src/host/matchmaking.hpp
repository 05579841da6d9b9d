// Decides who plays in which match when a room has more people than a match has seats.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/game.hpp"
#include "host/scoresheet.hpp"

namespace parlor {

/// How a room's people are put into matches. Its values are stored.
enum class Format : std::uint8_t {
  single,  ///< One match. Those who have no seat watch.
  queue,  ///< One match. Its winners stay, and the others go to the back of the queue.
  parallel,  ///< As many matches as it takes to seat everybody.
  knockout,
  round_robin,
};

constexpr bool is_tournament(Format format) {
  return format == Format::knockout || format == Format::round_robin;
}

struct Contestant {
  PersonId person{};
  int team = 0;

  friend bool operator==(const Contestant&, const Contestant&) = default;
};

/// The players of one match, with their teams in it.
using Heat = std::vector<Contestant>;

/// How many matches `split_into_heats` makes of that many teams.
int count_heats(int teams, Seating seating);
/// Heats of nearly equal size, with teams kept together. Rivals meet their neighbours in the order; allies
/// are dealt out in turn, so that the first few are not all on one side. Past `limits::matches_at_once`, the
/// last are left out.
std::vector<Heat> split_into_heats(std::span<const Contestant> people, Seating seating, bool cooperative);
/// The first teams that fit one match.
Heat first_heat(std::span<const Contestant> people, Seating seating);
/// Sends to the back those who played and did not win, or all who played if none of them lost.
void rotate_queue(std::vector<PersonId>& queue, std::span<const PersonResult> results);

}  // namespace parlor
