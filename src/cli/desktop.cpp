#include "cli/desktop.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <thread>

namespace parlor {

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets the environment.
  return value != nullptr ? value : "";
}

std::optional<std::filesystem::path> user_data_folder() {
  if (const std::filesystem::path data = from_environment("XDG_DATA_HOME"); data.is_absolute())
    return data / "parlor";
  if (const std::filesystem::path home = from_environment("HOME"); !home.empty())
    return home / ".local" / "share" / "parlor";
  return std::nullopt;
}

bool open_in_browser(std::string url) {
  // The browser must not inherit the listening socket, which would keep the port taken after we stop, nor
  // share our process group, which Ctrl+C would end.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  std::string program = "xdg-open";
  const std::array<char*, 3> arguments{program.data(), url.data(), nullptr};
  pid_t child = 0;
  const bool started =
      posix_spawnp(&child, program.c_str(), &files, &attributes, arguments.data(), environ) == 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return started;
}

}  // namespace parlor
