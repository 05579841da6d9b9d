#include "towers/bots/threat.hpp"

#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

constexpr int waves_foreseen = 2;
/// Bounds what a plan costs, whatever the pack and the map.
constexpr std::size_t most_threats = 32;
/// Keeps the danger finite where there is no defence at all.
constexpr float least_defence = 0.25F;

// These weights were fitted to the bot's results over the campaign's maps.

constexpr float urgency_of_boss = 3.0F;
constexpr float urgency_of_later_wave = 0.25F;
/// The length of road along which most of a defence's damage is done.
constexpr float killing_ground = 700.0F;
/// The share of damage that reaches a stealthy enemy with no tower to reveal it, thanks to heroes and splash.
constexpr float unseen_share = 0.3F;
/// Enemies bunch up where they are held, so a splash catches more than their spacing says.
constexpr float bunching = 2.0F;
constexpr float chain_reach = 72.0F;
constexpr float worth_of_burning = 0.5F;
constexpr float worth_of_weakness = 1.0F;
constexpr float worth_of_slowing = 1.6F;
constexpr float worth_of_stunning = 1.5F;
constexpr float worth_of_blocking = 0.7F;
constexpr float soldiers_ground = 170.0F;
constexpr float most_support = 1.0F;

float real(int whole) { return static_cast<float>(whole); }

void add_threats(const Scenario& scenario, const Scene& scene, const Group& group, int wave,
                 std::vector<Threat>& threats) {
  const Map& map = scenario.map;
  const EnemyKindId id = group.kind.value_or(EnemyKindId{});
  const EnemyKind& kind = scenario[id];
  const float health = real(health_in_wave(scenario, scene, id, wave));
  for (std::size_t route = 0; route < map.routes().size(); ++route) {
    const std::size_t entrance = map.routes()[route].entrance;
    if (group.entrance && *group.entrance % map.entrances() != entrance) continue;
    const auto ways =
        static_cast<float>(map.routes_from(entrance).size() * (group.entrance ? 1 : map.entrances()));
    const float count = real(group.count) / ways;
    const float spacing = real(group.gap) * kind.speed * ways;
    threats.push_back({&kind, route, health, count, spacing});
    for (const Brood& brood : {kind.split, kind.summons}) {
      if (brood.count == 0) continue;
      const EnemyKind& young = scenario[brood.kind];
      threats.push_back({&young, route, health * real(young.health) / real(kind.health),
                         count * real(brood.count), spacing / real(brood.count + 1)});
    }
  }
}

/// An attack that is made every `reload` steps, along `covered` px of the threat's way.
Defence attack_against(const Scenario& scenario, const Threat& threat, const Attack& attack, int bonus,
                       float reload, float covered) {
  const EnemyKind& kind = *threat.kind;
  if (!attack.exists() || (kind.flies && !attack.hits_fliers)) return {};
  if (kind.burrow_every > 0 && !attack.hits_burrowed)
    covered *= std::max(0.0F, 1 - real(kind.burrow_for) / real(kind.burrow_every));
  if (covered == 0) return {};

  const int raw = raised_by(raw_damage(scenario, attack, kind, round_to_int(threat.health)), bonus);
  const float jumps = real(attack.chain) * std::min(1.0F, chain_reach / threat.spacing);
  const float caught =
      std::min(std::max(1.0F, threat.count), 1 + bunching * attack.splash / threat.spacing + jumps);
  const float column = std::min(threat.count * threat.spacing, 2 * covered);
  const float steps = (covered + column) / kind.speed;
  // The share of those in range on which an effect of that length is kept up.
  const float in_range = std::clamp(covered / threat.spacing, 1.0F, std::max(1.0F, threat.count));
  const auto kept_up = [&](float length) { return std::min(1.0F, caught * length / reload / in_range); };

  float hit = std::min(real(damage_through(kind, attack, raw)), threat.health);
  if (kind.shield > 0) hit *= threat.health / (threat.health + real(kind.shield) * hit);
  const float burning = kept_up(real(attack.burn_for));
  Defence defence{
      .damage = (hit * caught / reload + real(attack.burn) * burning * in_range * worth_of_burning) * steps};

  float support = worth_of_weakness * (as_share(attack.weaken) + real(kind.armour) / 50) *
                  kept_up(real(attack.weaken_for));
  if (kind.regeneration > 0) support += burning;
  if (kind.shield > 0) support += std::min(0.5F, caught / reload);
  if (!kind.is_unstoppable) {
    support += as_share(attack.slow) * worth_of_slowing * kept_up(real(attack.slow_for));
    support += worth_of_stunning * kept_up(real(attack.stun_for) + attack.push / kind.speed);
  }
  defence.support = support * std::min(1.0F, covered / killing_ground);
  return defence;
}

