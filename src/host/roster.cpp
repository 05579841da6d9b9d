#include "host/roster.hpp"

#include <algorithm>

namespace parlor {

bool Roster::has_place_for(ProfileId profile, Seating seating) const {
  const bool reserves_one = owned_ && profile != maker_ && leader() == nullptr;
  return size() + (reserves_one ? 1 : 0) < seating.seats + seating.watchers;
}

int Roster::team_with_room(Seating seating) const {
  for (int team = 0; team < seating.seats; ++team) {
    if (has_room_on(team, seating)) return team;
  }
  return audience;
}

Member& Roster::add(Profile profile, Seating seating) {
  return members_.emplace_back(
      Member{.id = MemberId{++last_id_}, .profile = std::move(profile), .team = team_with_room(seating)});
}

void Roster::make_player(Member& member, Seating seating) {
  if (member.team == audience) member.team = team_with_room(seating);
  for (auto other = members_.rbegin(); other != members_.rend() && member.team == audience; ++other)
    std::swap(member.team, other->team);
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

const Member* Roster::first_player() const {
  if (const Member* first = leader(); first != nullptr && first->team != audience) return first;
  const auto found =
      std::ranges::find_if(members_, [](const Member& member) { return member.team != audience; });
  return found == members_.end() ? nullptr : &*found;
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
