#include "calabash/io/formation_file.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <nlohmann/json.hpp>

#include "engine/errors.hpp"

namespace parlor::calabash {

namespace {

using nlohmann::json;

constexpr int formation_version = 1;
constexpr std::size_t most_bytes = 4096;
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
  if (content.size() > most_bytes)
    return make_error(fmt::format("a formation is at most {} bytes", most_bytes));
  json file;
  try {
    file = json::parse(content);
  } catch (const json::exception& error) {
    return make_error(fmt::format("this is not JSON in UTF-8: {:?}", std::string_view(error.what())));
  }
  if (!file.is_object() || file["kind"] != "formation") return make_error(R"(must be "formation")", "kind");
  if (!file["version"].is_number() || file["version"] < 1)
    return make_error("must be a number from 1", "version");
  if (file["version"] > formation_version) {
    return make_error(
        fmt::format("this file is for a newer Parlor; this one reads up to version {}", formation_version),
        "version");
  }
  return file;
}

Expected<std::string> read_name(const json& value) {
  std::string name = boost::trim_copy(value.is_string() ? value.get<std::string>() : "");
  const auto letters =
      std::ranges::count_if(name, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
  if (letters > 0 && letters <= longest_name) return name;
  return make_error(fmt::format("must be text of 1 to {} characters", longest_name), "name");
}

Expected<Formation> read_cells(const json& value) {
  if (!value.is_array() || !std::ranges::all_of(value, &json::is_string)) {
    return make_error(R"(must be a list of cells in quotes, such as "a8")", "cells");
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
    return make_error(fmt::format("needs {} cells, and has {}", squad_size, cell_names.size()));
  }
  Formation formation;
  for (std::size_t place = 0; place < squad_size; ++place) {
    const auto cell = cell_named(cell_names[place]);
    if (!cell) {
      return make_error(fmt::format("{:?} is not a cell from {} to {}", cell_names[place],
                                    name_of(home_ground.min), name_of(home_ground.max)));
    }
    if (std::ranges::count(std::span(formation).first(place), *cell) > 0) {
      return make_error(fmt::format("two units stand in {}", name_of(*cell)));
    }
    formation[place] = *cell;
  }
  return formation;
}

FileKind formation_file_kind() {
  return {.name = "formation", .extensions = {".formation"}, .most_bytes = most_bytes, .inspect = inspect};
}

}  // namespace parlor::calabash
