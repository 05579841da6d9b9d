#include "towers/io/map_file.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/quote.hpp"
#include "towers/errors.hpp"
#include "towers/shared/map_text.hpp"

namespace parlor::towers {

namespace {

Error explain(const Fault& fault) {
  switch (fault.kind) {
    case Fault::Kind::empty: return errors::map_empty();
    case Fault::Kind::too_long: return errors::map_file_too_large(fault.detail);
    case Fault::Kind::too_large:
      return errors::map_too_large({.rows = fault.detail, .columns = fault.detail});
    case Fault::Kind::ragged_row: return errors::ragged_row(fault.detail);
    case Fault::Kind::empty_cell: return errors::empty_cell();
    case Fault::Kind::unknown_number:
      return errors::unknown_tile({.text = in_quotes(fault.detail), .max = tile_kinds - 1});
    case Fault::Kind::no_castle: return errors::no_castle();
    case Fault::Kind::second_castle: return errors::second_castle();
    case Fault::Kind::no_entrance: return errors::no_entrance();
    case Fault::Kind::broken_road: return errors::broken_road();
    case Fault::Kind::second_road: return errors::second_road();
    case Fault::Kind::stray_road: return errors::stray_road();
  }
  std::unreachable();
}

Errors explain(const std::vector<Fault>& faults) {
  Errors problems;
  for (const Fault& fault : faults) {
    Error& error = problems.emplace_back(explain(fault));
    if (fault.tile) error.place = {places::tile({.row = fault.tile->y + 1, .column = fault.tile->x + 1})};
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
          .max_bytes = most_map_bytes,
          .inspect = inspect,
          .validate_at = validate};
}

}  // namespace parlor::towers
