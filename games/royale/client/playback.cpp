#include "royale/client/playback.hpp"

#include <algorithm>

#include "royale/client/blend.hpp"

namespace parlor::royale {

Playback::Stage::Stage(MatchInfo told)
    : match_info(std::move(told)), map(match_info.landscape, match_info.rules) {}

bool Playback::load(Buffer segment) {
  segment_ = std::move(segment);
  auto records = split_segment(segment_);
  if (!records) return false;
  records_ = std::move(*records);
  return rewind() && seek(0);
}

std::optional<std::vector<Overview>> Playback::seek(float moment) {
  const auto tick_of = [this](std::size_t record) { return static_cast<float>(records_[record].tick); };
  moment_ = std::clamp(moment, tick_of(0), tick_of(records_.size() - 1));
  const bool backward = moment_ < tick_of(at_);
  if (backward && !rewind()) return std::nullopt;

  std::vector<Overview> reached;
  while (at_ + 1 < records_.size() && tick_of(at_ + 1) <= moment_) {
    std::swap(earlier_, later_);
    ++at_;
    if (!read_later()) return std::nullopt;
    if (!backward) reached.push_back(earlier_);
  }
  for (std::size_t i = 0; i < earlier_.obstacles.size(); ++i)
    stage_->terrain.set(static_cast<ObstacleId>(i), earlier_.obstacles[i]);
  return reached;
}

float Playback::blend() const {
  if (at_ + 1 == records_.size()) return 0;
  return (moment_ - static_cast<float>(records_[at_].tick)) /
         static_cast<float>(records_[at_ + 1].tick - records_[at_].tick);
}

std::vector<Contestant> Playback::players() const {
  return blend_in_order(earlier_.players, later().players, blend());
}

std::vector<SeenCar> Playback::cars() const { return blend_in_order(earlier_.cars, later().cars, blend()); }

std::vector<SeenGrenade> Playback::grenades() const {
  return blend_by_key(earlier_.grenades, later().grenades, blend());
}

bool Playback::set_stage(const Setting& setting) {
  auto match_info = decode_match_info(setting.match_info);
  if (!match_info) return false;
  auto stage = std::make_unique<Stage>(std::move(*match_info));
  if (stage->map.obstacles().size() + setting.obstacles.size() >= index(ObstacleId::none)) return false;
  const Rules& rules = stage->match_info.rules;
  for (const ObstacleNews& obstacle : setting.obstacles) {
    if (!stage->map.walls().bounds().grown(-1).contains(obstacle.corner)) return false;
    if (index(obstacle.kind) >= rules.obstacles.size()) return false;
    stage->map.add(obstacle.corner, obstacle.kind, rules);
  }
  stage_ = std::move(stage);
  return true;
}

bool Playback::rewind() {
  Setting setting;
  at_ = 0;
  return decode_keyframe(codec_, records_[0].content, setting, earlier_) && (stage_ || set_stage(setting)) &&
         is_sound(earlier_) && read_later();
}

bool Playback::read_later() {
  return at_ + 1 == records_.size() ||
         (decode_change(codec_, records_[at_ + 1].content, earlier_, later_) && is_sound(later_));
}

bool Playback::is_sound(const Overview& overview) const {
  const auto is_armed_soundly = [this](const Contestant& player) {
    return index(player.looks.weapon) < stage_->match_info.rules.weapons.size();
  };
  const auto names_players = [&](const RecordedDowning& downing) {
    return downing.victim &&
           std::max(*downing.victim, downing.attacker.value_or(0)) < overview.players.size();
  };
  return !overview.players.empty() && overview.obstacles.size() == stage_->map.obstacles().size() &&
         std::ranges::all_of(overview.players, is_armed_soundly) &&
         std::ranges::all_of(overview.downings, names_players);
}

}  // namespace parlor::royale
