#pragma once

#include <expected>
#include <string_view>

#include "game/problem.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

/// The text of data/rules.toml, embedded by the build.
extern const std::string_view default_rules_toml;

const Rules& default_rules();

/// The default rules with a file's values laid over them, or everything that is wrong with the file.
std::expected<Rules, Problems> read_rules(std::string_view toml);

}  // namespace parlor::royale
