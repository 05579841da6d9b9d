#include "calabash/client/prediction.hpp"

namespace parlor::calabash {

namespace {

/// With this many commands unacknowledged the connection has stalled, and further steps would be undone.
constexpr std::size_t most_pending = 8;
constexpr Ticks correction_time = 4;
/// A step that begins this soon after the last is counted from its end, so that slow frames cost no speed.
constexpr Ticks grace = 3;

}  // namespace

void Prediction::reconcile(const Snapshot& latest, std::uint32_t commands_done, Ticks now) {
  const auto done = static_cast<std::ptrdiff_t>(std::min<std::size_t>(commands_done, pending_.size()));
  pending_.erase(pending_.begin(), pending_.begin() + done);
  confirmed_ = latest;
  replay(now);
}

void Prediction::issue(const Command& command, Ticks now) {
  pending_.push_back(command);
  replay(now);
}

bool Prediction::can_issue() const {
  return selection().steered && !confirmed_.winner && pending_.size() < most_pending;
}

bool Prediction::can_move() const {
  return can_issue() && !confirmed_.round.winner &&
         confirmed_.tick >= confirmed_.round.began + (*match_info_)->countdown_ticks() &&
         expected_[*selection().steered].can_act();
}

bool Prediction::try_step(Heading heading, Ticks now) {
  if (!can_move() || now < stride_.ends) return false;
  const UnitId id = *selection().steered;
  const Unit& unit = expected_[id];
  const Ticks begins = now - stride_.ends <= grace ? stride_.ends : now;
  const Ticks step_time = unit.paced((*match_info_)[id].step_ticks());
  const fb::Scenario* scenario = (*match_info_)->scenario();
  const auto stride = take_step(unit.cell(), heading, begins, step_time, FreeCells(expected_, id),
                                scenario != nullptr ? scenario->wading() : 1);
  if (!stride) return false;
  stride_ = *stride;
  issue(Step{heading}, now);
  return true;
}

bool Prediction::try_dodge(Heading heading, Ticks now) {
  const fb::Scenario* scenario = (*match_info_)->scenario();
  if (!can_move() || scenario == nullptr || scenario->dodge_cells() == 0 || heading == Heading{})
    return false;
  const UnitId id = *selection().steered;
  if (expected_.tick < expected_[id].readiness.dodge_at) return false;
  const TilePos end =
      end_of_dodge(expected_[id].cell(), heading, scenario->dodge_cells(), FreeCells(expected_, id));
  stride_ = stride_.diverted(end, now, scenario->dodge_ticks());
  issue(Dodge{heading}, now);
  return true;
}

void Prediction::replay_move(const Command& command) {
  Unit& unit = expected_[*selection().steered];
  if (!unit.can_act()) return;
  const FreeCells free_cells(expected_, *selection().steered);
  if (const auto* step = std::get_if<Step>(&command)) {
    unit.stride = take_step(unit.cell(), step->heading, 0, 0, free_cells).value_or(unit.stride);
  } else if (const auto* dodge = std::get_if<Dodge>(&command)) {
    const fb::Scenario& scenario = *(*match_info_)->scenario();
    unit.stride.to = end_of_dodge(unit.cell(), dodge->heading, scenario.dodge_cells(), free_cells);
    unit.readiness.dodge_at = expected_.tick + scenario.dodge_cooldown_ticks();
  }
}

void Prediction::replay(Ticks now) {
  const auto steered_before = selection().steered;
  expected_ = confirmed_;
  pilot_ = *confirmed_.own();
  for (const Command& command : pending_) {
    if (const auto* chosen = std::get_if<Select>(&command)) select(pilot_, chosen->unit, expected_);
    if (selection().steered) replay_move(command);
  }
  if (!selection().steered) return;

  const TilePos cell = expected_[*selection().steered].cell();
  const Ticks still_moving = confirmed_[*selection().steered].stride.ends - confirmed_.tick;
  const bool is_new_round = std::exchange(round_began_, confirmed_.round.began) != confirmed_.round.began;
  if (selection().steered != steered_before || is_new_round) {
    stride_ = {confirmed_.position(*selection().steered), cell, now, now + std::max(0, still_moving)};
  } else if (cell != stride_.to) {
    errors_.add(distance(centre_of(cell), centre_of(stride_.to)));
    stride_ = stride_.diverted(cell, now, std::max(correction_time, still_moving));
  }
}

}  // namespace parlor::calabash
