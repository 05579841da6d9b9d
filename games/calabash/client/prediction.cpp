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
  return selection_.steered && !confirmed_.winner && pending_.size() < most_pending;
}

bool Prediction::try_step(Heading heading, Ticks now) {
  if (!can_issue() || now < stride_.ends || confirmed_.tick < (*match_info_)->countdown_ticks()) return false;
  const UnitId id = *selection_.steered;
  const Unit& unit = expected_[id];
  const Ticks begins = now - stride_.ends <= grace ? stride_.ends : now;
  const Ticks step_time = unit.paced((*match_info_)[id].step_ticks());
  const auto stride = take_step(unit.cell(), heading, begins, step_time, FreeCells(expected_, id));
  if (!stride || !unit.can_act()) return false;
  stride_ = *stride;
  issue(Step{heading}, now);
  return true;
}

void Prediction::replay(Ticks now) {
  const Side side = *confirmed_.side;
  const auto steered_before = selection_.steered;
  expected_ = confirmed_;
  selection_ = confirmed_[side].selection;
  for (const Command& command : pending_) {
    if (const auto* chosen = std::get_if<Select>(&command)) select(selection_, side, chosen->unit, expected_);
    const auto* step = std::get_if<Step>(&command);
    if (step == nullptr || !selection_.steered || !expected_[*selection_.steered].can_act()) continue;
    Stride& stride = expected_[*selection_.steered].stride;
    const FreeCells free_cells(expected_, *selection_.steered);
    stride = take_step(stride.to, step->heading, 0, 0, free_cells).value_or(stride);
  }
  if (!selection_.steered) return;

  const TilePos cell = expected_[*selection_.steered].cell();
  const Ticks still_moving = confirmed_[*selection_.steered].stride.ends - confirmed_.tick;
  if (selection_.steered != steered_before) {
    stride_ = {confirmed_.position(*selection_.steered), cell, now, now + std::max(0, still_moving)};
  } else if (cell != stride_.to) {
    errors_.add(distance(centre_of(cell), centre_of(stride_.to)));
    stride_ = stride_.diverted(cell, now, std::max(correction_time, still_moving));
  }
}

}  // namespace parlor::calabash
