#pragma once

#include "core/random.hpp"
#include "royale/shared/command.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

/// Walks, turns and fires as docs/performance.md describes, without looking.
class ScriptedClient {
 public:
  ScriptedClient(const Rules& rules, std::size_t number)
      : rules_(rules),
        random_(Random::stream(1, "script", number)),
        fire_phase_(random_.between(0, 3 * rules.tick_rate)) {}

  /// For the next message, whatever the script says.
  void head_along(Vec2 direction) { detour_ = Angle::of(direction).rounded_to(3).direction(); }

  /// `verb` goes with its first command.
  const Buffer& next_message(Ticks now, Verb verb = Verb::none) {
    std::vector<Command> commands;
    for (Ticks tick = now; tick < now + rules_.send_interval; ++tick) {
      if (--until_change_ <= 0) {
        until_change_ = rules_.ticks(random_.between(0.5F, 2.0F));
        walk_ = Angle::degrees(45 * static_cast<float>(random_.below(8))).direction();
        turn_ = Angle::degrees(rules_.per_tick(random_.between(-180.0F, 180.0F)));
      }
      walk_ = detour_.value_or(walk_);
      aim_ = aim_ + turn_;
      Command command{.firing = (tick + fire_phase_) % (3 * rules_.tick_rate) < rules_.tick_rate,
                      .seen_tick = static_cast<std::uint8_t>(tick - rules_.ticks(0.15F))};
      command.steer(walk_, aim_);
      commands.push_back(command);
    }
    commands.front().action.verb = verb;
    detour_.reset();
    message_.clear();
    encode_commands(commands, message_);
    return message_;
  }

 private:
  const Rules& rules_;
  Random random_;
  Ticks fire_phase_;
  Ticks until_change_ = 0;
  std::optional<Vec2> detour_;
  Vec2 walk_;
  Angle aim_;
  Angle turn_;
  Buffer message_;
};

}  // namespace parlor::royale
