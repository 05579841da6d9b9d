#include "royale/sim/goals.hpp"

#include <algorithm>
#include <utility>

namespace parlor::royale {

namespace {

/// For which a reveal stays on the map.
constexpr float reveal_seconds = 3;

/// The page translates these.
std::optional<std::string_view> side_name(Goal goal, std::size_t team) {
  if (goal == Goal::war) return team == 0 ? "blue" : "red";
  if (goal == Goal::infection) return team == index(survivors) ? "survivors" : "infected";
  return std::nullopt;
}

int points_of(const World& world, const Team& team) {
  if (world.goal == Goal::infection) return static_cast<int>(team.members.size());
  if (world.goal != Goal::war) return team.score;
  return static_cast<int>(
      std::ranges::count_if(team.members, [&](Seat seat) { return world[seat].alive(); }));
}

void post_scores(World& world) {
  if (world.goal == Goal::survive) return;
  world.scores.teams.resize(world.goal == Goal::practice ? 1 : world.teams.size());
  for (std::size_t id = 0; id < world.scores.teams.size(); ++id) {
    const Team& team = world.teams[id];
    const auto side = side_name(world.goal, id);
    world.scores.teams[id].name = side ? *side : world[world[team.members.front()].leader].name;
    world.scores.teams[id].points = points_of(world, team);
  }
}

void infect(World& world, Seat seat) {
  if (std::exchange(world[seat].team, infected) == infected) return;
  std::erase(world[survivors].members, seat);
  world[infected].members.push_back(seat);
  world[seat].outfit = infected_outfit;
}

void infect_the_first(World& world) {
  std::vector<Seat> seats = world.seats;
  Random::stream(world.seed, "infected").shuffle(seats);
  const int count = round_to_int(world.rules.goals.infected_share * static_cast<float>(seats.size()));
  for (const Seat seat : std::span(seats).first(std::max(1, count))) {
    infect(world, seat);
    world[seat].began_infected = true;
  }
}

/// By score, and between equals by the damage dealt. The survivors win if any is left.
void finish(World& world) {
  const auto merit = [&](std::size_t id) {
    const Team& team = world.teams[id];
    float damage = 0;
    for (const Seat seat : team.members) damage += world[seat].damage_dealt;
    const bool has_lasted = world.goal == Goal::infection && id == index(survivors) && !team.members.empty();
    return std::pair{world.goal == Goal::infection ? (has_lasted ? 2 : static_cast<int>(id)) : team.score,
                     damage};
  };
  for (std::size_t id = 0; id < world.teams.size(); ++id) {
    world.teams[id].rank = 1;
    for (std::size_t other = 0; other < world.teams.size(); ++other)
      world.teams[id].rank += merit(other) > merit(id) || (merit(other) == merit(id) && other < id) ? 1 : 0;
  }
  world.teams_left = 1;
}

void move_hill(World& world) {
  Random random = Random::stream(world.seed, "hill", since_start(world.tick));
  const Vec2 place =
      world.map->landing_ground_near(random.point_in({world.middle(), 0.28F * world.map->size()}));
  world.scores.hill = {as_seen(place), static_cast<float>(round_to_int(world.rules.goals.hill_radius))};
  world.scores.hill_moves = world.tick + world.rules.goals.hill_time;
}

/// A team holds the hill for as long as any of it is there, and scores a point a second. It then passes to
/// whoever is nearest to the middle.
void contest_hill(World& world) {
  Scoreboard& scores = world.scores;
  if (world.tick >= scores.hill_moves) move_hill(world);
  const auto claim = [&](const Player& player) {
    return std::pair{player.team != scores.holder, length_squared(player.body.position - scores.hill.centre)};
  };
  const Player* best = nullptr;
  scores.contested = false;
  for (const Player& player : world.players) {
    if (!player.afoot() || !scores.hill.contains(player.body.position)) continue;
    scores.contested = scores.contested || (best != nullptr && best->team != player.team);
    if (best == nullptr || claim(player) < claim(*best)) best = &player;
  }
  scores.holder = best != nullptr ? std::optional(best->team) : std::nullopt;
  if (scores.holder && since_start(world.tick) % world.rules.tick_rate == 0) ++world[*scores.holder].score;
}

/// So that nobody wins by hiding, and a few players find each other.
void reveal(World& world) {
  const Ticks interval = world.rules.goals[world.goal].reveal_time;
  if (interval == 0) return;
  const Ticks since = since_start(world.tick) % interval;
  if (since != 0 && since != world.rules.ticks(reveal_seconds)) return;
  for (std::size_t id = 0; id < world.teams.size(); ++id) {
    std::vector<TilePos>& marks = world.teams[id].revealed;
    marks.clear();
    if (since != 0 || (world.goal == Goal::infection && id == index(survivors))) continue;
    for (const Player& other : world.players) {
      if (other.afoot() && index(other.team) != id) marks.push_back(world.map->tile_of(other.body.position));
    }
  }
}

bool is_decided(const World& world) {
  const auto has_won = [&](const Team& team) { return team.score >= world.scores.target; };
  return world.tick >= world.scores.ends ||
         (world.scores.target > 0 && std::ranges::any_of(world.teams, has_won)) ||
         (world.goal == Goal::infection && world[survivors].members.empty());
}

}  // namespace

void start_goal(World& world) {
  if (has_respawns(world.goal)) {
    const GoalRules& rules = world.rules.goals;
    const auto team_size = static_cast<int>(world.teams[0].members.size());
    world.scores.ends = world.tick + rules[world.goal].time;
    world.scores.target = world.goal == Goal::gun_game
                              ? static_cast<int>(rules.ladder.size())
                              : rules[world.goal].score * (world.goal == Goal::deathmatch ? team_size : 1);
    if (world.goal == Goal::infection) infect_the_first(world);
    if (world.goal == Goal::hill) move_hill(world);
    world.goal == Goal::practice ? set_up_range(world) : spawn_everybody(world);
  }
  post_scores(world);
}

void score_kill(World& world, Seat victim, std::optional<Seat> killer) {
  if (world.goal == Goal::infection) infect(world, victim);
  if (!killer || !has_respawns(world.goal) || world.goal == Goal::infection || world.goal == Goal::hill)
    return;
  ++world[world[*killer].team].score;
  if (world.goal == Goal::gun_game && world[*killer].alive()) arm_from_ladder(world, world[*killer]);
}

void play_goal(World& world) {
  if (has_respawns(world.goal) && !world.over()) {
    for (const Seat seat : world.seats) {
      if (!world[seat].alive() &&
          world.tick - world[seat].died_at >= world.rules.goals[world.goal].respawn_time)
        respawn(world, seat);
    }
    if (world.goal == Goal::hill) contest_hill(world);
    reveal(world);
    if (is_decided(world)) finish(world);
  }
  if (world.is_view_tick()) post_scores(world);
}

int rank_of(const World& world, Seat seat) {
  const Player& player = world[seat];
  const int rank = world[player.team].rank;
  const bool was_caught = world.goal == Goal::infection && player.team == infected && !player.began_infected;
  return rank == 1 && was_caught ? 2 : rank;
}

std::string winner_of(const World& world) {
  std::string names;
  if (!world.over()) return names;
  const auto winners = std::ranges::find(world.teams, 1, &Team::rank);
  if (const auto side = side_name(world.goal, winners - world.teams.begin())) return std::string(*side);
  for (const Seat seat : winners->members) names += (names.empty() ? "" : ", ") + world[seat].name;
  return names;
}

}  // namespace parlor::royale
