// A host's settings, as flags. settings_file.hpp reads the same from the environment and from a file.

#pragma once

#include <CLI/App.hpp>

#include "cli/commands.hpp"
#include "engine/argument_checks.hpp"

namespace parlor {

bool takes_a_path(const CLI::Option& option);

/// Adds an option that takes one value each time it is given. The help shows the value as `type`.
CLI::Option* add_value(CLI::App& command, const std::string& name, const char* type, auto& value,
                       const char* help) {
  CLI::Option* option = command.add_option(name, value, help)->type_name(type)->allow_extra_args(false);
  return takes_a_path(*option) ? option->transform(as_path()) : option;
}

void add_data_option(CLI::App& command, ServeArguments& arguments);
void add_database_option(CLI::App& command, ServeArguments& arguments);
void add_rules_option(CLI::App& command, ServeArguments& arguments);
void add_serve_options(CLI::App& command, ServeArguments& arguments);

}  // namespace parlor
