#include "royale/bots/aimer.hpp"

#include <algorithm>
#include <cmath>

#include "royale/shared/shot.hpp"

namespace parlor::royale {

namespace {

constexpr float aligned_degrees = 6;

}  // namespace

void Aimer::work(const Body& body, const std::optional<AimTarget>& mark, Vec2 walk, Tick now, Random& random,
                 Command& command) {
  if (now >= next_drift_) {
    drift_to_ = random.between(-skill_->aim_error, skill_->aim_error);
    next_drift_ = now + rules_->ticks(random.between(0.25F, 0.6F));
  }
  error_ += (drift_to_ - error_) * rules_->per_tick(10);

  Angle wanted = body.aim;
  if (mark) {
    wanted = toward(body, *mark, now) + Angle::degrees(error_);
  } else if (walk != Vec2{}) {
    wanted = Angle::of(walk) + Angle::degrees(2 * error_);
  }
  const float off = (wanted - body.aim).signed_degrees();
  const float fastest = rules_->per_tick(skill_->turn_rate);
  const float turn = std::clamp(mark ? off : off * rules_->per_tick(8), -fastest, fastest);
  command.steer(walk, body.aim + Angle::degrees(turn));
  command.firing =
      mark && mark->shoot && std::abs(off) < aligned_degrees && (!mark->is_player || in_burst(now, random));
  // Letting go would waste the charge or the spin.
  if (body.wound > 0 && mark && mark->shoot) command.firing = true;
}

Angle Aimer::toward(const Body& body, const AimTarget& mark, Tick now) const {
  const Vec2 by_now = mark.position + mark.velocity * static_cast<float>(now - mark.seen_at);
  const float flight = distance(body.position, by_now) / speed_of_shot(body.inventory.weapon(), *rules_);
  return Angle::of(by_now + mark.velocity * (flight * skill_->leading) - body.position);
}

bool Aimer::in_burst(Tick now, Random& random) {
  if (now >= rest_ends_) {
    burst_ends_ = now + rules_->ticks(random.between(0.5F, 1.1F));
    rest_ends_ = burst_ends_ + random.between(skill_->pause / 2, skill_->pause * 3 / 2);
  }
  return now < burst_ends_;
}

}  // namespace parlor::royale
