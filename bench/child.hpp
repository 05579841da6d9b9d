// Another process, and what Linux knows of it.

#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace parlor::bench {

/// Keeps the calling thread, and all that it starts, to one of the cores that the program began with.
/// A negative number counts from the last.
void pin_to_core(int core);
void allow_many_files();
double cpu_seconds_of(int process);

class Child {
 public:
  /// Forks, so there must be no other thread yet. The child ends with this object, or with this program.
  explicit Child(const std::function<void()>& run);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// The next line of its standard output. It throws if the child has ended.
  [[nodiscard]] std::string read_line() const;
  [[nodiscard]] double cpu_seconds() const;
  [[nodiscard]] double rss_mb() const { return megabytes("VmRSS:"); }
  [[nodiscard]] double peak_rss_mb() const { return megabytes("VmHWM:"); }
  [[nodiscard]] std::ptrdiff_t descriptors() const;

 private:
  [[nodiscard]] double megabytes(std::string_view field) const;

  pid_t id_ = 0;
  int output_ = -1;
};

}  // namespace parlor::bench
