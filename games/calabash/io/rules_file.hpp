#pragma once

#include <string_view>

#include "calabash/sim/rules.hpp"
#include "engine/error.hpp"

namespace parlor::calabash {

/// The text of data/rules.toml.
extern const std::string_view default_rules_toml;

/// The rules of Heroes, with the keys in `toml` laid over the defaults.
std::expected<Rules, Errors> read_rules(std::string_view toml);
const Rules& default_rules();

}  // namespace parlor::calabash
