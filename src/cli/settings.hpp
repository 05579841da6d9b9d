// A host's settings. Each can be a flag, an environment variable or a key in a TOML file, in that order of
// precedence.

#pragma once

#include <CLI/App.hpp>
#include <span>

#include "cli/commands.hpp"

namespace parlor {

/// Adds an option that takes one value each time it is given. The help shows the value as `type`.
CLI::Option* add_value(CLI::App& command, const std::string& name, const char* type, auto& value,
                       const char* help) {
  return command.add_option(name, value, help)->type_name(type)->allow_extra_args(false);
}

void add_data_option(CLI::App& command, ServeArguments& arguments);
void add_rules_option(CLI::App& command, ServeArguments& arguments);
void add_serve_options(CLI::App& command, ServeArguments& arguments);

/// Sets each option of `serve` that none of the commands was given as a flag, from the environment or else
/// the file.
Errors fill_settings(CLI::App& serve, std::span<const CLI::App* const> commands,
                     const ServeArguments& arguments);

}  // namespace parlor
