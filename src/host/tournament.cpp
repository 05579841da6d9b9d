#include "host/tournament.hpp"

#include <algorithm>
#include <bit>

namespace parlor {

namespace {

using Pairings = std::vector<Pairing>;
constexpr PersonId nobody = Pairing::nobody;

bool is_pending(const Pairing& pairing) { return pairing.state == Pairing::State::pending; }

Pairing pair_up(PersonId first, PersonId second) {
  if (first != nobody && second != nobody) return {first, second};
  return {first, second, Pairing::State::bye, first != nobody ? first : second};
}

std::vector<Pairings> draw_knockout(std::vector<PersonId> entrants) {
  entrants.resize(std::bit_ceil(entrants.size()), nobody);
  std::vector<std::size_t> seeds{0};
  while (seeds.size() < entrants.size()) {
    std::vector<std::size_t> doubled;
    for (const std::size_t seed : seeds) doubled.insert(doubled.end(), {seed, 2 * seeds.size() - 1 - seed});
    seeds = std::move(doubled);
  }
  std::vector<Pairings> rounds(1);
  for (std::size_t place = 0; place < seeds.size(); place += 2)
    rounds[0].push_back(pair_up(entrants[seeds[place]], entrants[seeds[place + 1]]));
  while (rounds.back().size() > 1) rounds.emplace_back(rounds.back().size() / 2);
  return rounds;
}

std::vector<Pairings> draw_round_robin(std::vector<PersonId> circle) {
  if (circle.size() % 2 != 0) circle.push_back(nobody);
  std::vector<Pairings> rounds(circle.size() - 1);
  for (Pairings& round : rounds) {
    for (std::size_t place = 0; place < circle.size() / 2; ++place)
      round.push_back(pair_up(circle[place], circle[circle.size() - 1 - place]));
    std::rotate(circle.begin() + 1, circle.end() - 1, circle.end());
  }
  return rounds;
}

/// Moves a knockout's winners into the next round. A place that nobody has won gives the other a bye.
void advance_winners(Tournament& tournament) {
  if (tournament.format != Format::knockout) return;
  for (std::size_t round = 1; round < tournament.rounds.size(); ++round) {
    for (std::size_t place = 0; place < tournament.rounds[round].size(); ++place) {
      const Pairing& upper = tournament.rounds[round - 1][2 * place];
      const Pairing& lower = tournament.rounds[round - 1][2 * place + 1];
      Pairing& next = tournament.rounds[round][place];
      if (!is_pending(next)) continue;
      next = is_pending(upper) || is_pending(lower) ? Pairing{upper.winner, lower.winner}
                                                    : pair_up(upper.winner, lower.winner);
    }
  }
}

/// The end of the rounds if it is over.
auto current_round(auto& rounds) {
  return std::ranges::find_if(rounds,
                              [](const Pairings& round) { return std::ranges::any_of(round, is_pending); });
}

}  // namespace

Tournament Tournament::draw(Format format, std::vector<PersonId> entrants) {
  auto rounds = format == Format::knockout ? draw_knockout(entrants) : draw_round_robin(entrants);
  Tournament tournament{format, std::move(entrants), std::move(rounds)};
  advance_winners(tournament);
  return tournament;
}

std::vector<Pairing> Tournament::due() const {
  Pairings pending;
  if (const auto round = current_round(rounds); round != rounds.end())
    std::ranges::copy_if(*round, std::back_inserter(pending), is_pending);
  return pending;
}

void Tournament::settle_no_shows(const std::function<bool(PersonId)>& is_present) {
  for (auto round = current_round(rounds); round != rounds.end(); round = current_round(rounds)) {
    for (Pairing& pairing : *round) {
      const bool first_came = is_present(pairing.first);
      const bool second_came = is_present(pairing.second);
      if (!is_pending(pairing) || (first_came && second_came)) continue;
      pairing.state = Pairing::State::walkover;
      if (first_came || second_came) pairing.winner = first_came ? pairing.first : pairing.second;
    }
    advance_winners(*this);
    if (std::ranges::any_of(*round, is_pending)) return;
  }
}

void Tournament::record(std::span<const PersonResult> results, Missing missing) {
  const auto round = current_round(rounds);
  if (round == rounds.end()) return;
  for (Pairing& pairing : *round) {
    const auto first = std::ranges::find(results, pairing.first, &PersonResult::person);
    const auto second = std::ranges::find(results, pairing.second, &PersonResult::person);
    const bool has_first = first != results.end();
    const bool has_second = second != results.end();
    if (!is_pending(pairing)) continue;
    if (has_first && has_second) {
      if (first->beats(*second)) pairing.winner = pairing.first;
      if (second->beats(*first)) pairing.winner = pairing.second;
      if (pairing.winner != nobody || format == Format::round_robin) pairing.state = Pairing::State::played;
    } else if ((has_first || has_second) && missing == Missing::loses) {
      pairing.state = Pairing::State::walkover;
      pairing.winner = has_first ? pairing.first : pairing.second;
    }
  }
  advance_winners(*this);
}

std::vector<Tournament::Row> Tournament::table() const {
  std::vector<Row> rows;
  for (const PersonId person : entrants) {
    Row& row = rows.emplace_back(Row{person});
    for (const Pairings& round : rounds) {
      for (const auto& [first, second, state, winner] : round) {
        const bool was_contested = state == Pairing::State::played || state == Pairing::State::walkover;
        if (!was_contested || (first != person && second != person)) continue;
        const bool is_draw = state == Pairing::State::played && winner == nobody;
        ++(winner == person ? row.won : is_draw ? row.drawn : row.lost);
      }
    }
  }
  std::ranges::stable_sort(rows, std::greater(), &Row::points);
  return rows;
}

std::vector<PersonId> Tournament::champions() const {
  std::vector<PersonId> best;
  if (!is_over()) return best;
  if (format == Format::knockout) {
    if (const PersonId winner = rounds.back()[0].winner; winner != nobody) best.push_back(winner);
    return best;
  }
  const std::vector<Row> rows = table();
  for (const Row& row : rows) {
    if (row.points() > 0 && row.points() == rows[0].points()) best.push_back(row.person);
  }
  return best;
}

std::vector<Heat> Tournament::heats(Seating seating, bool cooperative) const {
  const int sides = cooperative ? 1 : seating.seats / seating.team_size / 2 * 2;
  std::vector<Heat> all;
  for (const Pairing& pairing : due()) {
    for (const PersonId person : {pairing.first, pairing.second}) {
      if (all.empty() || std::ssize(all.back()) >= sides) all.emplace_back();
      all.back().push_back({person, static_cast<int>(all.back().size())});
    }
  }
  return all;
}

}  // namespace parlor
