#include "dungeon/io/map_choice.hpp"

#include "dungeon/errors.hpp"
#include "dungeon/io/kit.hpp"
#include "dungeon/io/layer_roles.hpp"
#include "dungeon/io/saved_run.hpp"
#include "engine/errors.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::size_t max_maps_tried = 8;

/// Most wanted first. A user's faulty map comes before the kit's, so that its problems are shown.
enum class Preference : std::uint8_t { playable, faulty, bare_template, foreign, example };

const Errors& problems_of(const ImportResult& result) {
  return result ? result->findings.problems : result.error();
}

Preference preference_for(const std::string& path, const ImportResult& result) {
  if (is_kit_example(path)) return Preference::example;
  if (!result) return Preference::foreign;
  if (is_kit_template(path) && result->map.level.mobs.size() <= 1) return Preference::bare_template;
  if (problems_of(result).empty()) return Preference::playable;
  const auto has_role = [](const tiled::Layer& layer) { return role_of_layer(layer.name).has_value(); };
  return std::ranges::any_of(result->tiled.object_layers, has_role) ? Preference::faulty
                                                                    : Preference::foreign;
}

/// Tiled's automapping rules are maps whose layers are named "input_..." and "output_...".
bool is_automapping_rule(const FolderFile& file) {
  try {
    const Buffer content = file.read();
    return text_of(content).contains("\"input") && text_of(content).contains("\"output_");
  } catch (const Damage&) {
    return false;
  }
}

std::vector<std::string> maps_to_try(const MapSource& source) {
  if (source.maps.size() == 1) return source.maps;
  std::vector<std::string> paths;
  std::uint64_t left_to_read = tiled::limits::file_bytes;
  for (const std::string& path : source.maps) {
    const FolderFile& file = source.folder.at(path);
    const bool is_read = file.size <= left_to_read;
    if (is_read) left_to_read -= file.size;
    if (!is_read || !is_automapping_rule(file)) paths.push_back(path);
    if (paths.size() == max_maps_tried) break;
  }
  return paths.empty() ? std::vector{source.maps.front()} : paths;
}

}  // namespace

ImportResult import_best_map(const Expected<MapSource>& source, const SharedContent& usual) {
  if (!source) return std::unexpected(Errors{source.error()});
  ImportResult best;
  std::string best_path;
  std::optional<Preference> best_preference;
  std::map<std::string, Error> passed_over;
  for (const std::string& path : maps_to_try(*source)) {
    ImportResult result = import_map(*source, path, usual, tiled::Rules::current);
    if (const Errors& problems = problems_of(result); !problems.empty()) passed_over[path] = problems.front();
    if (const Preference preference = preference_for(path, result);
        !best_preference || preference < best_preference) {
      best = std::move(result);
      best_path = path;
      best_preference = preference;
    }
    if (best_preference == Preference::playable) break;
  }
  if (source->maps.size() == 1) return best;
  if (!best) {
    for (Error& error : best.error()) error.place.insert(error.place.begin(), places::file(best_path));
    return best;
  }
  passed_over.erase(best_path);
  Errors notes{errors::several_maps({.count = source->maps.size(), .path = best_path})};
  for (const auto& [path, cause] : passed_over)
    notes.push_back(errors::map_passed_over(cause).at({places::file(path)}));
  Errors& warnings = best->findings.warnings;
  warnings.insert(warnings.begin(), notes.begin(), notes.end());
  return best;
}

Expected<PlayableMap> playable_map(Bytes upload, const SharedContent& usual, Bytes saved_run) {
  const auto fit = [&](const ImportResult& result) {
    if (!problems_of(result).empty()) return RunFit::none;
    return saved_run.empty() ? RunFit::exact : fit_of_run(saved_run, *result->map.content, result->map.level);
  };
  const auto source = open_upload(upload);
  ImportResult chosen = import_best_map(source, usual);
  // What version 0.1 stored may be playable, or fit its saved run, only as that version read it.
  if (source && fit(chosen) != RunFit::exact) {
    ImportResult earlier = import_map(*source, source->maps.front(), usual, tiled::Rules::version_0_1);
    if (fit(earlier) > fit(chosen)) chosen = std::move(earlier);
  }
  if (const Errors& problems = problems_of(chosen); !problems.empty())
    return std::unexpected(problems.front());
  chosen->map.fingerprint = fingerprint_of(upload);
  return std::move(chosen->map);
}

}  // namespace parlor::dungeon
