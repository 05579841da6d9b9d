#include "host/evening.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "host/limits.hpp"

namespace parlor {

NLOHMANN_JSON_SERIALIZE_ENUM(Pairing::State, {{Pairing::State::pending, "pending"},
                                              {Pairing::State::played, "played"},
                                              {Pairing::State::bye, "bye"},
                                              {Pairing::State::walkover, "walkover"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Pairing, first, second, state, winner)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tournament, format, entrants, rounds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evening::Person, name, avatar)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evening::Placing, person, match, place, points, won, figures, replay)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evening::PlayedRound, game, label, placings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evening::Total, person, place, points, wins, rounds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evening::Award, game, figure, value, people)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evening, id, people, rounds, tournaments, finished)

namespace {

constexpr int points_for_finishing = 1;
constexpr int points_for_winning = 2;

using Figures = std::map<PersonId, std::int64_t>;

Evening::Placing placing_of(const PersonResult& result, std::span<const PersonResult> all) {
  const auto ahead = std::ranges::count_if(all, [&](const PersonResult& one) { return one.beats(result); });
  const auto behind = std::ranges::count_if(all, [&](const PersonResult& one) { return result.beats(one); });
  return {.place = static_cast<int>(ahead) + 1,
          .points = static_cast<int>(behind) + (result.stayed ? points_for_finishing : 0) +
                    (result.standing.won ? points_for_winning : 0),
          .won = result.standing.won};
}

/// An award goes to whoever has the most, unless everybody has as much.
void add_award(std::vector<Evening::Award>& awards, Evening::Award award, const Figures& figures) {
  for (const auto& [person, value] : figures) award.value = std::max(award.value, value);
  for (const auto& [person, value] : figures) {
    if (value == award.value) award.people.push_back(person);
  }
  if (award.value > 0 && award.people.size() < figures.size()) awards.push_back(std::move(award));
}

}  // namespace

void Evening::add_round(std::string game, MatchLabel label, std::span<const PersonResult> results,
                        Ranking ranking) {
  PlayedRound round{std::move(game), std::move(label)};
  for (const PersonResult& result : results) {
    people[result.person] = {result.name, result.avatar};
    Placing& placing =
        round.placings.emplace_back(ranking == Ranking::by_result ? placing_of(result, results) : Placing{});
    placing.person = result.person;
    placing.match = result.match;
    placing.figures = result.figures();
    placing.replay = result.replay;
  }
  std::ranges::stable_sort(round.placings, {}, &Placing::place);
  rounds.push_back(std::move(round));
}

bool Evening::is_full() const {
  std::size_t entries = tournaments.size() * limits::party_size * limits::party_size;
  for (const PlayedRound& round : rounds) entries += 1 + round.placings.size();
  return entries >= limits::evening_entries;
}

std::vector<Evening::Total> Evening::standings() const {
  std::map<PersonId, Total> by_person;
  for (const PlayedRound& round : rounds) {
    for (const Placing& placing : round.placings) {
      Total& total = by_person.try_emplace(placing.person, Total{placing.person}).first->second;
      total.points += placing.points;
      total.wins += placing.won ? 1 : 0;
      ++total.rounds;
    }
  }
  std::vector<Total> totals;
  totals.reserve(by_person.size());
  for (const auto& [person, total] : by_person) totals.push_back(total);
  const auto merit = [](const Total& total) { return std::tuple(total.points, total.wins); };
  std::ranges::stable_sort(totals, std::greater(), merit);
  for (Total& total : totals)
    total.place = static_cast<int>(std::ranges::find(totals, merit(total), merit) - totals.begin()) + 1;
  return totals;
}

std::vector<Evening::Award> Evening::awards() const {
  Figures wins;
  std::map<std::pair<std::string, std::string>, Figures> by_figure;
  for (const PlayedRound& round : rounds) {
    for (const Placing& placing : round.placings) {
      wins[placing.person] += placing.won ? 1 : 0;
      for (const auto& [name, value] : placing.figures) {
        std::int64_t& sum = by_figure[{round.game, name}][placing.person];
        sum = name == "score" ? std::max(sum, value) : sum + value;
      }
    }
  }
  std::vector<Award> all;
  add_award(all, {.figure = "wins"}, wins);
  for (const auto& [key, figures] : by_figure) add_award(all, {key.first, key.second}, figures);
  return all;
}

std::string write_evening(const Evening& evening) { return nlohmann::json(evening).dump(); }

Evening read_evening(const std::string& stored) { return nlohmann::json::parse(stored).get<Evening>(); }

nlohmann::json describe(const Evening& evening) {
  nlohmann::json object = evening;
  object["standings"] = evening.standings();
  object["awards"] = evening.awards();
  for (std::size_t number = 0; number < evening.tournaments.size(); ++number) {
    const Tournament& tournament = evening.tournaments[number];
    nlohmann::json& shown = object["tournaments"][number];
    shown["over"] = tournament.is_over();
    shown["champions"] = tournament.champions();
    for (const Tournament::Row& row : tournament.table()) {
      shown["table"].push_back({{"person", row.person},
                                {"won", row.won},
                                {"drawn", row.drawn},
                                {"lost", row.lost},
                                {"points", row.points()}});
    }
  }
  return object;
}

}  // namespace parlor
