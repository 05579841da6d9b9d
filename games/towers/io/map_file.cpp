#include "towers/io/map_file.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "towers/shared/map_text.hpp"

namespace parlor::towers {

namespace {

std::string explain(const Fault& fault) {
  switch (fault.kind) {
    case Fault::Kind::empty: return "there are no rows of tile numbers";
    case Fault::Kind::too_long: return fmt::format("a map file has at most {} kB", fault.detail);
    case Fault::Kind::too_large:
      return fmt::format("a map has at most {0} rows and {0} columns", fault.detail);
    case Fault::Kind::ragged_row:
      return fmt::format("this row must have {} tiles, like the others", fault.detail);
    case Fault::Kind::empty_cell: return "this cell is empty; grass is 0";
    case Fault::Kind::unknown_number:
      return fmt::format("{:?} is not a tile number from 0 to {}", fault.detail, tile_kinds - 1);
    case Fault::Kind::no_castle: return "there is no castle (7)";
    case Fault::Kind::second_castle: return "this is a second castle";
    case Fault::Kind::no_entrance: return "the road must have an open end at an edge of the map";
    case Fault::Kind::broken_road: return "the road is broken here";
    case Fault::Kind::second_road: return "this is a second road to the castle, and enemies take only one";
    case Fault::Kind::stray_road: return "no enemy takes this road, as it is not on the way to the castle";
  }
  return {};
}

Errors explain(const std::vector<Fault>& faults) {
  Errors problems;
  for (const Fault& fault : faults) {
    const auto& tile = fault.tile;
    problems.push_back(
        {tile ? fmt::format("row {}, column {}", tile->y + 1, tile->x + 1) : "", explain(fault)});
  }
  return problems;
}

std::expected<nlohmann::json, Errors> inspect(std::string_view content) {
  const auto map = read_map_file(content);
  if (!map) return std::unexpected(map.error());
  return nlohmann::json{{"name", map->title()},
                        {"rows", map->tiles().height()},
                        {"columns", map->tiles().width()},
                        {"route_tiles", map->route().size()}};
}

Findings validate(const std::filesystem::path& path) {
  std::string content(most_map_bytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(content.data(), std::ssize(content));
  content.resize(file.gcount());
  const auto map = read_map_file(content);
  return map ? Findings{.warnings = explain(map->warnings())} : Findings{.problems = map.error()};
}

}  // namespace

std::expected<Map, Errors> read_map_file(std::string_view content) {
  auto map = read_map(content);
  if (!map) return std::unexpected(explain(map.error()));
  if (!map->faults().empty()) return std::unexpected(explain(map->faults()));
  return std::move(*map);
}

FileKind map_file_kind() {
  return {.name = "tower-map",
          .extensions = {".txt", ".csv", ".tsv"},
          .most_bytes = most_map_bytes,
          .inspect = inspect,
          .validate_at = validate};
}

}  // namespace parlor::towers
