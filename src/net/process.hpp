// Process and thread settings, implemented once for each operating system.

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

/// Requests fine-grained timers, ignores a closed log pipe, and raises the limit on open files. Returns that
/// limit.
std::int64_t prepare_to_serve();

}  // namespace parlor
