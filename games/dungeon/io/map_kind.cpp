#include "dungeon/io/map_kind.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "dungeon/io/kit.hpp"
#include "dungeon/io/map_choice.hpp"
#include "dungeon/sim/generator.hpp"
#include "engine/error_json.hpp"
#include "engine/zip.hpp"

namespace parlor::dungeon {

namespace {

using nlohmann::json;

std::expected<json, Errors> facts_of(const ImportResult& result) {
  if (!result) return std::unexpected(result.error());
  const auto& [map, playable, findings] = *result;
  json tile_layers = json::array();
  for (const tiled::TileLayer& layer : map.tile_layers) {
    std::uint64_t count = 0;
    std::uint64_t sum = 0;
    layer.each_tile([&](TilePos, tiled::Gid gid) {
      ++count;
      sum += tiled::without_flags(gid);
    });
    tile_layers.push_back({{"name", layer.name}, {"non_empty", count}, {"gid_sum", sum}});
  }
  json object_layers = json::array();
  for (const tiled::ObjectLayer& layer : map.object_layers)
    object_layers.push_back({{"name", layer.name}, {"objects", layer.objects.size()}});
  json facts{{"name", playable.title},         {"orientation", "orthogonal"},
             {"infinite", map.infinite},       {"width", map.width},
             {"height", map.height},           {"tile_layers", tile_layers},
             {"object_layers", object_layers}, {"mobs", playable.level.mobs.size()}};
  put_errors(facts, "problems", findings.problems);
  put_errors(facts, "warnings", findings.warnings);
  return facts;
}

/// A zip of the files that the map needs.
std::expected<Buffer, Errors> as_upload(const std::filesystem::path& file, const SharedContent& content) {
  std::map<std::string, Buffer> files;
  auto source = open_on_disk(std::filesystem::absolute(file));
  if (source) source->files_read = &files;
  const auto result = import_best_map(source, content);
  if (!result) return std::unexpected(result.error());
  if (!result->findings.problems.empty()) return std::unexpected(result->findings.problems);
  return write_zip(files);
}

Expected<Buffer> create(const json& params, const Content& content) {
  if (!params.contains("floor")) return kit_zip();
  auto specs = plan_options(content);
  specs.push_back({.key = "floor", .fallback = "1", .min = 1, .max = most_floors});
  OptionValues values;
  for (const OptionSpec& spec : specs) {
    if (const auto param = params.find(spec.key); param != params.end())
      values[spec.key] = param->is_string() ? param->get<std::string>() : param->dump();
  }
  const auto options = Options::parse(specs, values);
  if (!options) return std::unexpected(options.error());
  const Plan plan = plan_from(*options, 0);
  const auto floor = static_cast<int>(options->number("floor").value());
  return level_zip(generate(content, plan, floor).level, content.under(plan.ruleset),
                   fmt::format("Dungeon {} floor {}", plan.seed, floor));
}

}  // namespace

FileKind map_file_kind(const SharedContent& content) {
  return {.name = "tiled-map",
          .extensions = {".zip", ".tmx", ".tmj", ".json"},
          .max_bytes = largest_upload,
          .inspect =
              [content](std::string_view upload) {
                return facts_of(import_best_map(open_upload(bytes_of(upload)), content));
              },
          .claims_folder = folder_holds_map,
          .claims =
              [](std::string_view file) { return !is_zip(bytes_of(file)) || zip_holds_map(bytes_of(file)); },
          .inspect_at = [content](const std::filesystem::path& file) -> std::expected<json, Errors> {
            const auto result = import_best_map(open_on_disk(file), content);
            // The counts would be wrong.
            if (result && !result->tiled.damage.empty()) return std::unexpected(result->tiled.damage);
            return facts_of(result);
          },
          .validate_at =
              [content](const std::filesystem::path& file) {
                const auto result = import_best_map(open_on_disk(file), content);
                return result ? result->findings : Findings{result.error()};
              },
          .read_to_play = [content](const std::filesystem::path& file) { return as_upload(file, content); },
          .create = [content](const json& params) { return create(params, *content); },
          .normalize = [](std::string_view upload) -> Expected<Buffer> {
            Buffer bytes(upload.begin(), upload.end());
            return is_zip(bytes) ? std::move(bytes) : write_zip({{"Map.tmx", bytes}});
          }};
}

}  // namespace parlor::dungeon
