// Values in a world's rows of JSON. Whatever is read is brought into range, or throws if it is of another
// type.

#pragma once

#include <nlohmann/json.hpp>

#include "core/mapped.hpp"
#include "voxel/shared/settings.hpp"

namespace parlor::voxel {

inline Point point_from(const nlohmann::json& list) {
  return clamped_to_world({list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()});
}

inline Angle angle_from(const nlohmann::json& degrees, float most) {
  return Angle::degrees(static_cast<float>(std::clamp<double>(degrees, -most, most)));
}

/// Casting whatever number is there could overflow.
inline std::uint32_t whole_from(const nlohmann::json& number) {
  return static_cast<std::uint32_t>(std::clamp<double>(number, 0, std::numeric_limits<std::uint32_t>::max()));
}

using Slots = std::array<BlockId, hotbar_slots>;

inline Slots slots_from(const nlohmann::json& names, const Blocks& blocks) {
  Slots slots{};
  for (std::size_t slot = 0; slot < hotbar_slots; ++slot)
    slots[slot] = blocks.find(names.at(slot).get<std::string>()).value_or(BlockId::air);
  return slots;
}

inline nlohmann::json names_of(const Slots& slots, const Blocks& blocks) {
  return mapped(slots, [&](BlockId block) { return blocks[block].name; });
}

inline Stance stance_from(const nlohmann::json& player) {
  return {point_from(player.at("feet")), angle_from(player.at("yaw"), 360),
          angle_from(player.at("pitch"), 90), player.at("flying")};
}

inline PlayerData player_data_from(const nlohmann::json& player, const Blocks& blocks) {
  return {slots_from(player.at("hotbar"), blocks), nearest_block(point_from(player.at("home")))};
}

inline nlohmann::json json_of(const Stance& stance, const PlayerData& data, const Blocks& blocks) {
  return {{"feet", {stance.feet.x, stance.feet.y, stance.feet.z}},
          {"yaw", stance.yaw.signed_degrees()},
          {"pitch", stance.pitch.signed_degrees()},
          {"flying", stance.flying},
          {"home", {data.home.x, data.home.y, data.home.z}},
          {"hotbar", names_of(data.hotbar, blocks)}};
}

}  // namespace parlor::voxel
