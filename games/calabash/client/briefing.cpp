#include "calabash/client/briefing.hpp"

namespace parlor::calabash {

namespace {

/// Tables can share their parts, so a few bytes could otherwise unpack to a great many.
constexpr flatbuffers::uoffset_t most_tables = 200;
constexpr flatbuffers::uoffset_t deepest = 4;

bool is_sound(const fb::Fighter& fighter) {
  return fighter.health() > 0 && fighter.skills()->size() <= both_slots.size();
}

}  // namespace

std::optional<Briefing> Briefing::read(Buffer bytes) {
  if (!flatbuffers::Verifier(bytes.data(), bytes.size(), deepest, most_tables).VerifyBuffer<fb::Briefing>()) {
    return std::nullopt;
  }
  Briefing briefing(std::move(bytes));
  const bool sound = briefing->columns() == field.width() && briefing->rows() == field.height() &&
                     briefing->ticks_per_second() == ticks_per_second && briefing->shot_speed() > 0 &&
                     briefing->shot_speed() <= field.width() && briefing->fighters()->size() == unit_count &&
                     std::ranges::all_of(all_units, [&](UnitId id) { return is_sound(briefing[id]); });
  if (!sound) return std::nullopt;
  return briefing;
}

}  // namespace parlor::calabash
