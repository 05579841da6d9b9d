#pragma once

#include <string_view>

#include "calabash/sim/rules.hpp"
#include "engine/error.hpp"
#include "engine/rules_file.hpp"

namespace parlor::calabash {

/// The rules of Heroes, with the keys in `toml` laid over the defaults.
std::expected<Rules, Errors> read_rules(const RulesFile& file);
const Rules& default_rules();

}  // namespace parlor::calabash
