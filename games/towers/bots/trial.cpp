#include "towers/bots/trial.hpp"

#include <utility>

#include "towers/shared/codec.hpp"
#include "towers/shared/scenario_codec.hpp"

namespace parlor::towers {

namespace {

constexpr PlayerId trial_player{};

}  // namespace

Buffer write_trial_rules(const Scenario& scenario, IncomePlan income_plan) {
  Buffer rules;
  {
    BitWriter writer(rules);
    writer.number(income_plan.mines);
    writer.number(income_plan.guards_per_mine);
    write_scenario(writer, scenario);
  }
  return rules;
}

std::expected<std::unique_ptr<Trial>, std::string> Trial::begin(Bytes rules, Map map) {
  BitReader reader(rules);
  IncomePlan income_plan;
  reader.number(income_plan.mines);
  reader.number(income_plan.guards_per_mine);
  auto usual = read_scenario(reader, codec_version);
  if (!usual || !map.faults().empty()) return std::unexpected("");
  auto scenario = on_map(std::move(*usual), std::move(map));
  if (!scenario) return std::unexpected(scenario.error());
  return std::make_unique<Trial>(std::move(*scenario), income_plan);
}

Trial::Trial(Scenario scenario, IncomePlan income_plan)
    : world_(std::move(scenario), 1),
      bot_(world_.scenario, std::make_shared<Coverage>(world_.scenario.map), {income_plan}),
      passed_(world_.scenario.map.tiles().width(), world_.scenario.map.tiles().height()) {
  seat_player(world_, trial_player, "Bot");
}

void Trial::run(int steps) {
  for (; steps > 0 && world_.result == Result::open; --steps) {
    Bot::fight(world_, trial_player);
    bot_.shop(world_, trial_player);
    // Those that are about to breach, in the order of their events.
    std::vector<int> waves;
    for (const Enemy& enemy : world_.enemies) {
      const Track* track = find_by_id(tracks_, enemy.id);
      const float reached = enemy.travelled + speed_of(world_.scenario, enemy);
      if (reached >= route_of(world_.scenario, enemy).length(world_.scenario[enemy.kind].flies))
        waves.push_back(track != nullptr ? track->wave : world_.waves_begun);
    }
    step(world_);
    for (std::size_t breaches = 0; const Event& event : std::exchange(world_.events, {})) {
      if (event.kind == Event::Kind::breach) note_leak(event, waves[breaches++]);
    }
    follow_enemies();
  }
}

void Trial::follow_enemies() {
  std::vector<Track> tracks;
  for (const Enemy& enemy : world_.enemies) {
    const Track* before = find_by_id(tracks_, enemy.id);
    const TilePos tile = tile_at(position_of(world_.scenario, enemy), tile_px);
    if ((before == nullptr || before->tile != tile) && passed_.contains(tile)) ++passed_[tile];
    tracks.push_back({enemy.id, before != nullptr ? before->wave : world_.waves_begun, tile});
  }
  tracks_ = std::move(tracks);
}

void Trial::note_leak(const Event& breach, int wave) {
  const Leak leak{static_cast<std::size_t>(breach.other), wave, static_cast<EnemyKindId>(breach.subject), 1};
  const auto known = std::ranges::find_if(leaks_, [&](const Leak& other) {
    return other.route == leak.route && other.wave == leak.wave && other.kind == leak.kind;
  });
  if (known == leaks_.end()) return leaks_.push_back(leak);
  ++known->count;
}

}  // namespace parlor::towers
