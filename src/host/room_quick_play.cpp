// A room of quick play admits only those who hold a ticket, starts its one match when it is full or the wait
// is over, and has no leader. `QuickPlay` chooses the room.

#include <algorithm>

#include "host/errors.hpp"
#include "host/room.hpp"
#include "host/wall_clock.hpp"

namespace parlor {

namespace {

constexpr std::chrono::seconds busy_retry{5};

}  // namespace

Expected<void> Room::reserve(const QuickGroup& group) {
  if (quick_->has_started || !lifecycle_.is(Availability::open) || !keep_open())
    return std::unexpected(refusals::in_match());
  const auto is_removed = [&](ProfileId profile) { return access_.removed.contains(profile); };
  // Somebody who presses twice keeps their place, and their party.
  if (group.people.size() == 1 && quick_->seats.find(group.people[0]) != nullptr) return {};
  if (std::ranges::any_of(group.people, is_removed) || !quick_->seats.reserve(group, selection_.seating()))
    return std::unexpected(refusals::team_full());
  dispatch([&] {
    changed_ = true;
    for (const ProfileId profile : group.people) {
      Member* member = roster_.with_profile(profile);
      if (member == nullptr) continue;
      member->team = quick_->seats.find(profile)->team;
      member->circle = quick_->seats.find(profile)->circle;
    }
  });
  return {};
}

void Room::withdraw(const std::vector<ProfileId>& group, const std::string& other_room) {
  if (quick_->has_started) return;
  dispatch([&] {
    for (const ProfileId profile : group) {
      quick_->seats.release(profile);
      Member* member = roster_.with_profile(profile);
      if (member == nullptr) continue;
      if (!other_room.empty()) member->send(redirect_message(other_room));
      dismiss(*member, Dismissal::replaced);
    }
    // Or one visitor could fill the host with rooms, by asking for other options each time.
    if (quick_->seats.size() == 0) expires_at_ = now();
  });
}

void Room::send_to_quick_play(const std::vector<ProfileId>& group, const std::string& code) {
  party_back_by_ = now() + limits::party_away;
  for (const ProfileId profile : group) {
    if (const Member* member = roster_.with_profile(profile))
      member->send(redirect_message(code, WithParty::yes));
  }
}

std::expected<Member*, Dismissal> Room::admit_with_ticket(const Profile& profile) {
  const QuickSeats::Ticket* ticket = quick_->seats.find(profile.id);
  if (ticket == nullptr || (quick_->has_started && !round_.exists()))
    return std::unexpected(Dismissal::too_late);
  Member& member = roster_.add_to_audience(profile);
  member.team = ticket->team;
  member.circle = ticket->circle;
  return &member;
}

void Room::advance_quick_start() {
  if (quick_->has_started || !lifecycle_.is(Availability::open)) {
    if (!round_.exists() && roster_.size() > 0) dismiss_all(Dismissal::too_late);
    return;
  }
  if (roster_.size() == 0) return;
  if (lifecycle_.apply(ActivityEvent::countdown_began)) changed_ = true;
  activity_ends_at_ = quick_->due_at;
  const auto is_away = [](const Member& member) { return member.connection == nullptr; };
  const bool is_full = roster_.size() == selection_.seating().seats && std::ranges::none_of(roster_, is_away);
  if (now() < quick_->due_at && (!is_full || quick_->was_refused)) return;

  // Their tickets stay good, for as long as the match takes latecomers.
  QuickSeats tickets = quick_->seats;
  while (Member* member = roster_.find(is_away)) dismiss(*member, Dismissal::silent);
  quick_->seats = std::move(tickets);
  if (roster_.size() == 0) return;
  start_round();
  quick_->has_started = round_.exists();
  if (quick_->drains_until) {
    if (!quick_->has_started) return dismiss_all(Dismissal::moved);
    lifecycle_.apply(AvailabilityEvent::drain);
    closed_because_ = Dismissal::moved;
    deadline_ = *quick_->drains_until;
  }
  if (quick_->has_started) return;
  quick_->was_refused = true;
  activity_ends_at_ = quick_->due_at = now() + busy_retry;
  lifecycle_.apply(ActivityEvent::countdown_began);
}

/// Two who came as a party are not rated, or one could hand the other any rating.
void Room::rate_duel(std::span<const PersonResult> results) {
  if (!is_duel(selection_) || results.size() != 2) return;
  const bool first_won = results[0].beats(results[1]);
  if (!first_won && !results[1].beats(results[0])) return;
  const ProfileId winner{std::to_underlying(results[first_won ? 0 : 1].person)};
  const ProfileId loser{std::to_underlying(results[first_won ? 1 : 0].person)};
  const QuickSeats::Ticket* winners = quick_->seats.find(winner);
  const QuickSeats::Ticket* losers = quick_->seats.find(loser);
  if (winners == nullptr || losers == nullptr || winners->group == losers->group) return;
  context_.store.tell([=, ladder = ladder_of(selection_), day = today()](Store& store) {
    store.ratings().record_duel(winner, loser, ladder, day);
  });
}

}  // namespace parlor
