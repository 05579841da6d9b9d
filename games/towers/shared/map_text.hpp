#pragma once

#include <expected>
#include <span>
#include <string>
#include <string_view>

#include "towers/shared/map.hpp"

namespace parlor::towers {

constexpr std::size_t most_map_bytes = std::size_t{128} * 1024;

/// Rows of tile numbers and then settings, as typed or as a spreadsheet saves them. The error is for a text
/// that is not that. What is wrong with the road is left in the map, so that the editor can open it and mend
/// it.
std::expected<Map, std::vector<Fault>> read_map(std::string_view text);

std::string write_map(const Map& map);

struct BuiltInMap {
  std::string_view id;
  std::string_view text;
};

/// The files in data/maps: Classic's, and then the campaign's in order.
std::span<const BuiltInMap> built_in_maps();

}  // namespace parlor::towers
