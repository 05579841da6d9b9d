#include "core/mapped.hpp"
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
  const ContentValue battle = file["battle"];
  Rules rules{.max_players = world["max_players"].whole(1, 64),
              .day_seconds = world["day"].real(10, 86'400),
              .view_distance = world["view_distance"].in_packs(2, 16).whole(2, 24),
              .width = player["width"].real(0.2F, 0.9F),
              .height = player["height"].real(0.5F, 3),
              .eye_height = player["eye_height"].real(0.3F, 2.9F),
              .step_height = player["step_height"].real(0, 1.1F),
              .reach = player["reach"].real(2, 24),
              .walking_speed = player["walking_speed"].real(1, 30),
              .flying_speed = player["flying_speed"].in_packs(1, 24).real(1, 60),
              .haste = player["haste"].in_packs(1, 2).real(1, 3),
              .jump_height = player["jump_height"].real(0, 10),
              .gravity = player["gravity"].real(1, 100),
              .box_side = boxes["side"].in_packs(1, 256).whole(1, 512),
              .box_volume = boxes["volume"].in_packs(1, 1 << 18).whole(1, 1 << 20),
              .history_steps = history["steps"].in_packs(1, 200).whole(1, 10'000),
              .history_blocks = history["blocks"].in_packs(1, 1'000'000).whole(1, 1 << 24),
              .history_mb = history["disk_mb"].in_packs(16, 16).whole(1, 64),
              .plots_each = file["plots"]["each"].whole(0, 200),
              .plot_side = file["plots"]["side"].whole(1, 10'000),
              .water_cells_per_step = file["water"]["cells_per_step"].in_packs(0, 2048).whole(0, 100'000),
              .gathering_seconds = battle["gathering"].whole(1, 60),
              .visit_seconds = battle["visit"].whole(5, 120),
              .themes = mapped(battle["themes"].list(1, 100),
                               [](const ContentValue& theme) { return theme.text("?").substr(0, 100); })};
  if (!file.file_has_errors() && rules.eye_height >= rules.height)
    player["eye_height"].refuse_with(player["height"], errors::eyes_too_high());
  return rules;
}

AddedBlock read_block(const ContentValue& table) {
  constexpr auto sound_names =
      std::to_array<std::string_view>({"stone", "earth", "wood", "leaves", "cloth", "glass", "water"});
  const bool is_passable = table["passable"].flag();
  return {.id = table.name(),
          .base = table.bases().empty() ? "" : table.bases().back(),
          .glow = table["glow"].whole_if_any(0, brightest_glow),
          .sound = table["sound"].choice_if_any<Sound>(sound_names),
          .passable = table["passable"].exists() ? std::optional(is_passable) : std::nullopt};
}

Rulebook read_rulebook(const ContentValue& file) {
  const ContentValue blocks = file["blocks"];
  const KindTable table{.group = blocks_group, .max_added = max_blocks_in_pack, .other_bases = item_titles()};
  std::ignore = read_block(blocks.any_kind());
  return {read_rules_file(file), add_blocks(mapped(blocks.kinds(table), read_block))};
}

}  // namespace

std::expected<Rulebook, Errors> read_rules(const RulesFile& file) {
  return rules_format.parse(file, read_rulebook);
}

const Rules& default_rules() {
  static const Rules rules = rules_format.parse_defaults(read_rules_file);
  return rules;
}

}  // namespace parlor::voxel
