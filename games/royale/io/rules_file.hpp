#pragma once

#include <expected>
#include <string_view>

#include "engine/error.hpp"
#include "engine/rules_file.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

/// What a lobby chooses between. Their weapons and items have the same ids.
struct RuleSets {
  Rules modern;
  Rules classic;
};

const RuleSets& default_rule_sets();
inline const Rules& default_rules() { return default_rule_sets().modern; }

/// The default rules with a file's values laid over them, or everything that is wrong with the file.
std::expected<RuleSets, Errors> read_rules(const RulesFile& file);

}  // namespace parlor::royale
