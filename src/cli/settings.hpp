// A host's settings. Each is a flag, a variable of the environment and a key of a TOML file, which count in
// that order.

#pragma once

#include <CLI/App.hpp>
#include <span>

#include "cli/commands.hpp"

namespace parlor {

void add_data_option(CLI::App& command, ServeArguments& arguments);
void add_rules_option(CLI::App& command, ServeArguments& arguments);
void add_serve_options(CLI::App& command, ServeArguments& arguments);

/// Sets each option of `serve` that none of the commands was given as a flag, from the environment or else
/// the file.
Errors fill_settings(CLI::App& serve, std::span<const CLI::App* const> commands,
                     const ServeArguments& arguments);

}  // namespace parlor
