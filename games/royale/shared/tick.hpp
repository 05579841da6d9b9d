#pragma once

#include <cstdint>

namespace parlor::royale {

/// A moment in a match, counted in simulation steps from its start.
enum class Tick : std::int32_t {};
/// A length of time, in simulation steps.
using Ticks = std::int32_t;

constexpr Tick operator+(Tick tick, Ticks later) { return Tick{static_cast<Ticks>(tick) + later}; }
constexpr Tick operator-(Tick tick, Ticks earlier) { return tick + -earlier; }
constexpr Ticks operator-(Tick later, Tick earlier) {
  return static_cast<Ticks>(later) - static_cast<Ticks>(earlier);
}
constexpr Ticks since_start(Tick tick) { return tick - Tick{}; }
/// For comparing with the moment that a client shows, which falls between two ticks.
constexpr float moment_of(Tick tick) { return static_cast<float>(tick); }

/// For "when did it last happen" of something that never has.
constexpr Tick long_ago{-1'000'000};

}  // namespace parlor::royale
