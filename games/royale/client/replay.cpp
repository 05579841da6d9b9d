// Decoding and checking a replay's records, and making frames of them.

#include "royale/client/replay.hpp"

#include <algorithm>

namespace parlor::royale {

bool Replay::read_keyframe(const Record& record, Overview& state) {
  Setting setting;
  return decode_keyframe(record.content, setting, state, codec_) && (level_ || load_level(setting)) &&
         is_valid(state);
}

bool Replay::read_change(const Record& record, const Overview& before, Overview& state) {
  return decode_change(record.content, before, state, codec_) && is_valid(state);
}

bool Replay::load_level(const Setting& setting) {
  auto match_info = decode_match_info(setting.match_info);
  if (!match_info) return false;
  auto level = std::make_unique<Level>(std::move(*match_info));
  if (level->map.obstacles().size() + setting.obstacles.size() >= index(ObstacleId::none)) return false;
  const Rules& rules = level->match_info.rules;
  for (const ObstacleUpdate& obstacle : setting.obstacles) {
    if (!level->map.walls().bounds().grown(-1).contains(obstacle.corner)) return false;
    if (index(obstacle.kind) >= rules.obstacles.size()) return false;
    level->map.add(obstacle.corner, obstacle.kind, rules);
  }
  level_ = std::move(level);
  return true;
}

bool Replay::is_valid(const Overview& overview) const {
  const auto has_known_weapon = [this](const RecordedPlayer& player) {
    return index(player.appearance.weapon) < level_->match_info.rules.weapons.size();
  };
  const auto names_players = [&](const RecordedDowning& downing) {
    return downing.victim &&
           std::max(*downing.victim, downing.attacker.value_or(0)) < overview.players.size();
  };
  return !overview.players.empty() && overview.obstacles.size() == level_->map.obstacles().size() &&
         std::ranges::all_of(overview.players, has_known_weapon) &&
         std::ranges::all_of(overview.downings, names_players);
}

void Replay::write_frame(std::span<const Overview> reached, const ReplayCamera& camera,
                         flatbuffers::FlatBufferBuilder& builder) {
  const CameraView view(
      {level_->match_info, level_->terrain, earlier(), later(), blend(), static_cast<float>(moment())},
      camera);
  FrameEvents frame_events;
  for (const Overview& overview : reached) view.collect_events(overview, frame_events);
  const std::vector<Condition>& conditions = earlier().obstacles;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    if (!drawn_obstacles_.empty() && drawn_obstacles_[i] == conditions[i]) continue;
    const Obstacle& obstacle = level_->map.obstacles()[i];
    level_->terrain.set(static_cast<ObstacleId>(i), conditions[i]);
    frame_events.obstacles.push_back({obstacle.corner, obstacle.kind, conditions[i]});
  }
  drawn_obstacles_ = conditions;

  std::vector<Pile> piles;
  builder.Clear();
  finish_frame(view.frame_state(piles), frame_events, view.pack_hud(builder), builder);
}

}  // namespace parlor::royale
