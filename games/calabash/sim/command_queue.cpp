#include "calabash/sim/command_queue.hpp"

namespace parlor::calabash {

void CommandQueue::add(const Command& command) {
  if (waiting_.size() == capacity) finish_oldest();
  waiting_.push_back(command);
}

void CommandQueue::give_order(World& world, Pilot& pilot, Orders& orders) {
  for (; !waiting_.empty(); finish_oldest()) {
    if (const auto* chosen = std::get_if<Select>(&waiting_.front())) {
      select(pilot, chosen->unit, world);
    } else if (const auto* given = std::get_if<SquadOrder>(&waiting_.front())) {
      if (world.rules->scenario.mode != Mode::classic)
        world[pilot.side].order = {given->kind, given->cell, pilot.id};
    } else if (pilot.selection.steered) {
      break;
    }
  }
  if (!pilot.selection.steered) return;
  Order& order = orders[index(*pilot.selection.steered)];
  order = {.target = pilot.selection.target, .shoots = true};
  if (waiting_.empty()) return;

  if (const auto* step = std::get_if<Step>(&waiting_.front())) {
    const Unit& unit = world[*pilot.selection.steered];
    if (unit.can_act() && world.tick < unit.stride.ends) return;
    order.heading = step->heading;
  } else if (const auto* cast = std::get_if<Cast>(&waiting_.front())) {
    order.casts = cast->slot;
    order.aim = cast->aim;
  } else if (const auto* dodge = std::get_if<Dodge>(&waiting_.front())) {
    order.dodges = dodge->heading;
  }
  finish_oldest();
}

void CommandQueue::finish_oldest() {
  waiting_.pop_front();
  ++done_;
}

}  // namespace parlor::calabash
