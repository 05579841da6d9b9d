#include "calabash/sim/seats.hpp"

#include "core/random.hpp"

namespace parlor::calabash {

namespace {

/// False, and no change, if the trigger does not apply.
bool pass(Contender& contender, Trigger trigger) {
  const auto next = after(contender.stage, trigger);
  contender.stage = next.value_or(contender.stage);
  return next.has_value();
}

}  // namespace

Seats::Seats(const Rules& rules, std::uint64_t seed) : rules_(&rules), seed_(seed) {
  for (const Side side : both_sides) {
    contenders_[index(side)] = {.side = side, .formation = rules.default_formation()};
  }
}

std::optional<Seat> Seats::join(const Entrant& entrant) {
  for (const Seat seat : all) {
    Contender& contender = contenders_[index(seat)];
    if (!pass(contender, Trigger::join)) continue;
    contender.person = entrant.name;
    contender.leads = entrant.leads;
    return seat;
  }
  return std::nullopt;
}

void Seats::leave(Seat seat) {
  Contender& contender = contenders_[index(seat)];
  pass(contender, Trigger::leave);
  if (contender.stage == Stage::brand_new) {
    contender = {.side = contender.side, .formation = rules_->default_formation()};
  }
}

void Seats::pick(Seat seat, const Pick& pick) {
  Contender& picker = contenders_[index(seat)];
  Contender& rival = contenders_[1 - index(seat)];
  if (picker.stage != Stage::connecting && picker.stage != Stage::ready) return;
  pass(picker, pick.ready ? Trigger::ready : Trigger::unready);
  picker.side = pick.side;
  picker.chose_side = true;
  picker.formation = pick.formation;
  if (rival.side != pick.side) return;

  const bool prevails = !rival.chose_side || (picker.leads && !rival.leads);
  Contender& yielder = prevails ? rival : picker;
  yielder.side = other(pick.side);
  if (yielder.chose_side) {
    yielder.formation = rules_->default_formation();
    ++yielder.times_overruled;
  }
}

bool Seats::can_begin() const {
  return std::ranges::all_of(contenders_, [](const Contender& contender) {
    return contender.stage == Stage::brand_new || contender.stage == Stage::ready;
  });
}

void Seats::begin() {
  for (Contender& contender : contenders_) {
    if (!contender.person) {
      Random random = Random::stream(seed_, "formation", index(contender.side));
      contender.formation = rules_->formations[random.below(rules_->formations.size())].cells;
      pass(contender, Trigger::ready);
    }
    pass(contender, Trigger::begin);
  }
}

void Seats::finish(Side winner) {
  for (Contender& contender : contenders_)
    pass(contender, contender.side == winner ? Trigger::win : Trigger::lose);
}

}  // namespace parlor::calabash
