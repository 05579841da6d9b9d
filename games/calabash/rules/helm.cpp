#include "calabash/rules/helm.hpp"

namespace parlor::calabash {

void Helm::add(const Command& command) {
  if (waiting_.size() == capacity) finish_oldest();
  waiting_.push_back(command);
}

void Helm::give_order(World& world, Side side, Orders& orders) {
  Camp::Counsel& counsel = world[side].counsel;
  for (; !waiting_.empty() && std::holds_alternative<Select>(waiting_.front()); finish_oldest()) {
    select(counsel, side, std::get<Select>(waiting_.front()).unit, world);
  }
  if (!counsel.steered) return;
  Order& order = orders[index(*counsel.steered)];
  order = {.target = counsel.target, .shoots = true};
  if (waiting_.empty()) return;

  if (const auto* step = std::get_if<Step>(&waiting_.front())) {
    const Unit& unit = world[*counsel.steered];
    if (unit.can_act() && world.tick < unit.stride.ends) return;
    order.heading = step->heading;
  } else if (const auto* cast = std::get_if<Cast>(&waiting_.front())) {
    order.casts = cast->slot;
  }
  finish_oldest();
}

void Helm::finish_oldest() {
  waiting_.pop_front();
  ++done_;
}

}  // namespace parlor::calabash
