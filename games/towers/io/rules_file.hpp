#pragma once

#include <string_view>

#include "engine/error.hpp"
#include "engine/rules_file.hpp"
#include "towers/sim/rulebook.hpp"

namespace parlor::towers {

/// The default rules with a file's values laid over them, or every error in the file.
std::expected<Rulebook, Errors> read_rules(const RulesFile& file);
const Rulebook& default_rules();

Error unknown_enemy(const std::string& name, const std::vector<EnemyKind>& enemies);

}  // namespace parlor::towers
