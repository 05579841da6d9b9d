// A profile's way through the campaign: the stars that its scores have earned, and the upgrades that it has
// put them into.

#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/campaign.hpp"
#include "engine/file_kind.hpp"
#include "towers/sim/rulebook.hpp"

namespace parlor::towers {

constexpr std::string_view upgrades_kind = "tower-upgrades";

FileKind upgrades_file_kind();

/// Ranks that the stars do not pay for are left out.
Upgrades upgrades_of(const Rulebook& rules, const Progress& progress);

/// What the game's page shows. docs/towers.md lists it.
nlohmann::json describe_campaign(const Rulebook& rules, const Progress& progress);

}  // namespace parlor::towers
