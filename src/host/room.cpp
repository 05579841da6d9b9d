#include "host/room.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

namespace parlor {

Room::Room(Loop& loop, Records& records, RoomSetup setup, Loop::Callback on_finished)
    : loop_(loop),
      records_(records),
      game_(*setup.game),
      options_(std::move(setup.options)),
      home_(std::move(setup.home)),
      document_(std::move(setup.document)),
      roster_(setup.maker, home_.has_value()),
      start_at_once_(setup.start_at_once),
      expires_at_(loop.now() + limits::seat_held),
      on_finished_(std::move(on_finished)),
      timer_(loop.timer([this] { wake(); })) {
  set_timer();
}

RoomSummary Room::summary() const {
  const Phase running = over_ ? Phase::over : Phase::playing;
  return {match_ ? running : Phase::lobby, round_, game_.seating(options_), listed_, password_.has_value(),
          home_ ? home_->id : ""};
}

Member* Room::member_at(const Connection& connection) {
  return roster_.find([&](const Member& member) { return member.connection == &connection; });
}

std::expected<Member*, Dismissal> Room::admit(const Profile& profile, std::string_view password) {
  if (Member* known = roster_.find([&](const Member& member) { return member.profile.id == profile.id; }))
    return known;
  if (removed_.contains(profile.id)) return std::unexpected(Dismissal::removed);
  if (password_ && profile.id != roster_.maker()) {
    if (password.empty()) return std::unexpected(Dismissal::password);
    if (!password_tries_.has_one(loop_.now())) return std::unexpected(Dismissal::password_tries);
    if (hash_secret(password) != *password_) {
      password_tries_.spend(loop_.now());
      return std::unexpected(Dismissal::password);
    }
  }
  const Seating seating = game_.seating(options_);
  if (!roster_.has_place_for(profile.id, seating)) return std::unexpected(Dismissal::room_full);
  return &roster_.add(profile, seating);
}

std::expected<void, Dismissal> Room::enter(const Profile& profile, std::string_view password,
                                           Connection& connection) {
  const auto admitted = admit(profile, password);
  if (!admitted) return std::unexpected(admitted.error());
  Member& member = **admitted;
  if (member.connection != nullptr) member.connection->close(Dismissal::replaced);
  member.connection = &connection;
  member.profile = profile;
  changed_ = true;

  if (match_) {
    seat(member);
  } else if (home_ || (profile.id == roster_.maker() && std::exchange(start_at_once_, false))) {
    start_match();
  }
  settle();
  return {};
}

void Room::drop(const Connection& connection) {
  Member* member = member_at(connection);
  if (member == nullptr) return;
  member->connection = nullptr;
  member->dropped_at = loop_.now();
  if (member->seat) match_->disconnect(*member->seat);
  changed_ = true;
  settle();
}

void Room::dismiss(Member& member, Dismissal why) {
  if (member.connection != nullptr) member.connection->close(why);
  tally(member);
  if (member.seat) match_->leave(*member.seat);
  roster_.remove(member);
  changed_ = true;
  if (roster_.size() > 0) return;
  if (!match_ || !match_->has_unsaved_work()) end_match();
  // Somebody whose line dropped may yet come back to the link; somebody who left will not.
  expires_at_ = why == Dismissal::silent ? loop_.now() + limits::empty_room_kept : loop_.now();
}

void Room::close(Dismissal why) {
  end_match();
  while (roster_.size() > 0) dismiss(*roster_.begin(), why);
  expires_at_ = loop_.now();
  set_timer();
}

void Room::wake() {
  wakes_at_.reset();
  const auto given_up = [&](const Member& member) {
    return member.connection == nullptr && loop_.now() >= member.dropped_at + limits::seat_held;
  };
  while (Member* member = roster_.find(given_up)) dismiss(*member, Dismissal::silent);
  if (roster_.size() == 0 && match_ && !match_->has_unsaved_work()) end_match();
  if (roster_.size() == 0 && !match_ && loop_.now() >= expires_at_) return std::exchange(on_finished_, {})();

  try {
    if (match_) run_match();
    settle();
  } catch (const std::exception& failure) {
    spdlog::error("a match of {} failed: {}", game_.id(), failure.what());
    close(Dismissal::failed);
  }
}

void Room::settle() {
  if (match_) note_progress();
  if (changed_ && match_ && everyone_ready()) start_match();
  if (std::exchange(changed_, false)) {
    const RoomSummary room = summary();
    for (const Member& member : roster_) {
      if (member.connection != nullptr)
        member.connection->send(room_state_message(room, options_, roster_, member));
    }
  }
  for (Member& member : roster_) send_views(member);
  set_timer();
}

void Room::set_timer() {
  TimePoint next =
      roster_.size() == 0 && !(match_ && match_->has_unsaved_work()) ? expires_at_ : TimePoint::max();
  for (const Member& member : roster_) {
    if (member.connection == nullptr) next = std::min(next, member.dropped_at + limits::seat_held);
  }
  if (const auto wait = match_ ? match_->next_step() : std::nullopt)
    next = std::min(next, stepped_at_ + *wait);
  if (std::exchange(wakes_at_, next) != next) timer_->set(next);
}

}  // namespace parlor
