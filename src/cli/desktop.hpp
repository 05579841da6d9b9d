// Desktop integration, implemented once for each operating system.

#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

namespace parlor {

/// Empty if it is not set.
inline std::string from_environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets the environment.
  return value != nullptr ? value : "";
}

std::optional<std::filesystem::path> user_data_folder();

/// Sets up the standard streams for UTF-8. False if there is no terminal, as after a double click on Windows.
bool open_terminal();
bool errors_go_to_terminal();

/// These two do not wait for the browser. False if no suitable browser is found.
bool open_in_tab(const std::string& url);
bool open_in_window(const std::string& url);

/// Shows an error dialog, for when there is no terminal.
void show_failure(const std::string& text);

}  // namespace parlor