Defence soldiers_against(const Scenario& scenario, const Threat& threat, const TowerLevel& stats) {
  const UnitKind& soldier = scenario[stats.soldier];
  const EnemyKind& kind = *threat.kind;
  const float count = real(stats.soldiers);
  Defence defence =
      attack_against(scenario, threat, soldier.attack, 0, real(soldier.reload) / count, soldiers_ground);
  defence.sight = 0.4F;
  if (kind.flies || kind.is_unstoppable) return defence;
  const float strikes_borne = real(soldier.health) / real(std::max(1, kind.strike - soldier.armour));
  const float held = std::min(strikes_borne * pulse_steps, real(scenario.terms.longest_hold));
  const float blocked = std::min(1.0F, count / threat.count);
  defence.support += worth_of_blocking * blocked * held * kind.speed / killing_ground;
  return defence;
}

}  // namespace

float Threat::danger(Defence gain) const {
  const auto [damage, support, sight] = met_by + gain;
  float met = damage * (1 + support / (1 + support / most_support));
  if (kind->is_stealthy) met *= unseen_share + (1 - unseen_share) * std::min(1.0F, sight);
  const float coming = health * count * (1 + real(kind->regeneration) / 10);
  const float ratio = coming / (met + least_defence * coming);
  return ratio * ratio;
}

std::vector<Threat> coming_threats(const Scenario& scenario, const Scene& scene) {
  std::vector<Threat> threats;
  const int first = std::max(0, scene.waves_begun - 1);
  for (std::size_t place = 0; place < scenario.sends.size(); ++place) {
    const SendKind& send = scenario.sends[place];
    if (send.from_wave > first + waves_foreseen) continue;
    const auto is_one = [&](const Enemy& enemy) { return enemy.was_sent && enemy.kind == send.enemy; };
    int count = 2 * send.count + static_cast<int>(std::ranges::count_if(scene.enemies, is_one));
    for (const Arrival& arrival : scene.arrivals) count += arrival.send == place ? arrival.count : 0;
    add_threats(scenario, scene, {send.enemy, count, send.gap}, first, threats);
  }
  float urgency = 1;
  for (int wave = first; wave <= first + waves_foreseen && scenario.has_wave(wave); ++wave) {
    const std::size_t earlier = threats.size();
    for (const Group& group : scenario.wave(wave).groups) add_threats(scenario, scene, group, wave, threats);
    for (Threat& threat : std::span(threats).subspan(earlier))
      threat.urgency = urgency * (threat.kind->is_boss ? urgency_of_boss : 1);
    if (wave >= scene.waves_begun) urgency *= urgency_of_later_wave;
  }
  if (threats.size() <= most_threats) return threats;
  std::ranges::stable_sort(threats, std::greater(), [](const Threat& threat) {
    return threat.urgency * threat.health * threat.count * threat.kind->speed;
  });
  threats.resize(most_threats);
  return threats;
}

Defence defence_against(const Scenario& scenario, const Threat& threat, const Tower& tower,
                        const Cover& cover) {
  const TowerLevel& stats = stats_of(scenario, tower);
  const float covered = cover.of(threat.route, threat.kind->flies);
  Defence defence = attack_against(scenario, threat, stats.attack, tower.boost.damage,
                                   real(stats.reload) / as_share(100 + tower.boost.rate), covered);
  if (covered == 0) return defence;
  if (stats.soldiers > 0) defence = defence + soldiers_against(scenario, threat, stats);
  if (stats.reveal > 0)
    defence.sight += covered / killing_ground * stats.reveal / std::max(1.0F, stats.range);
  return defence;
}

}  // namespace parlor::towers
