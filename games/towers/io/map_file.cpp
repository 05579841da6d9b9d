#include "towers/io/map_file.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/error_json.hpp"
#include "engine/errors.hpp"
#include "engine/quote.hpp"
#include "engine/unicode.hpp"
#include "engine/utf8_path.hpp"
#include "towers/errors.hpp"
#include "towers/io/rules_file.hpp"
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
    case Fault::Kind::too_many_routes: return errors::too_many_routes(fault.detail);
    case Fault::Kind::bad_setting: return errors::bad_setting(in_quotes(fault.detail));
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

/// Excel's plain CSV is in the system's code page, which the file does not name.
Errors title_warnings(const Map& map) {
  return is_utf8(map.title()) ? Errors{} : Errors{errors::title_not_utf8()};
}

std::expected<nlohmann::json, Errors> inspect(std::string_view content) {
  const auto map = read_map_file(content);
  if (!map) return std::unexpected(map.error());
  const Errors warnings = title_warnings(*map);
  nlohmann::json facts{{"name", warnings.empty() ? map->title() : ""},
                       {"rows", map->tiles().height()},
                       {"columns", map->tiles().width()},
                       {"route_tiles", map->routes().front().tiles.size()}};
  if (map->routes().size() > 1) facts["routes"] = map->routes().size();
  if (!warnings.empty()) put_errors(facts, "warnings", warnings);
  return facts;
}

/// Of a file that is too large, only enough to show that it is.
std::string map_text_at(const std::filesystem::path& path) {
  std::string content(most_map_bytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(content.data(), std::ssize(content));
  content.resize(file.gcount());
  return content;
}

/// A map without a readable title is named after its file, as in the editor.
std::expected<nlohmann::json, Errors> inspect_at(const std::filesystem::path& path) {
  auto facts = inspect(map_text_at(path));
  if (facts && facts->value("name", "").empty()) (*facts)["name"] = composed(utf8_of(path.stem()));
  return facts;
}

std::expected<Buffer, Errors> read_to_play(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) return std::unexpected(Errors{errors::no_such_file()});
  const std::string text = map_text_at(path);
  if (const auto map = read_map_file(text); !map) return std::unexpected(map.error());
  return Buffer(text.begin(), text.end());
}

Findings validate(const std::filesystem::path& path) {
  const auto map = read_map_file(map_text_at(path));
  if (!map) return {.problems = map.error()};
  Findings findings{.warnings = title_warnings(*map)};
  // A pack may have it.
  const Scenario& usual = default_rules().endless;
  if (const auto played = on_map(usual, *map); !played)
    findings.warnings.push_back(unknown_enemy(played.error(), usual.enemies));
  std::ranges::move(explain(map->warnings()), std::back_inserter(findings.warnings));
  return findings;
}

/// Lines that are not tiles are skipped, so the `tiles` of a rules file would pass for a map file.
bool opens_toml_string(std::string_view content) {
  std::string text(content.substr(0, most_map_bytes));
  std::erase(text, ' ');
  return text.contains(R"(=""")") || text.contains("='''");
}

}  // namespace

std::expected<Map, Errors> read_map_file(std::string_view content) {
  if (opens_toml_string(content)) return std::unexpected(Errors{errors::pack_as_map()});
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
          .inspect_at = inspect_at,
          .validate_at = validate,
          .read_to_play = read_to_play};
}

}  // namespace parlor::towers
