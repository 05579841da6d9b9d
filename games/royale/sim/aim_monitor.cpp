#include "royale/sim/aim_monitor.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace parlor::royale {

namespace {

constexpr float sudden_degrees = 20;  ///< In one tick.
constexpr float away_degrees = 30;
constexpr float toward_degrees = 15;
/// Nearer than this, a head is too wide to tell anything.
constexpr float least_px = 200;
/// A hand needs more than twice this, and a page draws others later than it is told of them.
constexpr float inhuman_seconds = 0.1F;
/// Somebody who was in view so lately is no surprise.
constexpr Ticks remembered_ticks = 120;

struct Threshold {
  const char* kind;
  AimCounts::Share AimCounts::* share;
  int least_count;
  int least_percent;
};
constexpr std::array thresholds{Threshold{"turn_speed", &AimCounts::turn_speed, 8, 70},
                                Threshold{"reaction", &AimCounts::reaction, 4, 50},
                                Threshold{"accuracy", &AimCounts::accuracy, 90, 85}};

float degrees_off(Angle aim, Vec2 way) { return std::abs((aim - Angle::of(way)).signed_degrees()); }

void count(AimCounts::Share& share, bool is_suspect) {
  ++share.out_of;
  share.count += is_suspect ? 1 : 0;
}

/// How an aim lies to one enemy.
struct Bearing {
  bool is_toward = false;
  bool is_on_head = false;
  bool is_crossing = false;  ///< They are running across the line of fire.
};

std::optional<Bearing> bearing_of(const World& world, Vec2 from, Angle aim, const Player& enemy,
                                  Ticks rewind) {
  const Rules& rules = world.rules;
  const Vec2 seen = enemy.trail[world.tick - rewind] - from;
  if (!enemy.alive() || length(seen) < least_px) return std::nullopt;
  const Vec2 velocity = enemy.trail[world.tick - rewind] - enemy.trail[world.tick - rewind - 1];
  const Vec2 led = seen + velocity * (length(seen) / rules.per_tick(rules.bullet_speed));
  const Vec2 line = aim.direction();
  const auto is_on = [&](Vec2 head) {
    return dot(head, line) > 0 && std::abs(cross(head, line)) <= rules.player.head_radius;
  };
  return Bearing{std::min(degrees_off(aim, seen), degrees_off(aim, led)) < toward_degrees,
                 is_on(seen) || is_on(led),
                 std::abs(cross(velocity, line)) > rules.per_tick(rules.player.speed) / 2};
}

}  // namespace

void AimMonitor::see(const Snapshot& view) {
  last_view_ = view.tick;
  std::erase_if(enemies_, [&](const Enemy& enemy) { return view.tick - enemy.last_seen > remembered_ticks; });
  for (const SeenPlayer& player : view.players) {
    if (player.appearance.mate != 0 || view.watching) continue;
    const auto seat = static_cast<Seat>(player.key);
    auto known = std::ranges::find(enemies_, seat, &Enemy::seat);
    if (known == enemies_.end()) {
      const bool is_away = degrees_off(aim_, player.position - view.self.position) > away_degrees;
      known = enemies_.insert(known, {.seat = seat, .appeared = view.tick, .awaits_reaction = is_away});
    }
    known->last_seen = view.tick;
  }
}

void AimMonitor::watch(const World& world, Seat seat, const Command& command, Ticks rewind) {
  const bool is_sudden =
      std::abs((command.aim - std::exchange(aim_, command.aim)).signed_degrees()) > sudden_degrees;
  const Body& body = world[seat].body;
  if (!command.firing || body.life != Life::standing) return;

  bool has_target = false;
  bool is_on_head = false;
  std::optional<bool> is_on_runner;
  for (Enemy& enemy : enemies_) {
    if (enemy.last_seen != last_view_) continue;
    const auto bearing = bearing_of(world, body.position, command.aim, world[enemy.seat], rewind);
    if (!bearing) continue;
    has_target = true;
    is_on_head = is_on_head || bearing->is_on_head;
    if (bearing->is_toward && bearing->is_crossing)
      is_on_runner = is_on_runner.value_or(false) || bearing->is_on_head;
    if (bearing->is_on_head && std::exchange(enemy.awaits_reaction, false))
      count(counts_.reaction, world.tick - enemy.appeared - round_trip_ < world.rules.ticks(inhuman_seconds));
  }
  if (has_target && is_sudden) count(counts_.turn_speed, is_on_head);
  if (is_on_runner) count(counts_.accuracy, *is_on_runner);
}

std::vector<Suspicion> AimMonitor::suspicions() const {
  std::vector<Suspicion> all;
  for (const Threshold& threshold : thresholds) {
    const auto [suspect, chances] = counts_.*threshold.share;
    if (suspect >= threshold.least_count && 100 * suspect >= threshold.least_percent * chances)
      all.push_back({threshold.kind, suspect, chances});
  }
  return all;
}

}  // namespace parlor::royale
