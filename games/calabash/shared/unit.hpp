#pragma once

#include <algorithm>
#include <array>

#include "calabash/shared/field.hpp"

namespace parlor::calabash {

/// What a skill can leave on a unit for a while. Some have a power, which is said here.
enum class Status : std::uint8_t {
  giant,  ///< Adds to attack.
  strong,  ///< Adds to attack.
  hasted,  ///< Steps and reloads this many percent faster.
  slowed,  ///< Steps and reloads take this many percent longer.
  farsighted,  ///< Adds to range.
  warded,  ///< Adds to defence.
  exposed,  ///< Takes from defence. The unit cannot hide.
  invulnerable,
  hidden,  ///< Unseen by the enemy, in nobody's way and untouched, until it shoots or casts.
  burrowed,  ///< Helpless and untouched.
  captured,  ///< Helpless and untouched, and loses this much health a second.
  frozen,  ///< Helpless.
  stunned,  ///< Helpless.
  poisoned,  ///< Loses this much health a second.
  burning,  ///< Loses this much health a second.
  soaked,  ///< Only matters to combos.
  // No skill gives the rest.
  concealed,  ///< In brush. It is as if hidden, but a skill's area still finds it.
  dodging,  ///< Shots and hostile skills miss it.
};
constexpr auto status_names = std::to_array<std::string_view>(
    {"giant", "strong", "hasted", "slowed", "farsighted", "warded", "exposed", "invulnerable", "hidden",
     "burrowed", "captured", "frozen", "stunned", "poisoned", "burning", "soaked"});
constexpr std::size_t status_count = index(Status::dodging) + 1;

/// One status on one unit. All zero if the unit does not have it.
struct Condition {
  Ticks until = 0;
  int power = 0;
  UnitId by{};

  friend bool operator==(const Condition&, const Condition&) = default;
};

/// How much of the time from `begins` to `ends` has passed at `moment`, from 0 to 1.
constexpr float progress(Ticks begins, Ticks ends, float moment) {
  if (ends <= begins) return 1;
  return std::clamp((moment - static_cast<float>(begins)) / static_cast<float>(ends - begins), 0.0F, 1.0F);
}

/// A unit's latest move. It holds the cell that it is going to from the start.
struct Stride {
  Vec2 from;
  TilePos to;
  Ticks begins = 0;
  Ticks ends = 0;

  static constexpr Stride standing_in(TilePos cell) { return {centre_of(cell), cell}; }

  [[nodiscard]] constexpr Vec2 at(float moment) const {
    return lerp(from, centre_of(to), progress(begins, ends, moment));
  }
  /// From wherever this one has got to.
  [[nodiscard]] constexpr Stride diverted(TilePos cell, Ticks now, Ticks time) const {
    return {snapped(at(static_cast<float>(now))), cell, now, now + time};
  }

  friend bool operator==(const Stride&, const Stride&) = default;
};

enum class Presence : std::uint8_t {
  unknown,  ///< The viewer is told nothing of this unit.
  standing,
  fallen,
};
constexpr std::size_t presence_count = 3;

struct Unit {
  Presence presence = Presence::unknown;
  Stride stride;
  int health = 0;
  int level = 0;
  std::array<Condition, status_count> conditions{};
  Ticks returns_at = 0;  ///< Of a fallen unit, if the goal lets it return.

  /// What only its own side knows.
  struct Readiness {
    int experience = 0;
    Ticks shot_at = 0;
    std::array<Ticks, both_slots.size()> skill_at{};
    Ticks dodge_at = 0;

    friend bool operator==(const Readiness&, const Readiness&) = default;
  } readiness;

  Condition& operator[](Status status) { return conditions[index(status)]; }
  const Condition& operator[](Status status) const { return conditions[index(status)]; }
  [[nodiscard]] bool has(Status status) const { return (*this)[status].until > 0; }

  [[nodiscard]] TilePos cell() const { return stride.to; }
  [[nodiscard]] bool standing() const { return presence == Presence::standing; }
  [[nodiscard]] bool is_unseen() const { return has(Status::hidden) || has(Status::concealed); }
  [[nodiscard]] bool in_sight() const { return standing() && !is_unseen(); }
  [[nodiscard]] bool tangible() const {
    return in_sight() && !has(Status::burrowed) && !has(Status::captured);
  }
  [[nodiscard]] bool can_act() const {
    return standing() && !has(Status::burrowed) && !has(Status::captured) && !has(Status::frozen) &&
           !has(Status::stunned);
  }

  /// How long it now takes over what usually takes `time`.
  [[nodiscard]] Ticks paced(Ticks time) const {
    return std::max(1, time * (100 + (*this)[Status::slowed].power) / (100 + (*this)[Status::hasted].power));
  }
  [[nodiscard]] float reach(float usual_range) const {
    return usual_range + static_cast<float>((*this)[Status::farsighted].power);
  }

  friend bool operator==(const Unit&, const Unit&) = default;
};

}  // namespace parlor::calabash
