#include <windows.h>

#include <timeapi.h>

#include "net/process.hpp"

namespace parlor {

namespace {

/// Windows 11 ignores the timer resolution of a program that has no window, unless it is told not to.
void refuse_throttling() {
  // MinGW-w64 10 declares only part of this call.
  struct PowerThrottling {
    ULONG version = 1;
    ULONG controlled = 0x1U | 0x4U;  ///< Execution speed, and timer resolution.
    ULONG throttled = 0;
  } params;
  SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &params, sizeof params);
}

}  // namespace

void set_thread_urgency(Urgency urgency) {
  if (urgency == Urgency::realtime) SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_ABOVE_NORMAL);
}

std::int64_t prepare_to_serve() {
  // By default a wait ends only every 15.6 ms, which is nearly a whole tick.
  timeBeginPeriod(1);
  refuse_throttling();
  // There is no limit on sockets, but a loop polls each of its own at every turn.
  constexpr std::int64_t practical_limit = 4096;
  return practical_limit;
}

}  // namespace parlor
