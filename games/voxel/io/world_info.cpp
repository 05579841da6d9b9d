#include "voxel/io/world_info.hpp"

#include <nlohmann/json.hpp>

#include "core/mapped.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/data.hpp"

namespace parlor::voxel {

using nlohmann::json;

namespace {

constexpr std::size_t longest_text = 16'384;

Point point_from(const json& list) {
  return clamped_to_world({list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()});
}

Angle angle_from(const json& degrees, float most) {
  return Angle::degrees(static_cast<float>(std::clamp<double>(degrees, -most, most)));
}

/// Casting whatever number is there could overflow.
std::uint32_t whole_from(const json& number) {
  return static_cast<std::uint32_t>(std::clamp<double>(number, 0, std::numeric_limits<std::uint32_t>::max()));
}

using Slots = std::array<BlockId, hotbar_slots>;

Slots slots_from(const json& names, const Blocks& blocks) {
  Slots slots{};
  for (std::size_t slot = 0; slot < hotbar_slots; ++slot)
    slots[slot] = blocks.find(names.at(slot).get<std::string>()).value_or(BlockId::air);
  return slots;
}

json names_of(const Slots& slots, const Blocks& blocks) {
  return mapped(slots, [&](BlockId block) { return blocks[block].name; });
}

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
      .stance = {point_from(player.at("feet")), angle_from(player.at("yaw"), 360),
                 angle_from(player.at("pitch"), 90), player.at("flying")},
      .player_data = {slots_from(player.at("hotbar"), blocks_of(added)),
                      nearest_block(point_from(player.at("home")))},
      .clock = {static_cast<int>(whole_from(file.at("second")) % Clock::seconds_a_day),
                file.at("time_passes")},
      .guests_build = file.at("guests_build"),
      .spare_slots = slots_from(player.at("spare_slots"), blocks_of(added)),
      .added = added};
}

}  // namespace

std::string info_to_json(const WorldInfo& info) {
  const auto& [feet, yaw, pitch, flying] = info.stance;
  const BlockPos home = info.player_data.home;
  const json generator{{"land", land_names[index(info.landscape.land)]},
                       {"version", info.landscape.version},
                       {"seed", info.landscape.seed}};
  const json player{{"feet", {feet.x, feet.y, feet.z}},
                    {"yaw", yaw.signed_degrees()},
                    {"pitch", pitch.signed_degrees()},
                    {"flying", flying},
                    {"home", {home.x, home.y, home.z}},
                    {"hotbar", names_of(info.player_data.hotbar, blocks_of(info.added))},
                    {"spare_slots", names_of(info.spare_slots, blocks_of(info.added))}};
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
