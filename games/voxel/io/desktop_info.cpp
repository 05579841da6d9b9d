#include "voxel/io/desktop_info.hpp"

#include <cmath>
#include <numbers>

#include "voxel/errors.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/desktop_chunk.hpp"
#include "voxel/io/jbt.hpp"

namespace parlor::voxel {

namespace {

constexpr std::string_view magic = "JBT";
/// The desktop stores the position of the player's eyes.
constexpr Point feet_to_eyes{0, 1.7, 0};
constexpr std::int32_t empty_slot = -1;
constexpr double radians_a_turn = 2 * std::numbers::pi;

double finite(const jbt::Tag& tag) { return std::isfinite(tag.f32()) ? tag.f32() : 0; }

Angle angle_from(const jbt::Tag& radians) {
  return Angle::degrees(static_cast<float>(360 * std::remainder(finite(radians) / radians_a_turn, 1.0)));
}

Buffer angle_to_tag(Angle angle) {
  return jbt::f32(static_cast<float>(radians_a_turn * angle.units / Angle::full_turn));
}

}  // namespace

WorldInfo info_from_jbt(Bytes file) {
  if (!text_of(file).starts_with(magic)) throw Damage(errors::not_jbt());
  const Buffer content = jbt::Record::at(file.subspan(magic.size())).unpack();
  const auto world = jbt::Tag::parse(content);
  const Point eyes{finite(world["player_x"]), finite(world["player_y"]), finite(world["player_z"])};
  const float pitch = std::clamp(angle_from(world["player_rot_x"]).signed_degrees(), -90.0F, 90.0F);

  WorldInfo info{.name = std::string(world["name"].string()),
                 .landscape = {.land = Land::empty, .seed = static_cast<std::uint32_t>(world["seed"].i32())},
                 // There may be nothing to stand on.
                 .stance = {.feet = clamped_to_world(eyes - feet_to_eyes),
                            .yaw = angle_from(world["player_rot_y"]),
                            .pitch = Angle::degrees(pitch),
                            .flying = true}};
  info.player_data.home = nearest_block(info.stance.feet);
  const std::vector<jbt::Tag> inventory = world["player_inventory"].items();
  for (std::size_t slot = 0; slot < std::min(inventory.size(), 2 * hotbar_slots); ++slot) {
    auto& row = slot < hotbar_slots ? info.player_data.hotbar : info.spare_slots;
    row[slot % hotbar_slots] = block_of_state(inventory[slot].i32());
  }
  return info;
}

Buffer info_to_jbt(const WorldInfo& info) {
  std::vector<Buffer> inventory;
  for (const auto& row : {info.player_data.hotbar, info.spare_slots}) {
    for (const BlockId block : row) {
      const BlockId state = blocks_of(info.added)[block].desktop;
      inventory.push_back(jbt::i32(state == BlockId::air ? empty_slot : static_cast<std::int32_t>(state)));
    }
  }
  const Point eyes = info.stance.feet + feet_to_eyes;
  Buffer file(magic.begin(), magic.end());
  append(file,
         jbt::record(jbt::object({{"name", jbt::string(info.name)},
                                  {"player_inventory", jbt::list(inventory)},
                                  {"player_rot_x", angle_to_tag(info.stance.pitch)},
                                  {"player_rot_y", angle_to_tag(info.stance.yaw)},
                                  {"player_rot_z", jbt::f32(0)},
                                  {"player_x", jbt::f32(static_cast<float>(eyes.x))},
                                  {"player_y", jbt::f32(static_cast<float>(eyes.y))},
                                  {"player_z", jbt::f32(static_cast<float>(eyes.z))},
                                  {"seed", jbt::i32(static_cast<std::int32_t>(info.landscape.seed))}})));
  return file;
}

}  // namespace parlor::voxel
