#include "host/quick_seats.hpp"

#include <algorithm>
#include <span>

namespace parlor {

bool QuickSeats::reserve(const QuickGroup& group, Seating seating) {
  std::map<ProfileId, Ticket> tickets = tickets_;
  for (const ProfileId profile : group.people) tickets.erase(profile);
  std::vector<int> vacancies(seating.seats / seating.team_size, seating.team_size);
  for (const auto& [profile, ticket] : tickets) --vacancies[ticket.team];

  const std::uint32_t number = ++last_number_;
  for (std::span<const ProfileId> left = group.people; !left.empty();) {
    const int size = std::min(seating.team_size, static_cast<int>(left.size()));
    // The tightest fit, so that people are teamed with people before bots, and whole teams stay free.
    const auto team =
        std::ranges::min_element(vacancies, {}, [&](int free) { return std::pair(free < size, free); });
    if (*team < size) return false;
    *team -= size;
    for (const ProfileId profile : left.first(size)) {
      const VoiceCircle circle{group.strangers.contains(profile) ? ++last_number_ : number};
      tickets[profile] = {static_cast<int>(team - vacancies.begin()), number, circle};
    }
    left = left.subspan(size);
  }
  tickets_ = std::move(tickets);
  return true;
}

const QuickSeats::Ticket* QuickSeats::find(ProfileId profile) const {
  const auto found = tickets_.find(profile);
  return found == tickets_.end() ? nullptr : &found->second;
}

}  // namespace parlor
