// Admitting people to a room, and taking them out of it.

#include <utility>

#include "host/errors.hpp"
#include "host/room.hpp"

namespace parlor {

/// Salted with the room's code, which is not stored, so the stored hash is no help in guessing the password.
Buffer Room::hash_password(std::string_view password) const {
  const SecretHash hash = hash_secret(host_.code + std::string(password));
  return {hash.begin(), hash.end()};
}

int Room::capacity() const {
  const Seating seating = selection_.seating();
  return std::max(seating.seats + seating.watchers, party_.is_party ? limits::party_size : 0);
}

Seating Room::places() const {
  Seating places = selection_.seating();
  if (!party_.is_party) return places;
  // A game with few seats may have followed one with many.
  places.watchers = std::max(capacity(), roster_.size());
  if (format() != Format::single)
    places.seats = (places.watchers + places.team_size - 1) / places.team_size * places.team_size;
  return places;
}

ProfileId Room::owner() const {
  if (unfinished_) return unfinished_->owner;
  return selection_.world_file ? selection_.world_file->owner : maker_;
}

void Room::become_party() {
  party_.is_party = true;
  roster_.disown();
}

std::expected<void, Dismissal> Room::check_access(const Profile& profile, std::string_view password) {
  if (lifecycle_.is_closed()) return std::unexpected(closed_because_);
  if (roster_.with_profile(profile.id) != nullptr) return {};
  if (access_.removed.contains(profile.id)) return std::unexpected(Dismissal::removed);
  if (access_.password_hash.empty() || profile.id == maker_ || owns_unfinished_game(profile.id) ||
      party_.expected.contains(profile.id))
    return {};
  if (password.empty()) return std::unexpected(Dismissal::password);
  if (!password_tries_.has_one(now())) return std::unexpected(Dismissal::password_tries);
  if (hash_password(password) == access_.password_hash) return {};
  password_tries_.spend(now());
  return std::unexpected(Dismissal::password);
}

std::expected<Member*, Dismissal> Room::admit(const Profile& profile, std::string_view password) {
  if (const auto allowed = check_access(profile, password); !allowed) return std::unexpected(allowed.error());
  if (Member* known = roster_.with_profile(profile.id)) return known;
  if (quick_) return admit_with_ticket(profile);
  if (format() == Format::single && reserves_last_seat_from(profile.id)) {
    if (!roster_.has_room_on(audience, places())) return std::unexpected(Dismissal::room_full);
    party_.expected.erase(profile.id);
    return &roster_.add_to_audience(profile);
  }
  const auto expected = party_.expected.extract(profile.id);
  // Before a restart, a party may have had more people than its present game holds.
  if (roster_.size() >= capacity() && !(expected && party_.is_party))
    return std::unexpected(Dismissal::room_full);
  Member& member = roster_.add(profile, places());
  if (!expected) return &member;
  const auto [team, sits_out] = expected.mapped();
  const auto has_team = [](const auto& other) { return other.second.team != audience; };
  const bool takes_anothers_seat =
      roster_.players() + std::ranges::count_if(party_.expected, has_team) > places().seats;
  if ((team != audience || sits_out || takes_anothers_seat) && roster_.has_room_on(team, places()))
    member.team = team;
  member.sits_out = sits_out && member.team == audience;
  return &member;
}

bool Room::reserves_last_seat_from(ProfileId profile) {
  const bool is_for_save = selection_.is_saved() && (unfinished_ || start_at_once_);
  if (quick_ || (!is_for_save && (!selection_.world_file || party_.is_party))) return false;
  const ProfileId owner = this->owner();
  const Member* present = roster_.with_profile(owner);
  const auto takes_a_seat = [&](const Member& member) {
    return member.profile.id != profile &&
           (format() == Format::single ? member.team != audience : member.has_player_seat());
  };
  return profile != owner && (present == nullptr || !takes_a_seat(*present)) &&
         std::ranges::count_if(roster_, takes_a_seat) >= selection_.seating().seats - 1;
}

bool Room::is_friend(ProfileId profile, std::string_view password) const {
  return !party_.was_listed || profile == maker_ || party_.friends.contains(profile) ||
         (!password.empty() && hash_password(password) == access_.password_hash);
}

std::expected<void, Dismissal> Room::enter(const Visitor& visitor, std::string_view password,
                                           Connection& connection, bool draws) {
  const Profile profile = context_.policy.words.presentable(visitor.profile);
  const bool is_stranger = roster_.with_profile(profile.id) == nullptr && !is_friend(profile.id, password);
  const auto admitted = admit(profile, password);
  if (!admitted) return std::unexpected(admitted.error());
  Member& member = **admitted;
  if (member.connection != nullptr) member.connection->close(Dismissal::replaced);
  roster_.connect(member, &connection);
  member.profile = profile;
  member.address = visitor.address;
  member.muted_until = visitor.restrictions.muted_until;
  if (is_stranger) member.circle = VoiceCircle{std::to_underlying(member.id)};
  member.drawn = draws ? std::optional(shell_channel) : std::nullopt;
  if (std::ranges::count(party_.queue, member.person()) == 0) party_.queue.push_back(member.person());
  greet(member);
  changed_ = true;
  active_at_ = now();

  dispatch([&] {
    const bool at_once = profile.id == maker_ && std::exchange(start_at_once_, false);
    if (round_.exists()) {
      seat(member);
      if (quick_ && !member.has_player_seat()) dismiss(member, Dismissal::too_late);
      return;
    }
    if (!lifecycle_.is(Activity::lobby)) return;
    if (selection_.is_saved()) {
      if (!at_once && !owns_unfinished_game(profile.id)) return;
      roster_.make_player(member, places());
      if (reserve_tick_time()) load_save(profile.id, /*from_lobby=*/false);
    } else if (party_.in_world || at_once) {
      start_round();
    }
  });
  return {};
}

std::expected<void, Dismissal> Room::enter_as_display(const Visitor& visitor, std::string_view password,
                                                      Connection& connection) {
  const Profile profile = context_.policy.words.presentable(visitor.profile);
  if (quick_) return std::unexpected(Dismissal::room_full);
  if (const auto allowed = check_access(profile, password); !allowed) return allowed;
  if (roster_.displays().size() >= limits::displays) return std::unexpected(Dismissal::room_full);
  Member& display = roster_.add_display(profile);
  display.address = visitor.address;
  roster_.connect(display, &connection);
  greet(display);
  dispatch([&] { changed_ = true; });
  return {};
}

std::optional<Visitor> Room::as_visitor(ProfileId profile) {
  const Member* member = roster_.with_profile(profile);
  if (member == nullptr) return std::nullopt;
  return Visitor{member->profile, member->address, {.muted_until = member->muted_until}};
}

void Room::greet(const Member& member) const {
  for (const ChatLine& line : recent_chat_) {
    if (!line.team_only) member.send(chat_message(line, /*is_old=*/true));
  }
  if (!evening_message_.empty()) member.send(evening_message_);
}

void Room::knock(const Profile& profile, const Answer& answer) {
  if (party_.join_mode == JoinMode::closed) return answer(std::unexpected(refusals::no_room()));
  if (access_.removed.contains(profile.id)) return answer(std::unexpected(refusals::turned_away()));
  if (party_.join_mode == JoinMode::open || party_.expected.contains(profile.id) ||
      roster_.with_profile(profile.id) != nullptr)
    return answer({});
  dispatch([&] {
    auto waiting = std::ranges::find(knocks_, profile.id, [](const Knock& one) { return one.profile.id; });
    if (waiting == knocks_.end() && knocks_.size() >= limits::knocks) return;
    if (waiting == knocks_.end()) {
      waiting = knocks_.emplace(waiting);
      changed_ = true;
    }
    *waiting = {profile, now() + limits::knock_kept};
  });
  answer(std::unexpected(refusals::waiting_for_leader()));
}

void Room::answer_knock(ProfileId profile, bool admits) {
  const auto knock = std::ranges::find(knocks_, profile, [](const Knock& one) { return one.profile.id; });
  if (knock == knocks_.end()) return;
  if (admits) {
    party_.expected[profile] = {.team = audience};
  } else {
    access_.removed[profile] = knock->profile.name;
  }
  knocks_.erase(knock);
}

void Room::drop(const Connection& connection) {
  Member* member = roster_.at(connection);
  if (member == nullptr) return;
  roster_.connect(*member, nullptr);
  member->dropped_at = now();
  changed_ = true;
  dispatch([&] {
    if (member->is_display) return dismiss(*member, Dismissal::silent);
    // A place in a queue is held only for as long as a reload takes.
    if (quick_ && !quick_->has_started) member->dropped_at -= limits::seat_held - limits::queue_place_held;
    if (member->seat) member->seat->match->disconnect(*member);
  });
}

void Room::remove(MemberId id) {
  dispatch([&] {
    if (Member* member = roster_.with_id(id)) expel(*member);
  });
}

void Room::forget(ProfileId profile, Erasure erasure) {
  dispatch([&] {
    if (Member* member = roster_.with_profile(profile)) dismiss(*member, Dismissal::unknown_profile);
    if (erasure == Erasure::no) return;
    std::erase_if(recent_chat_, [&](const ChatLine& line) { return line.speaker.id == profile; });
    std::erase_if(past_members_, [&](const PastMember& one) { return one.profile.id == profile; });
    changed_ = access_.removed.erase(profile) > 0 || changed_;
    if (round_.exists()) round_.erased.insert(person_of(profile));
    if (const auto person = evening_.people.find(person_of(profile)); person != evening_.people.end()) {
      person->second.name = Evenings::removed_name;
      publish_evening();
    }
  });
}

void Room::expel(Member& member) {
  const Profile profile = member.profile;
  if (member.is_display && roster_.with_profile(profile.id) != nullptr)
    return dismiss(member, Dismissal::removed);
  // They could not continue their save elsewhere while this room held its slot.
  if (owns_unfinished_game(profile.id)) {
    end_round();
    unfinished_.reset();
  }
  if (quick_) quick_->seats.release(profile.id);
  if (profile.id != roster_.chosen_leader()) access_.removed[profile.id] = profile.name;
  dismiss(member, Dismissal::removed);
  const auto is_theirs = [&](const Member& display) { return display.profile.id == profile.id; };
  auto& displays = roster_.displays();
  for (auto one = std::ranges::find_if(displays, is_theirs); one != displays.end();
       one = std::ranges::find_if(displays, is_theirs))
    dismiss(*one, Dismissal::removed);

  // Nor could they open their world.
  if (!party_.is_party || !selection_.world_file || selection_.world_file->owner != profile.id) return;
  const auto other = std::ranges::find(context_.games, nullptr, &Game::world_file_format);
  if (other != context_.games.end()) choose_game(**other);
}

void Room::dismiss(Member& member, Dismissal why) {
  if (member.seat) member.seat->match->leave(member);
  if (member.connection != nullptr) member.connection->close(why);
  changed_ = true;
  if (member.is_display) return roster_.remove(member);
  if (saves_.is_loading_for(member.profile.id)) saves_.cancel_load();
  std::erase(party_.queue, member.person());
  past_members_.push_back({member.id, member.profile, member.address});
  if (past_members_.size() > limits::past_members) past_members_.pop_front();
  if (quick_ && !quick_->has_started) quick_->seats.release(member.profile.id);
  if (now() < party_back_by_ && why == Dismissal::left) party_.expected[member.profile.id] = {member.team};
  roster_.remove(member);
  if (roster_.size() > 0) return;
  cancel_start();
  // Somebody whose connection was lost may yet come back to the link; somebody who left will not.
  const bool may_return = why == Dismissal::silent || why == Dismissal::unknown_profile;
  expires_at_ = std::max(party_back_by_, may_return ? now() + limits::empty_room_kept : now());
  // Others who have been placed here may still be loading the game.
  if (quick_)
    expires_at_ = quick_->has_started || quick_->seats.size() == 0 ? now() : now() + limits::seat_held;
}

}  // namespace parlor
