#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

#include "cli/desktop.hpp"

namespace parlor {

namespace {

/// Does not wait for it. False if there is no such program.
bool start(std::vector<std::string> words) {
  // It must not inherit the listening socket, which would keep the port taken after we stop, nor share our
  // process group, which Ctrl+C would end.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  const bool started =
      posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ) == 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return started;
}

}  // namespace

std::optional<std::filesystem::path> user_data_folder() {
  if (const std::filesystem::path data = from_environment("XDG_DATA_HOME"); data.is_absolute())
    return data / "parlor";
  if (const std::filesystem::path home = from_environment("HOME"); !home.empty())
    return home / ".local" / "share" / "parlor";
  return std::nullopt;
}

bool open_terminal() { return true; }
bool errors_go_to_terminal() { return isatty(STDERR_FILENO) == 1; }

bool open_in_tab(const std::string& url) { return start({"xdg-open", url}); }

bool open_in_window(const std::string& url) {
  constexpr std::array browsers{"google-chrome", "chromium", "chromium-browser", "brave-browser",
                                "microsoft-edge"};
  return std::ranges::any_of(browsers, [&](const char* browser) { return start({browser, "--app=" + url}); });
}

void show_failure(const std::string& text) {
  const std::vector<std::vector<std::string>> dialogs{
      {"zenity", "--error", "--title=Parlor", "--no-markup", "--text=" + text},
      {"kdialog", "--title=Parlor", "--error=" + text},
      {"xmessage", "-center", "-title", "Parlor", text}};
  for (const auto& words : dialogs) {
    if (start(words)) return;
  }
}

}  // namespace parlor
