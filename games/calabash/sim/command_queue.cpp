#include "calabash/sim/command_queue.hpp"

namespace parlor::calabash {

void CommandQueue::add(const Command& command) {
  if (waiting_.size() == capacity) finish_oldest();
  waiting_.push_back(command);
}

void CommandQueue::give_order(World& world, Side side, Orders& orders) {
  Camp::Selection& selection = world[side].selection;
  for (; !waiting_.empty() && std::holds_alternative<Select>(waiting_.front()); finish_oldest()) {
    select(selection, side, std::get<Select>(waiting_.front()).unit, world);
  }
  if (!selection.steered) return;
  Order& order = orders[index(*selection.steered)];
  order = {.target = selection.target, .shoots = true};
  if (waiting_.empty()) return;

  if (const auto* step = std::get_if<Step>(&waiting_.front())) {
    const Unit& unit = world[*selection.steered];
    if (unit.can_act() && world.tick < unit.stride.ends) return;
    order.heading = step->heading;
  } else if (const auto* cast = std::get_if<Cast>(&waiting_.front())) {
    order.casts = cast->slot;
  }
  finish_oldest();
}

void CommandQueue::finish_oldest() {
  waiting_.pop_front();
  ++done_;
}

}  // namespace parlor::calabash
