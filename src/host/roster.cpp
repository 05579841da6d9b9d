#include "host/roster.hpp"

#include <algorithm>

namespace parlor {

bool Roster::has_place_for(ProfileId profile, Seating seating) const {
  const bool reserves_one = owned_ && profile != maker_ && leader() == nullptr;
  return size() + (reserves_one ? 1 : 0) < seating.seats + seating.watchers;
}

Member& Roster::add(Profile profile, Seating seating) {
  int team = 0;
  while (team < seating.seats && !has_room_on(team, seating)) ++team;
  if (team == seating.seats) team = audience;
  return members_.emplace_back(
      Member{.id = MemberId{++last_id_}, .profile = std::move(profile), .team = team});
}

Member& Roster::add_to_audience(Profile profile) { return add(std::move(profile), {.seats = 0}); }

void Roster::remove(const Member& member) {
  connected_.erase(member.connection);
  members_.remove_if([&](const Member& one) { return &one == &member; });
}

void Roster::connect(Member& member, Connection* connection) {
  connected_.erase(member.connection);
  member.connection = connection;
  member.voice = VoiceId::off;
  if (connection != nullptr) connected_[connection] = &member;
}

Member* Roster::at(const Connection& connection) {
  const auto found = connected_.find(&connection);
  return found == connected_.end() ? nullptr : found->second;
}

const Member* Roster::leader() const {
  const auto maker =
      std::ranges::find(members_, maker_, [](const Member& member) { return member.profile.id; });
  if (maker != members_.end()) return &*maker;
  return members_.empty() || owned_ ? nullptr : &members_.front();
}

bool Roster::has_room_on(int team, Seating seating) const {
  if (team == audience) return size() - players() < seating.watchers;
  return team >= 0 && team < seating.seats / seating.team_size &&
         std::ranges::count(members_, team, &Member::team) < seating.team_size;
}

int Roster::players() const {
  return size() - static_cast<int>(std::ranges::count(members_, audience, &Member::team));
}

void Roster::regroup(Seating seating) {
  int place = 0;
  for (Member& member : members_) {
    if (member.team != audience) member.team = place++ / seating.team_size;
  }
}

}  // namespace parlor
