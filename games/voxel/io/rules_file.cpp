#include "engine/content_reader.hpp"
#include "voxel/data/rules_toml.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/data.hpp"

namespace parlor::voxel {

namespace {

constexpr ContentFormat rules_format{.game = "voxel", .version = 1, .defaults = rules_toml};

Rules read_rules_file(const ContentValue& file) {
  const ContentValue world = file["world"];
  const ContentValue player = file["player"];
  const ContentValue boxes = file["boxes"];
  const ContentValue history = file["history"];
  const Rules rules{.max_players = world["max_players"].whole(1, 64),
                    .day_seconds = world["day"].real(10, 86'400),
                    .view_distance = world["view_distance"].whole(2, 24),
                    .width = player["width"].real(0.2F, 0.9F),
                    .height = player["height"].real(0.5F, 3),
                    .eye_height = player["eye_height"].real(0.3F, 2.9F),
                    .step_height = player["step_height"].real(0, 1.1F),
                    .reach = player["reach"].real(2, 24),
                    .walking_speed = player["walking_speed"].real(1, 30),
                    .flying_speed = player["flying_speed"].real(1, 60),
                    .haste = player["haste"].real(1, 3),
                    .jump_height = player["jump_height"].real(0, 10),
                    .gravity = player["gravity"].real(1, 100),
                    .box_side = boxes["side"].whole(1, 512),
                    .box_volume = boxes["volume"].whole(1, 1 << 20),
                    .history_steps = history["steps"].whole(1, 10'000),
                    .history_blocks = history["blocks"].whole(1, 1 << 24)};
  if (!file.file_has_errors() && rules.eye_height >= rules.height)
    player["eye_height"].refuse_with(player["height"], errors::eyes_too_high());
  return rules;
}

}  // namespace

std::expected<Rules, Errors> read_rules(std::string_view toml) {
  return rules_format.parse(toml, read_rules_file);
}

const Rules& default_rules() {
  static const Rules rules = rules_format.parse_defaults(read_rules_file);
  return rules;
}

}  // namespace parlor::voxel
