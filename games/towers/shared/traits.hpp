#pragma once

#include <string>
#include <vector>

#include "towers/shared/kinds.hpp"

namespace parlor::towers {

/// The words for what is special about an enemy, from its numbers. The page explains each on its card.
std::vector<std::string> traits_of(const EnemyKind& kind);

}  // namespace parlor::towers
