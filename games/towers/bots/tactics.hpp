#pragma once

#include <optional>

#include "towers/shared/order.hpp"

namespace parlor::towers {

/// What is worth doing now with a player's hero and spells, and with the map's devices.
std::optional<Order> choose_tactic(const Scenario& scenario, const Scene& scene, PlayerId player);

}  // namespace parlor::towers
