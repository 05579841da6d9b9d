#include <sys/resource.h>

#include <csignal>
#include <tuple>

#include "net/process.hpp"

namespace parlor {

void set_thread_urgency(Urgency urgency) {
  // Raising a priority needs root, so the others are lowered. On Linux this is for one thread.
  constexpr int lowered_by = 10;
  if (urgency == Urgency::background) setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + lowered_by);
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
