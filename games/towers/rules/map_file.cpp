#include "towers/rules/map_file.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "towers/shared/map_text.hpp"

namespace parlor::towers {

namespace {

constexpr std::size_t most_bytes = std::size_t{128} * 1024;

std::string explain(const Fault& fault) {
  switch (fault.kind) {
    case Fault::Kind::empty: return "there are no rows of tile numbers";
    case Fault::Kind::too_large:
      return fmt::format("a map has at most {0} rows and {0} columns", fault.detail);
    case Fault::Kind::ragged_row:
      return fmt::format("this row must have {} tiles, like the others", fault.detail);
    case Fault::Kind::unknown_number:
      return fmt::format("{:?} is not a tile number from 0 to {}", fault.detail, tile_kinds - 1);
    case Fault::Kind::no_castle: return "there is no castle (7)";
    case Fault::Kind::second_castle: return "this is a second castle";
    case Fault::Kind::no_entrance: return "the road must have an open end at an edge of the map";
    case Fault::Kind::broken_road: return "the road is broken here";
    case Fault::Kind::stray_road: return "this road is not on the way to the castle";
  }
  return {};
}

std::unexpected<Problems> refuse(const std::vector<Fault>& faults) {
  Problems problems;
  for (const Fault& fault : faults) {
    const auto& tile = fault.tile;
    problems.push_back(
        {tile ? fmt::format("row {}, column {}", tile->y + 1, tile->x + 1) : "", explain(fault)});
  }
  return std::unexpected(std::move(problems));
}

std::expected<nlohmann::json, Problems> inspect(std::string_view content) {
  const auto map = read_map_file(content);
  if (!map) return std::unexpected(map.error());
  return nlohmann::json{{"name", map->title()},
                        {"rows", map->tiles().height()},
                        {"columns", map->tiles().width()},
                        {"route_tiles", map->route().size()}};
}

}  // namespace

std::expected<Map, Problems> read_map_file(std::string_view content) {
  auto map = read_map(content);
  if (!map) return refuse(map.error());
  if (!map->faults().empty()) return refuse(map->faults());
  return std::move(*map);
}

FileKind map_file_kind() {
  return {.name = "tower-map",
          .extensions = {".txt", ".csv", ".tsv"},
          .most_bytes = most_bytes,
          .inspect = inspect};
}

}  // namespace parlor::towers
