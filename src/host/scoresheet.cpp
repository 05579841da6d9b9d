#include "host/scoresheet.hpp"

#include <tuple>
#include <utility>

namespace parlor {

bool PersonResult::beats(const PersonResult& other) const {
  const auto merit = [](const PersonResult& one) {
    return std::tuple(one.stayed, one.standing.won, -one.standing.place, one.standing.score);
  };
  return merit(*this) > merit(other);
}

Tallies PersonResult::figures() const {
  Tallies all = standing.tallies;
  if (standing.score) all["score"] = *standing.score;
  return all;
}

void Scoresheet::open(const Match& match, const TalliesByPerson& saved) {
  match_ = &match;
  for (const auto& [person, tallies] : saved) entries_[person].closed.tallies = tallies;
}

void Scoresheet::join(PersonId person, const std::string& name, Seat seat) {
  Entry& entry = entries_[person];
  close_spell(entry);
  entry.name = name;
  entry.seat = seat;
  entry.since = entry.at_drop = match_->standing(seat).tallies;
}

void Scoresheet::connect(PersonId person) {
  Entry& entry = entries_.at(person);
  if (is_replaced(entry)) {
    close_spell(entry);
    entry.since = match_->standing(*entry.seat).tallies;
  }
  entry.at_drop.reset();
}

void Scoresheet::disconnect(PersonId person) {
  Entry& entry = entries_.at(person);
  if (!match_->is_out(*entry.seat)) entry.at_drop = match_->standing(*entry.seat).tallies;
}

void Scoresheet::leave(PersonId person) {
  Entry& entry = entries_.at(person);
  if (!match_->has_begun()) {
    entries_.erase(person);
  } else if (is_replaced(entry) || !match_->is_out(*entry.seat)) {
    close_spell(entry);
  } else {
    entry.at_drop.reset();
  }
}

Tallies Scoresheet::take(PersonId person) {
  Entry& entry = entries_.at(person);
  const Tallies before = entry.closed.tallies;
  close_spell(entry);
  Tallies earned = entry.closed.tallies;
  for (const auto& [name, amount] : before) earned[name] -= amount;
  return earned;
}

Standing Scoresheet::standing_of(const Entry& entry) const {
  if (!entry.since) return entry.closed;
  Standing standing = match_->standing(*entry.seat);
  if (is_replaced(entry)) standing = {.tallies = *entry.at_drop};
  for (const auto& [name, amount] : *entry.since) standing.tallies[name] -= amount;
  for (const auto& [name, amount] : entry.closed.tallies) standing.tallies[name] += amount;
  return standing;
}

void Scoresheet::close_spell(Entry& entry) const {
  Standing standing = standing_of(entry);
  entry.closed = {.tallies = std::move(standing.tallies), .score = standing.score};
  entry.since.reset();
  entry.at_drop.reset();
}

std::vector<PersonResult> Scoresheet::results() const {
  std::vector<PersonResult> results;
  if (match_ == nullptr || !match_->has_begun()) return results;
  results.reserve(entries_.size());
  for (const auto& [person, entry] : entries_)
    results.push_back(
        {person, entry.name, entry.seat, standing_of(entry), entry.since && !is_replaced(entry)});
  return results;
}

TalliesByPerson Scoresheet::tallies() const {
  TalliesByPerson tallies;
  for (PersonResult& result : results()) tallies[result.person] = std::move(result.standing.tallies);
  return tallies;
}

TalliesByPerson Scoresheet::totals() const {
  TalliesByPerson totals;
  for (PersonResult& result : results()) {
    result.standing.tallies["matches"] = 1;
    result.standing.tallies["wins"] = result.standing.won ? 1 : 0;
    totals[result.person] = std::move(result.standing.tallies);
  }
  return totals;
}

}  // namespace parlor
