// Settings from the environment and from a TOML file. A flag beats a variable, which beats the file.

#pragma once

#include <CLI/App.hpp>
#include <span>

#include "cli/commands.hpp"

namespace parlor {

/// Sets each option of `serve` that none of the commands was given as a flag, from the environment or else
/// the file.
Errors fill_settings(CLI::App& serve, std::span<const CLI::App* const> commands,
                     const ServeArguments& arguments);

/// Whether it begins with the key of a setting, and is no rules file.
bool is_like_settings(std::string_view content);
/// Everything that is wrong with a settings file, whatever the environment has.
Errors check_settings_file(const std::filesystem::path& file);

}  // namespace parlor
