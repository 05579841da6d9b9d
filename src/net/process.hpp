// What a host asks of the operating system for itself.

#pragma once

#include <cstdint>

namespace parlor {

enum class Urgency : bool { punctual, can_wait };

/// Once, for the calling thread.
void set_thread_urgency(Urgency urgency);

/// Asks for as many open files as may be had, and for a closed log not to end the program. Returns how many.
std::int64_t prepare_to_serve();

}  // namespace parlor
