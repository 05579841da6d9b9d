#pragma once

#include "calabash/bots/context.hpp"
#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// The AI of one side's nine units. They know only what their side perceives.
class Squad {
 public:
  Squad(const Rules& rules, Side side, std::uint64_t seed);

  /// Writes an order for each of them. Those that have a pilot play at `leader_skill`.
  void give_orders(const Snapshot& seen, const BotSkill& squad_skill, const BotSkill& leader_skill,
                   Orders& orders);

 private:
  struct UnitAi {
    Random random;
    std::uint64_t notice_seed = random.next();
    /// A multiple of the usual wait, so that the squad's skills do not all go off together.
    float patience = random.between(0.5F, 2.5F);
    Ticks looks_at = 0;
    std::optional<UnitId> target;
    TilePos post;
    TilePos search{field.width() / 2, field.height() / 2};
  };

  [[nodiscard]] Attention attention_of(const Snapshot& seen) const;
  Order decide(const BotContext& context);

  const Rules* rules_;
  Side side_;
  std::vector<UnitAi> units_;
  SquadOrder order_;
  Paths paths_;
};

}  // namespace parlor::calabash
