#include "child.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <tuple>
#include <vector>

namespace parlor::bench {

namespace {

std::vector<int> allowed_cores() {
  cpu_set_t allowed;
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return cores;
}

}  // namespace

void pin_to_core(int core) {
  static const std::vector<int> cores = allowed_cores();
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(cores.at(core < 0 ? std::ssize(cores) + core : core), &one);
  sched_setaffinity(0, sizeof one, &one);
}

void allow_many_files() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

Child::Child(const std::function<void()>& run) {
  std::array<int, 2> ends{};
  id_ = pipe(ends.data()) == 0 ? fork() : -1;
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // A shell starts its background jobs with this ignored.
    std::ignore = std::signal(SIGINT, SIG_DFL);
    dup2(ends[1], STDOUT_FILENO);
    close_range(STDERR_FILENO + 1, ~0U, 0);
    // The parent's objects are the parent's to destroy, so nothing may be thrown past here.
    [&] noexcept { run(); }();  // NOLINT(bugprone-exception-escape)
    _exit(1);
  }
  close(ends[1]);
  output_ = ends[0];
}

Child::~Child() {
  kill(id_, SIGINT);
  waitpid(id_, nullptr, 0);
  close(output_);
}

std::string Child::read_line() const {
  std::string line;
  for (char next = 0; read(output_, &next, 1) == 1; line += next) {
    if (next == '\n') return line;
  }
  throw std::runtime_error("the process under test has ended");
}

double cpu_seconds_of(int process) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
    throw std::runtime_error("the process under test has ended");
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double Child::cpu_seconds() const { return cpu_seconds_of(id_); }

std::ptrdiff_t Child::descriptors() const {
  return std::ranges::distance(std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", id_)));
}

double Child::megabytes(std::string_view field) const {
  std::ifstream status(fmt::format("/proc/{}/status", id_));
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return std::stod(line.substr(field.size())) / 1024;
  }
  throw std::runtime_error("the process under test has ended");
}

}  // namespace parlor::bench
