// What the program needs from the desktop that it runs on.

#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace parlor {

/// Empty if it is not set.
std::string from_environment(const char* name);

std::optional<std::filesystem::path> user_data_folder();

/// Does not wait for the browser. False if there is nothing to start one with.
bool open_in_browser(std::string url);

}  // namespace parlor
