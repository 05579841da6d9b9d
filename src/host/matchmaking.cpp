#include "host/matchmaking.hpp"

#include <algorithm>

#include "host/limits.hpp"

namespace parlor {

namespace {

int teams_in_a_match(Seating seating) { return seating.seats / seating.team_size; }

/// In the order of their first members.
std::vector<Heat> group_by_team(std::span<const Contestant> people) {
  std::vector<Heat> teams;
  for (const Contestant& one : people) {
    auto team = std::ranges::find(teams, one.team, [](const Heat& group) { return group.front().team; });
    if (team == teams.end()) team = teams.emplace(team);
    team->push_back(one);
  }
  return teams;
}

/// A room's teams keep their numbers if the match has teams of those numbers.
void number_teams(Heat& heat, Seating seating) {
  if (std::ranges::all_of(heat, [&](Contestant one) { return one.team < teams_in_a_match(seating); })) return;
  const std::vector<Heat> teams = group_by_team(heat);
  heat.clear();
  for (std::size_t number = 0; number < teams.size(); ++number) {
    for (const Contestant& one : teams[number]) heat.push_back({one.person, static_cast<int>(number)});
  }
}

}  // namespace

int count_heats(int teams, Seating seating) {
  const int needed = (teams + teams_in_a_match(seating) - 1) / teams_in_a_match(seating);
  return std::clamp(needed, 1, limits::matches_at_once);
}

std::vector<Heat> split_into_heats(std::span<const Contestant> people, Seating seating, bool cooperative) {
  const std::vector<Heat> teams = group_by_team(people);
  std::vector<Heat> heats(count_heats(static_cast<int>(teams.size()), seating));
  const std::size_t seated = std::min(teams.size(), heats.size() * teams_in_a_match(seating));
  for (std::size_t place = 0; place < seated; ++place) {
    Heat& heat = heats[cooperative ? place % heats.size() : place * heats.size() / seated];
    heat.insert(heat.end(), teams[place].begin(), teams[place].end());
  }
  for (Heat& heat : heats) number_teams(heat, seating);
  return heats;
}

Heat first_heat(std::span<const Contestant> people, Seating seating) {
  std::vector<Heat> teams = group_by_team(people);
  teams.resize(std::min<std::size_t>(teams.size(), teams_in_a_match(seating)));
  Heat heat;
  for (const Contestant& one : people) {
    const auto has_them = [&](const Heat& team) { return team.front().team == one.team; };
    if (std::ranges::any_of(teams, has_them)) heat.push_back(one);
  }
  number_teams(heat, seating);
  return heat;
}

void rotate_queue(std::vector<PersonId>& queue, std::span<const PersonResult> results) {
  const bool all_won = std::ranges::all_of(results, [](const PersonResult& one) { return one.standing.won; });
  std::ranges::stable_partition(queue, [&](PersonId person) {
    const auto result = std::ranges::find(results, person, &PersonResult::person);
    return result == results.end() || (result->standing.won && !all_won);
  });
}

}  // namespace parlor
