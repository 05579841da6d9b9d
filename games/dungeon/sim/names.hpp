#pragma once

#include <optional>

#include "engine/names.hpp"

namespace parlor::dungeon {

/// The index of the thing with that `key`, whatever its case and spaces.
template <class Id = std::size_t, class Thing>
std::optional<Id> find_key(const std::vector<Thing>& things, std::string_view key) {
  const auto found = std::ranges::find(things, normalize_name(key), &Thing::key);
  return found == things.end() ? std::nullopt : std::optional(static_cast<Id>(found - things.begin()));
}

}  // namespace parlor::dungeon
