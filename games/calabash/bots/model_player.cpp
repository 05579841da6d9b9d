#include "calabash/bots/model_player.hpp"

#include "calabash/sim/aiming.hpp"

namespace parlor::calabash {

Order ModelPlayer::mash(const Snapshot& seen, UnitId id) const {
  const auto foe = seen.nearest(foes_of(id), seen.position(id));
  Order order{.target = foe, .shoots = foe.has_value()};
  if (foe && seen.tick >= seen[id].stride.ends)
    order.heading = heading_along(seen.position(*foe) - seen.position(id));
  const Slot slot = both_slots[seen.tick % 2];
  if (is_ready(seen, *rules_, id, slot)) order.casts = slot;
  // The host takes one of these in a tick.
  if (order.casts && order.heading != Heading{})
    seen.tick % 4 < 2 ? order.casts.reset() : void(order.heading = {});
  return order;
}

std::vector<Command> ModelPlayer::play(const Snapshot& seen, const Selection& selection) {
  if (!selection.steered) return {};
  Orders orders;
  if (style_ == Style::expert) hands_.give_orders(seen, rules_->expert, rules_->expert, orders);
  const Order order =
      style_ == Style::expert ? orders[index(*selection.steered)] : mash(seen, *selection.steered);
  std::vector<Command> commands;
  if (order.shoots && order.target != selection.target) commands.emplace_back(Select{*order.target});
  if (order.dodges != Heading{}) commands.emplace_back(Dodge{order.dodges});
  if (order.casts) commands.emplace_back(Cast{*order.casts, order.aim});
  if (order.heading != Heading{}) commands.emplace_back(Step{order.heading});
  return commands;
}

}  // namespace parlor::calabash
