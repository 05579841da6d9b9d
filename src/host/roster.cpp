#include "host/roster.hpp"

#include <algorithm>

#include "core/prefetch.hpp"

namespace parlor {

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
  member.sits_out = false;
  if (member.team == audience) member.team = team_with_room(seating);
  for (auto other = members_.rbegin(); other != members_.rend() && member.team == audience; ++other)
    std::swap(member.team, other->team);
}

Member& Roster::add_to_audience(Profile profile) { return add(std::move(profile), {.seats = 0}); }

Member& Roster::add_display(Profile profile) {
  return displays_.emplace_back(Member{
      .is_display = true, .id = MemberId{++last_id_}, .profile = std::move(profile), .team = audience});
}

void Roster::remove(const Member& member) {
  connected_.erase(member.connection);
  (member.is_display ? displays_ : members_).remove_if([&](const Member& one) { return &one == &member; });
}

void Roster::connect(Member& member, Connection* connection) {
  connected_.erase(member.connection);
  member.connection = connection;
  member.voice = VoiceId::off;
  member.state_sent.reset();
  member.loading = member.follows_feed = false;
  if (connection != nullptr) connected_[connection] = &member;
}

void Roster::prefetch() const {
  for (const auto& [connection, member] : connected_) {
    prefetch_lines(member, 2);
    prefetch_lines(connection, 2);
  }
}

Member* Roster::at(const Connection& connection) {
  const auto found = connected_.find(&connection);
  return found == connected_.end() ? nullptr : found->second;
}

Member* Roster::with_id(MemberId id) {
  const auto display = std::ranges::find(displays_, id, &Member::id);
  return display != displays_.end() ? &*display
                                    : find([id](const Member& member) { return member.id == id; });
}

const Member* Roster::leader() const {
  const auto chosen =
      std::ranges::find(members_, chosen_leader_, [](const Member& member) { return member.profile.id; });
  if (chosen != members_.end()) return &*chosen;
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

void Roster::regroup(Seating before, Seating after) {
  std::vector<Member*> waiting;
  for (Member& member : members_) {
    if (member.team != audience) member.last_teams[before.team_size] = member.team;
    if (!member.sits_out) waiting.push_back(&member);
  }
  std::ranges::stable_partition(waiting, [](const Member* member) { return member->team != audience; });
  for (Member* member : waiting) member->team = audience;
  waiting.resize(std::min<std::size_t>(waiting.size(), after.seats));
  for (Member* member : waiting) {
    const auto last = member->last_teams.find(after.team_size);
    if (last != member->last_teams.end() && has_room_on(last->second, after)) member->team = last->second;
  }
  for (Member* member : waiting) {
    if (member->team == audience) member->team = team_with_room(after);
  }
}

}  // namespace parlor
