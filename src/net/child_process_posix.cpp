#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/split.hpp>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "net/child_process.hpp"

namespace parlor {

namespace {

/// Runs its arguments beside a watchdog, which ends the whole process group when its standard input closes.
/// Only Parlor holds the other end of that, so this works even after `kill -9`.
constexpr const char* with_watchdog = R"(exec 3<&0
(trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 2; kill -KILL 0) >/dev/null 2>&1 &
exec "$@" </dev/null 3<&-)";

}  // namespace

class ChildProcess::SystemPipe final : public Pipe {
 public:
  SystemPipe(int output, int lifeline) : output_(output), lifeline_(lifeline) {}
  SystemPipe(const SystemPipe&) = delete;
  SystemPipe& operator=(const SystemPipe&) = delete;
  ~SystemPipe() override { close(output_); }

  std::size_t read(std::span<char> bytes) override {
    for (;;) {
      const ssize_t size = ::read(output_, bytes.data(), bytes.size());
      if (size >= 0 || errno != EINTR) return std::max<ssize_t>(size, 0);
    }
  }
  void stop_program() override { close(lifeline_); }

 private:
  int output_;
  int lifeline_;
};

std::optional<std::string> find_program(const std::string& name) {
  const char* path = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe): nothing changes the environment.
  std::vector<std::string> folders;
  for (const std::filesystem::path folder : boost::split(folders, std::string(path != nullptr ? path : ""),
                                                         [](char letter) { return letter == ':'; })) {
    if (folder.is_absolute() && access((folder / name).c_str(), X_OK) == 0) return folder / name;
  }
  return std::nullopt;
}

CommandLine shell_command(const std::string& text) { return {"/bin/sh", "-c", text}; }

std::shared_ptr<ChildProcess::Pipe> ChildProcess::start(const CommandLine& command) {
  std::array output{-1, -1};
  std::array lifeline{-1, -1};
  const bool has_pipes = pipe2(output.data(), O_CLOEXEC) == 0 && pipe2(lifeline.data(), O_CLOEXEC) == 0;

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, lifeline[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output[1], STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  CommandLine words{"/bin/sh", "-c", with_watchdog, "parlor"};
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  const bool started =
      has_pipes && posix_spawn(&child, arguments[0], &files, &attributes, arguments.data(), environ) == 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(output[1]);
  close(lifeline[0]);
  if (started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();

  auto pipe = std::make_shared<SystemPipe>(output[0], lifeline[1]);
  if (started) return pipe;
  pipe->stop_program();
  return nullptr;
}

}  // namespace parlor
