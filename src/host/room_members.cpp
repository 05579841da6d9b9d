// Admitting people to a room, and taking them out of it.

#include <utility>

#include "host/room.hpp"

namespace parlor {

/// Salted with the room's code, which is not stored, so the stored hash is no help in guessing the password.
Buffer Room::hash_password(std::string_view password) const {
  const SecretHash hash = hash_secret(host_.code + std::string(password));
  return {hash.begin(), hash.end()};
}

std::expected<Member*, Dismissal> Room::admit(const Profile& profile, std::string_view password) {
  if (lifecycle_.is_closed()) return std::unexpected(closed_because_);
  if (Member* known = roster_.with_profile(profile.id)) return known;
  if (access_.removed.contains(profile.id)) return std::unexpected(Dismissal::removed);
  if (!access_.password_hash.empty() && profile.id != roster_.maker() && !owns_unfinished_game(profile.id)) {
    if (password.empty()) return std::unexpected(Dismissal::password);
    if (!password_tries_.has_one(now())) return std::unexpected(Dismissal::password_tries);
    if (hash_password(password) != access_.password_hash) {
      password_tries_.spend(now());
      return std::unexpected(Dismissal::password);
    }
  }
  const Seating seating = selection_.seating();
  if (reserves_last_seat_from(profile.id)) {
    if (!roster_.has_room_on(audience, seating)) return std::unexpected(Dismissal::room_full);
    return &roster_.add_to_audience(profile);
  }
  if (!roster_.has_place_for(profile.id, seating)) return std::unexpected(Dismissal::room_full);
  return &roster_.add(profile, seating);
}

bool Room::reserves_last_seat_from(ProfileId profile) {
  if (selection_.game->save_format() == nullptr || (!unfinished_ && !start_at_once_)) return false;
  const ProfileId owner = unfinished_ ? unfinished_->owner : roster_.maker();
  const Member* present = roster_.with_profile(owner);
  return profile != owner && (present == nullptr || present->team == audience) &&
         roster_.players() >= selection_.seating().seats - 1;
}

std::expected<void, Dismissal> Room::enter(const Profile& profile, std::string_view password,
                                           Connection& connection) {
  const auto admitted = admit(profile, password);
  if (!admitted) return std::unexpected(admitted.error());
  Member& member = **admitted;
  if (member.connection != nullptr) member.connection->close(Dismissal::replaced);
  roster_.connect(member, &connection);
  member.profile = profile;
  changed_ = true;
  active_at_ = now();

  dispatch([&] {
    const bool at_once = profile.id == roster_.maker() && std::exchange(start_at_once_, false);
    if (runner_) {
      runner_->seat(member, &member == roster_.leader());
    } else if (selection_.game->save_format() != nullptr) {
      if (!at_once && !owns_unfinished_game(profile.id)) return;
      roster_.make_player(member, selection_.seating());
      load_save(profile.id, /*from_lobby=*/false);
    } else if (selection_.world_file || at_once) {
      start_match();
    }
  });
  return {};
}

void Room::drop(const Connection& connection) {
  Member* member = roster_.at(connection);
  if (member == nullptr) return;
  roster_.connect(*member, nullptr);
  member->dropped_at = now();
  changed_ = true;
  dispatch([&] {
    if (member->seat) runner_->disconnect(*member);
  });
}

void Room::remove(MemberId id) {
  dispatch([&] {
    if (Member* member = roster_.with_id(id)) expel(*member);
  });
}

void Room::forget(ProfileId profile) {
  dispatch([&] {
    if (Member* member = roster_.with_profile(profile)) dismiss(*member, Dismissal::unknown_profile);
  });
}

void Room::expel(Member& member) {
  // They could not continue their save elsewhere while this room held its slot.
  if (owns_unfinished_game(member.profile.id)) {
    end_match();
    unfinished_.reset();
  }
  if (member.profile.id != roster_.maker()) access_.removed[member.profile.id] = member.profile.name;
  dismiss(member, Dismissal::removed);
}

void Room::dismiss(Member& member, Dismissal why) {
  if (member.seat) runner_->leave(member);
  if (member.connection != nullptr) member.connection->close(why);
  if (saves_.is_loading_for(member.profile.id)) saves_.cancel_load();
  roster_.remove(member);
  changed_ = true;
  if (roster_.size() > 0) return;
  // Somebody whose connection was lost may yet come back to the link; somebody who left will not.
  const bool may_return = why == Dismissal::silent || why == Dismissal::unknown_profile;
  expires_at_ = may_return ? now() + limits::empty_room_kept : now();
}

}  // namespace parlor
