#include "calabash/sim/rules.hpp"

namespace parlor::calabash {

int Rules::seats_of(Side side) const {
  if (scenario.is_duel()) return 1;
  if (scenario.chapter > 0 && side == Side::monsters) return 0;
  const auto plays = [this](UnitId id) { return (*this)[id].casting == Casting::present; };
  return static_cast<int>(std::ranges::count_if(squad_of(side), plays));
}

Rules Rules::as_classic() const {
  Rules plain = *this;
  plain.scenario = {.mode = Mode::classic};
  plain.levels.clear();
  plain.dodge = {};
  plain.close_quarters = {};
  plain.leader_skill = bot_skill;
  for (Fighter& fighter : plain.fighters) fighter = {classic, fighter.id};
  return plain;
}

Rules Rules::with(Scenario chosen) const {
  Rules played = *this;
  played.scenario = std::move(chosen);
  // Grandpa is the captive, so the Butterfly fights in his place.
  for (Fighter& fighter : played.fighters) {
    if (played.scenario.goal == Goal::rescue && fighter.id == "grandpa") fighter.id = "butterfly";
  }
  return played;
}

Rules Rules::for_chapter(int number) const {
  const Chapter& chapter = chapters[number - 1];
  Rules played = with({Mode::heroes, arenas[chapter.arena], chapter.goal, 1, number});
  for (const UnitId id : all_units) {
    Fighter& fighter = played.fighters[index(id)];
    if (id != chapter.star && std::ranges::count(chapter.cast, id) == 0) fighter.casting = Casting::absent;
    if (side_of(id) == Side::monsters)
      fighter.health = ceil_to_int(static_cast<float>(fighter.health) * chapter.foe_health);
  }
  played.fighters[index(chapter.star)].level =
      std::min(second_skill_level, 1 + static_cast<int>(levels.size()));
  played.steered_first[index(Side::calabash)] = chapter.star;
  for (const Boss& boss : chapter.bosses) {
    for (const BossPhase& phase : boss.phases) {
      for (const UnitId id : phase.summons) {
        Casting& casting = played.fighters[index(id)].casting;
        if (casting == Casting::absent) casting = Casting::in_reserve;
      }
    }
    Fighter& fighter = played.fighters[index(boss.unit)];
    fighter.casting = Casting::present;
    fighter.health = boss.health;
    fighter.phases = boss.phases;
  }
  return played;
}

}  // namespace parlor::calabash
