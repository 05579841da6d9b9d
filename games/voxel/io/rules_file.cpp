#include "engine/rules_table.hpp"
#include "voxel/io/data.hpp"

namespace parlor::voxel {

std::expected<Rules, Errors> read_rules(std::string_view toml) {
  const auto read = [](const RulesTable& file) {
    const RulesTable world = file.table("world");
    const RulesTable player = file.table("player");
    const RulesTable boxes = file.table("boxes");
    const RulesTable history = file.table("history");
    const Rules rules{.max_players = world.whole("max_players", 1, 64),
                      .day_seconds = world.real("day", 10, 86'400),
                      .view_distance = world.whole("view_distance", 2, 24),
                      .width = player.real("width", 0.2F, 0.9F),
                      .height = player.real("height", 0.5F, 3),
                      .eye_height = player.real("eye_height", 0.3F, 2.9F),
                      .step_height = player.real("step_height", 0, 1.1F),
                      .reach = player.real("reach", 2, 24),
                      .walking_speed = player.real("walking_speed", 1, 30),
                      .flying_speed = player.real("flying_speed", 1, 60),
                      .haste = player.real("haste", 1, 3),
                      .jump_height = player.real("jump_height", 0, 10),
                      .gravity = player.real("gravity", 1, 100),
                      .box_side = boxes.whole("side", 1, 512),
                      .box_volume = boxes.whole("volume", 1, 1 << 20),
                      .history_steps = history.whole("steps", 1, 10'000),
                      .history_blocks = history.whole("blocks", 1, 1 << 24)};
    if (file.sound() && rules.eye_height >= rules.height)
      player.refuse_together("eye_height", player, "height", "eye_height must be less than height");
    return rules;
  };
  return RulesTable::parse({.game = "voxel", .version = 1, .defaults = default_rules_toml}, toml, read);
}

const Rules& default_rules() {
  static const Rules rules = read_rules(default_rules_toml).value();
  return rules;
}

}  // namespace parlor::voxel
