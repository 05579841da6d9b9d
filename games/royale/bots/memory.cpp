#include "royale/bots/memory.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "royale/shared/shot.hpp"

namespace parlor::royale {

namespace {

constexpr float foe_memory_seconds = 5;
constexpr float alarm_seconds = 3;
constexpr std::size_t most_piles = 40;

}  // namespace

void Memory::observe(const Snapshot& snapshot, const Terrain& terrain, const Rules& rules,
                     const Skill& skill) {
  note_foes(snapshot, rules, skill);
  note_piles(snapshot, terrain, rules);
  note_fire(snapshot, terrain, rules, skill);
}

void Memory::note_foes(const Snapshot& snapshot, const Rules& rules, const Skill& skill) {
  const Tick now = snapshot.tick;
  for (const SeenPlayer& seen : snapshot.players) {
    if (seen.appearance.mate != 0 || seen.appearance.air != Air::ground) continue;
    auto foe = std::ranges::find(foes_, seen.key, &Foe::key);
    if (foe == foes_.end()) foe = foes_.insert(foe, {.key = seen.key, .seen_at = long_ago});
    const Ticks since = now - foe->seen_at;
    if (since > 0 && since <= rules.ticks(0.35F)) {
      foe->velocity = lerp(foe->velocity, (seen.position - foe->position) / static_cast<float>(since), 0.6F);
    } else {
      foe->velocity = {};
      foe->reacts_at = now + skill.reaction;
    }
    foe->position = seen.position;
    foe->appearance = seen.appearance;
    foe->seen_at = now;
    foe->known = foe->known || now >= foe->reacts_at;
  }
  std::erase_if(foes_, [&](const Foe& foe) {
    const bool looked_and_gone =
        foe.seen_at != now && within(foe.position, snapshot.self.position, 3 * rules.player.body_radius);
    return looked_and_gone || now - foe.seen_at > rules.ticks(foe_memory_seconds);
  });
}

void Memory::note_piles(const Snapshot& snapshot, const Terrain& terrain, const Rules& rules) {
  const Vec2 here = snapshot.self.position;
  std::erase_if(piles_, [&](const Pile& pile) {
    if (std::ranges::binary_search(snapshot.piles, pile.key, {}, &Pile::key))
      return true;  // Added again below.
    const bool covered = terrain.canopy_over({pile.position, 0}) != ObstacleId::none;
    const float would_show_within = covered ? rules.player.pickup_reach / 2 : rules.view.size.y / 2;
    const Building* roof = terrain.map().building_over(pile.position);
    return within(pile.position, here, would_show_within) && !terrain.barrier_between(here, pile.position) &&
           (roof == nullptr || roof->roof.contains(here));
  });
  for (const Pile& pile : snapshot.piles) {
    if (std::ranges::find(given_up_, pile.key) == given_up_.end()) piles_.push_back(pile);
  }
  if (piles_.size() > most_piles) piles_.erase(piles_.begin(), piles_.end() - most_piles);
}

void Memory::note_fire(const Snapshot& snapshot, const Terrain& terrain, const Rules& rules,
                       const Skill& skill) {
  const Body& self = snapshot.self;
  bool alarmed = std::exchange(health_, self.health) > self.health &&
                 snapshot.zone.at(snapshot.tick).contains(self.position);
  for (const SeenBullet& bullet : snapshot.bullets) {
    const Vec2 direction = bullet.direction.direction();
    if (bullet.own ||
        std::abs(cross(direction, self.position - bullet.position)) > 3 * rules.player.body_radius)
      continue;
    const auto from_mate = [&](const SeenPlayer& one) {
      return one.appearance.mate != 0 &&
             std::abs(cross(direction, one.position - bullet.position)) < 2 * rules.player.body_radius;
    };
    if (std::ranges::any_of(snapshot.players, from_mate)) continue;
    fire_from_ = self.position - direction * rules[bullet.weapon].range;
    alarmed = true;
  }
  if (!alarmed) return;
  if (snapshot.tick > alarm_ends_) alarm_starts_ = snapshot.tick + skill.reaction;
  alarm_ends_ = snapshot.tick + rules.ticks(alarm_seconds);
  if (rules.paces_fights || since_start(snapshot.tick) < rules.truce)
    note_attackers(snapshot, terrain, rules);
}

/// A snapshot does not say who fired, so the bot blames whoever has a weapon in range and pointed at it.
void Memory::note_attackers(const Snapshot& snapshot, const Terrain& terrain, const Rules& rules) {
  const Circle target{snapshot.self.position, 2 * rules.player.body_radius};
  for (const SeenPlayer& seen : snapshot.players) {
    const auto foe = std::ranges::find(foes_, seen.key, &Foe::key);
    const auto range = shot_meets({seen.position, seen.aim.direction()}, target);
    if (foe != foes_.end() && range && *range <= reach_of(seen.appearance.weapon, rules) &&
        terrain.is_clear(seen.position, target.centre))
      foe->hostile = true;
  }
}

void Memory::give_up_on(Key pile) {
  given_up_.push_back(pile);
  std::erase_if(piles_, [pile](const Pile& one) { return one.key == pile; });
}

std::optional<Vec2> Memory::under_fire_from(Tick now) const {
  if (now < alarm_starts_ || now > alarm_ends_) return std::nullopt;
  return fire_from_;
}

}  // namespace parlor::royale
