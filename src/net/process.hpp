// What a host asks of the operating system for itself.

#pragma once

#include <cstdint>

namespace parlor {

#ifdef _WIN32
constexpr bool on_windows = true;
#else
constexpr bool on_windows = false;
#endif

enum class Urgency : bool { realtime, background };

/// Once, for the calling thread.
void set_thread_urgency(Urgency urgency);

/// Asks for timers fine enough for ticks, for a closed log not to end the program, and for as many open files
/// as may be had. Returns how many.
std::int64_t prepare_to_serve();

}  // namespace parlor
