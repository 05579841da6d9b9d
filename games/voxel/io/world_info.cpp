#include "voxel/io/world_info.hpp"

#include <nlohmann/json.hpp>

#include "voxel/errors.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/json_values.hpp"

namespace parlor::voxel {

using nlohmann::json;

namespace {

constexpr std::size_t longest_text = 16'384;

WorldInfo read_info(const json& file, const SharedBlocks& added) {
  const json& generator = file.at("generator");
  const json& player = file.at("player");
  const auto* land = std::ranges::find(land_names, generator.at("land").get<std::string>());
  const auto version = static_cast<int>(whole_from(generator.at("version")));
  if (land == land_names.end() || version < 1 || version > Landscape::latest_version)
    throw Exception(errors::generator_too_new());

  return {
      .name = file.at("name"),
      .landscape = {static_cast<Land>(land - land_names.begin()), version, whole_from(generator.at("seed"))},
      .stance = stance_from(player),
      .player_data = player_data_from(player, blocks_of(added)),
      .clock = {static_cast<int>(whole_from(file.at("second")) % Clock::seconds_a_day),
                file.at("time_passes")},
      .guests_build = file.at("guests_build"),
      .spare_slots = slots_from(player.at("spare_slots"), blocks_of(added)),
      .added = added};
}

}  // namespace

std::string info_to_json(const WorldInfo& info) {
  const json generator{{"land", land_names[index(info.landscape.land)]},
                       {"version", info.landscape.version},
                       {"seed", info.landscape.seed}};
  json player = json_of(info.stance, info.player_data, blocks_of(info.added));
  player["spare_slots"] = names_of(info.spare_slots, blocks_of(info.added));
  const json file{{"name", info.name},
                  {"generator", generator},
                  {"player", player},
                  {"second", info.clock.second},
                  {"time_passes", info.clock.running},
                  {"guests_build", info.guests_build}};
  return file.dump(-1, ' ', false, json::error_handler_t::replace);
}

WorldInfo info_from_json(std::string_view text, const SharedBlocks& added) {
  try {
    return read_info(json::parse(text.substr(0, longest_text)), added);
  } catch (const json::exception&) {
    throw Exception(errors::description_damaged());
  }
}

}  // namespace parlor::voxel
