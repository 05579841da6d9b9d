// How a room's people are put into a round's matches, and how its results are added to the evening.

#include <algorithm>
#include <utility>

#include "host/duel_mode.hpp"
#include "host/errors.hpp"
#include "host/room.hpp"

namespace parlor {

std::vector<Contestant> Room::contestants() const {
  std::vector<Contestant> people;
  for (const Member& member : roster_) {
    if (member.team != audience) people.push_back({member.person(), member.team});
  }
  if (format() == Format::single) return people;
  std::vector<PersonId> order = party_.queue;
  if (format() != Format::queue) {
    order.clear();
    for (const Evening::Total& total : evening_.standings()) order.push_back(total.person);
  }
  std::ranges::stable_sort(people, {}, [&](Contestant one) { return std::ranges::find(order, one.person); });
  return people;
}

Expected<std::vector<Heat>> Room::plan_round() {
  if (evening_.finished) {
    evening_ = {};
    publish_evening();
  }
  if (is_tournament(format())) return plan_tournament_round();
  std::vector<Contestant> people = contestants();
  const Seating seating = selection_.seating();
  if (format() == Format::parallel) return split_into_heats(people, seating, selection_.traits().cooperative);
  // Somebody who is away keeps their place in the queue, and misses this turn.
  if (format() == Format::queue) {
    std::ranges::stable_partition(
        people, [&](Contestant one) { return roster_.with_person(one.person)->connection != nullptr; });
  }
  return std::vector<Heat>{first_heat(people, seating)};
}

Expected<std::vector<Heat>> Room::plan_tournament_round() {
  std::vector<PersonId> present;
  for (const Contestant& one : contestants()) {
    if (roster_.with_person(one.person)->connection != nullptr) present.push_back(one.person);
  }
  if (evening_.tournament() == nullptr) {
    if (present.size() < 2) return std::unexpected(refusals::too_few_entrants());
    present.resize(std::min<std::size_t>(present.size(), limits::party_size));
    for (const PersonId person : present) {
      const Profile& profile = roster_.with_person(person)->profile;
      evening_.people[person] = {profile.name, profile.avatar};
    }
    evening_.tournaments.push_back(Tournament::draw(format(), present));
  }
  Tournament& tournament = *evening_.tournament();
  tournament.settle_no_shows([&](PersonId person) { return std::ranges::count(present, person) > 0; });
  publish_evening();
  return tournament.heats(selection_.seating(), selection_.traits().cooperative);
}

void Room::set_format(Format format) {
  if (format == party_.format) return;
  if (evening_.tournament() != nullptr) {
    evening_.tournaments.pop_back();
    publish_evening();
  }
  const Seating before = places();
  become_party();
  party_.format = format;
  prefer_duels(selection_, format);
  roster_.regroup(before, places());
}

void Room::score_round() {
  if (!round_.exists() || std::exchange(round_.is_scored, true)) return;
  changed_ = true;
  // A match that the host cuts short is played again.
  const bool is_cut_short = lifecycle_.is_closed();
  std::vector<PersonResult> results =
      round_.results(is_cut_short ? Round::Unfinished::skip : Round::Unfinished::count);
  hide_erased_names(results);
  if (quick_) return rate_duel(results);
  if (results.empty()) return;
  evening_.add_round(std::string(selection_.game->id()), round_.matches.front().label(), results,
                     selection_.world_file ? Evening::Ranking::none : Evening::Ranking::by_result);
  if (format() == Format::queue) rotate_queue(party_.queue, results);
  if (Tournament* tournament = round_.is_for_tournament ? evening_.tournament() : nullptr)
    tournament->record(results, is_cut_short ? Tournament::Missing::plays_again : Tournament::Missing::loses);
  evening_.finished = evening_.is_full();
  publish_evening();
}

void Room::score_contest(const MatchLabel& label, std::vector<PersonResult> results) {
  if (evening_.finished) evening_ = {};
  hide_erased_names(results);
  evening_.add_round(std::string(selection_.game->id()), label, results, Evening::Ranking::by_result);
  evening_.finished = evening_.is_full();
  publish_evening();
}

void Room::hide_erased_names(std::span<PersonResult> results) const {
  for (PersonResult& result : results) {
    if (round_.erased.contains(result.person)) result.name = Evenings::removed_name;
  }
}

void Room::end_evening() {
  if (evening_.rounds.empty()) return;
  evening_.finished = true;
  publish_evening();
}

void Room::publish_evening() {
  // Somebody who plays alone has their record, and needs no standings.
  const bool is_shown = party_.is_party || evening_.people.size() > 1;
  if (!is_shown && evening_message_.empty()) return;
  if (evening_.id.empty()) evening_.id = random_id();
  evening_message_ = evening_message(evening_);
  roster_.broadcast(evening_message_);
  changed_ = true;
  if (evening_.people.empty()) return;
  std::vector<PersonId> people;
  people.reserve(evening_.people.size());
  for (const auto& [person, details] : evening_.people) people.push_back(person);
  context_.store.tell([id = evening_.id, stored = write_evening(evening_), people](Store& store) {
    store.evenings().put(id, stored, people);
  });
}

}  // namespace parlor
