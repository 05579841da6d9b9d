#include "calabash/shared/stage.hpp"

#include <array>

namespace parlor::calabash {

namespace {

struct Transition {
  Stage from;
  Trigger trigger;
  Stage to;
};

constexpr auto transitions = std::to_array<Transition>({
    {Stage::brand_new, Trigger::join, Stage::connecting},
    {Stage::brand_new, Trigger::ready, Stage::ready},
    {Stage::connecting, Trigger::ready, Stage::ready},
    {Stage::connecting, Trigger::leave, Stage::brand_new},
    {Stage::ready, Trigger::unready, Stage::connecting},
    {Stage::ready, Trigger::leave, Stage::brand_new},
    {Stage::ready, Trigger::begin, Stage::fighting},
    {Stage::fighting, Trigger::win, Stage::won},
    {Stage::fighting, Trigger::lose, Stage::lost},
    {Stage::won, Trigger::leave, Stage::ended},
    {Stage::lost, Trigger::leave, Stage::ended},
});

}  // namespace

std::optional<Stage> after(Stage stage, Trigger trigger) {
  for (const Transition& transition : transitions) {
    if (transition.from == stage && transition.trigger == trigger) return transition.to;
  }
  return std::nullopt;
}

}  // namespace parlor::calabash
