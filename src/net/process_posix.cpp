#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <tuple>

#include "net/process.hpp"

namespace parlor {

void set_thread_urgency(Urgency urgency) {
  // Raising a priority needs root, so the others are lowered. On Linux this is for one thread.
  constexpr int lowered_by = 10;
  if (urgency == Urgency::background) setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + lowered_by);

  // A thread that has the core keeps it for a slice of some milliseconds, whatever its priority, unless one
  // with a shorter slice wakes. Linux lets a thread choose its slice from version 6.12, and ignores this
  // before then.
  struct Scheduling {
    std::uint32_t size = sizeof(Scheduling);
    std::uint32_t policy = SCHED_OTHER;
    std::uint64_t flags = 0;
    std::int32_t nice = getpriority(PRIO_PROCESS, 0);
    std::uint32_t priority = 0;
    std::uint64_t slice_ns = 0;
    std::uint64_t deadline = 0;
    std::uint64_t period = 0;
  } scheduling{.slice_ns = urgency == Urgency::realtime ? 300'000U : 400'000U};
  if (sched_getscheduler(0) == SCHED_OTHER) syscall(SYS_sched_setattr, 0, &scheduling, 0);
}

std::int64_t prepare_to_serve() {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  return static_cast<std::int64_t>(files.rlim_cur);
}

}  // namespace parlor
