#include "calabash/client/match_info.hpp"

namespace parlor::calabash {

namespace {

/// Tables can share their parts, so a few bytes could otherwise unpack to a great many.
constexpr flatbuffers::uoffset_t most_tables = 200;
constexpr flatbuffers::uoffset_t deepest = 4;

bool is_valid(const fb::Fighter& fighter) {
  const auto has_range = [](const fb::Skill* skill) { return skill->range() > 0 && skill->range() < 100; };
  return std::all_of(fighter.skills()->begin(), fighter.skills()->end(), has_range) && fighter.health() > 0 &&
         fighter.skills()->size() <= both_slots.size();
}

bool is_valid(const fb::Scenario& scenario) {
  return scenario.radius() >= 0 && scenario.radius() <= field.width() && scenario.wading() >= 1 &&
         scenario.wading() <= 10 && scenario.star() < unit_count;
}

}  // namespace

std::optional<MatchInfo> MatchInfo::read(Buffer bytes) {
  if (!flatbuffers::Verifier(bytes.data(), bytes.size(), deepest, most_tables)
           .VerifyBuffer<fb::MatchInfo>()) {
    return std::nullopt;
  }
  MatchInfo match_info(std::move(bytes));
  const bool valid = match_info->columns() == field.width() && match_info->rows() == field.height() &&
                     match_info->ticks_per_second() == ticks_per_second && match_info->shot_speed() > 0 &&
                     match_info->shot_speed() <= field.width() &&
                     match_info->fighters()->size() == unit_count &&
                     std::ranges::all_of(all_units, [&](UnitId id) { return is_valid(match_info[id]); });
  const fb::Scenario* scenario = match_info->scenario();
  if (!valid || (scenario != nullptr && !is_valid(*scenario))) return std::nullopt;
  return match_info;
}

}  // namespace parlor::calabash
