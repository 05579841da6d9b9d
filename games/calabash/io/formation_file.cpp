#include "calabash/io/formation_file.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <nlohmann/json.hpp>

#include "calabash/errors.hpp"
#include "engine/errors.hpp"
#include "engine/quote.hpp"
#include "engine/text_faults.hpp"

namespace parlor::calabash {

namespace {

using nlohmann::json;

constexpr int formation_version = 1;
constexpr std::size_t max_bytes = 4096;
constexpr std::ptrdiff_t longest_name = 24;

std::string name_of(TilePos cell) { return fmt::format("{:c}{}", 'a' + cell.x, cell.y + 1); }

std::optional<TilePos> cell_named(const std::string& name) {
  const std::string plain = boost::to_lower_copy(boost::trim_copy(name));
  for (const TilePos cell : home_ground) {
    if (name_of(cell) == plain) return cell;
  }
  return std::nullopt;
}

Expected<json> parse(std::string_view content) {
  if (content.size() > max_bytes) return std::unexpected(errors::formation_too_large(max_bytes));
  json file = json::parse(content, nullptr, /*allow_exceptions=*/false);
  if (file.is_discarded()) return std::unexpected(json_fault(content).value());
  if (!file.is_object() || file["kind"] != "formation")
    return std::unexpected(errors::not_a_formation().at({places::key("kind")}));
  if (!file["version"].is_number() || file["version"] < 1)
    return std::unexpected(errors::bad_version().at({places::key("version")}));
  if (file["version"] > formation_version) {
    return std::unexpected(errors::newer_version(formation_version).at({places::key("version")}));
  }
  return file;
}

Expected<std::string> read_name(const json& value) {
  std::string name = boost::trim_copy(value.is_string() ? value.get<std::string>() : "");
  const auto letters =
      std::ranges::count_if(name, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
  if (letters > 0 && letters <= longest_name) return name;
  return std::unexpected(errors::bad_formation_name(longest_name).at({places::key("name")}));
}

Expected<Formation> read_cells(const json& value) {
  if (!value.is_array() || !std::ranges::all_of(value, &json::is_string)) {
    return std::unexpected(errors::cells_not_a_list().at({places::key("cells")}));
  }
  auto formation = formation_from(value.get<std::vector<std::string>>());
  if (!formation) formation.error().place = {places::key("cells")};
  return formation;
}

std::expected<json, Errors> inspect(std::string_view content) {
  auto file = parse(content);
  if (!file) return std::unexpected(Errors{file.error()});
  const auto name = read_name((*file)["name"]);
  const auto formation = read_cells((*file)["cells"]);
  Errors problems;
  if (!name) problems.push_back(name.error());
  if (!formation) problems.push_back(formation.error());
  if (!problems.empty()) return std::unexpected(std::move(problems));

  json facts{{"name", *name}};
  for (const TilePos cell : *formation) facts["cells"].push_back({{"x", cell.x}, {"y", cell.y}});
  return facts;
}

}  // namespace

Expected<Formation> formation_from(std::span<const std::string> cell_names) {
  if (cell_names.size() != squad_size) {
    return std::unexpected(errors::wrong_cell_count({.expected = squad_size, .count = cell_names.size()}));
  }
  Formation formation;
  for (std::size_t place = 0; place < squad_size; ++place) {
    const auto cell = cell_named(cell_names[place]);
    if (!cell) {
      return std::unexpected(errors::bad_cell({.text = in_quotes(cell_names[place]),
                                               .first = name_of(home_ground.min),
                                               .last = name_of(home_ground.max)}));
    }
    if (std::ranges::count(std::span(formation).first(place), *cell) > 0) {
      return std::unexpected(errors::shared_cell(name_of(*cell)));
    }
    formation[place] = *cell;
  }
  return formation;
}

FileKind formation_file_kind() {
  return {.name = "formation",
          .extensions = {".formation", ".json"},
          .max_bytes = max_bytes,
          .inspect = inspect,
          .claims = [](std::string_view content) {
            return content.contains(R"("formation")") || content.contains(R"("cells")");
          }};
}

}  // namespace parlor::calabash
