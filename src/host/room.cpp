#include "host/room.hpp"

#include <algorithm>
#include <utility>

#include "host/log.hpp"

namespace parlor {

namespace {

/// How long a stopping host lets players look at how their match ended.
constexpr std::chrono::seconds last_look{5};

}  // namespace

Room::Room(RoomContext& context, RoomSetup setup, RoomCallbacks ties)
    : loop_(context.loop),
      records_(context.records),
      limits_(context.limits),
      ice_servers_(context.ice_servers),
      game_(*setup.game),
      games_ticks_(context.meters.ticks.at(game_.id())),
      ties_(std::move(ties)),
      options_(std::move(setup.options)),
      world_file_(std::move(setup.world_file)),
      document_(std::move(setup.document)),
      document_id_(world_file_ ? world_file_->id : std::move(setup.document_id)),
      roster_(setup.maker, world_file_.has_value()),
      start_at_once_(setup.start_at_once),
      access_(std::move(setup.access)),
      resumes_(setup.resumes),
      unfinished_(std::move(setup.unfinished)),
      expires_at_(loop_.now() + limits::seat_held),
      active_at_(loop_.now()),
      timer_(loop_.timer([this] { wake(); })) {
  set_timer();
}

/// With the room's code in it, which is not stored, the hash is no help in guessing the password.
Buffer Room::hash_password(std::string_view password) const {
  const SecretHash hash = hash_secret(ties_.code + std::string(password));
  return {hash.begin(), hash.end()};
}

std::expected<Member*, Dismissal> Room::admit(const Profile& profile, std::string_view password) {
  if (closed_) return std::unexpected(*closed_);
  if (Member* known = roster_.find([&](const Member& member) { return member.profile.id == profile.id; }))
    return known;
  if (access_.removed.contains(profile.id)) return std::unexpected(Dismissal::removed);
  const bool owns_the_game = unfinished_ && unfinished_->owner == profile.id;
  if (!access_.password_hash.empty() && profile.id != roster_.maker() && !owns_the_game) {
    if (password.empty()) return std::unexpected(Dismissal::password);
    if (!password_tries_.has_one(loop_.now())) return std::unexpected(Dismissal::password_tries);
    if (hash_password(password) != access_.password_hash) {
      password_tries_.spend(loop_.now());
      return std::unexpected(Dismissal::password);
    }
  }
  const Seating seating = game_.seating(options_);
  if (keeps_last_seat_from(profile.id)) {
    if (!roster_.has_room_on(audience, seating)) return std::unexpected(Dismissal::room_full);
    return &roster_.add_to_audience(profile);
  }
  if (!roster_.has_place_for(profile.id, seating)) return std::unexpected(Dismissal::room_full);
  return &roster_.add(profile, seating);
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
  active_at_ = loop_.now();

  guarded([&] {
    const bool at_once = profile.id == roster_.maker() && std::exchange(start_at_once_, false);
    if (match_) {
      seat(member);
    } else if (game_.save_format() != nullptr) {
      if (at_once || (unfinished_ && unfinished_->owner == profile.id))
        open_slot(profile.id, /*from_lobby=*/false);
    } else if (world_file_ || at_once) {
      start_match();
    }
    settle();
  });
  return {};
}

void Room::drop(const Connection& connection) {
  Member* member = roster_.at(connection);
  if (member == nullptr) return;
  roster_.connect(*member, nullptr);
  member->dropped_at = loop_.now();
  changed_ = true;
  guarded([&] {
    if (member->seat) match_->disconnect(*member->seat);
    settle();
  });
}

void Room::dismiss(Member& member, Dismissal why) {
  tally(member);
  if (member.seat) match_->leave(*member.seat);
  if (member.connection != nullptr) member.connection->close(why);
  if (opening_ && opening_->key.owner == member.profile.id) cancel_opening();
  roster_.remove(member);
  changed_ = true;
  if (roster_.size() > 0) return;
  // Somebody whose line dropped may yet come back to the link; somebody who left will not.
  expires_at_ = why == Dismissal::silent || why == Dismissal::unknown_profile
                    ? loop_.now() + limits::empty_room_kept
                    : loop_.now();
}

void Room::close(Dismissal why, Unsaved unsaved) {
  guarded([&] {
    if (unsaved == Unsaved::discard) {
      end_match();
      writer_.reset();
    }
    clear_out(why);
  });
}

void Room::clear_out(Dismissal why) {
  if (closed_ != Dismissal::stopping) closed_ = why;
  if (why == Dismissal::stopping && !gives_up_at_) gives_up_at_ = loop_.now() + limits::last_save_attempts;
  reported_stuck_ = false;
  stops_at_.reset();
  if (!has_unsaved_work()) end_match();
  while (roster_.size() > 0) dismiss(*roster_.begin(), why);
  expires_at_ = loop_.now();
  settle();
}

bool Room::await_return() {
  const bool leaving = closed_ || (roster_.size() == 0 && loop_.now() >= expires_at_);
  if (gives_up_at_ || (leaving && !cannot_save())) return false;
  closed_.reset();
  expires_at_ = std::max(expires_at_, loop_.now() + limits::seat_held);
  start_at_once_ = start_at_once_ || (!match_ && roster_.size() == 0);
  set_timer();
  return true;
}

void Room::wind_down(TimePoint until) {
  // A match in a world file never ends, and loses nothing by stopping.
  if (world_file_ || !anyone_playing()) return close(Dismissal::stopping);
  stops_at_ = until;
  changed_ = true;
  guarded([this] { settle(); });
}

void Room::fail(const std::exception& failure) {
  log_event(Severity::error, "match_failed",
            {{"room", ties_.number}, {"game", game_.id()}, {"cause", failure.what()}});
  abandon_match();
  clear_out(Dismissal::failed);
}

void Room::wake() {
  wakes_at_.reset();
  const TimePoint now = loop_.now();
  guarded([&] {
    const auto given_up = [&](const Member& member) {
      return member.connection == nullptr && now >= member.dropped_at + limits::seat_held;
    };
    while (Member* member = roster_.find(given_up)) dismiss(*member, Dismissal::silent);
    if (stops_at_ && now >= *stops_at_) return clear_out(Dismissal::stopping);
    if (roster_.size() > 0 && now >= idle_at() && !has_unsaved_work()) return clear_out(Dismissal::idle);
    match_ ? run_match() : settle();
  });
  // Clearing out makes it expire a moment after `now`.
  const bool expired = roster_.size() == 0 && !match_ && !writer_ && loop_.now() >= expires_at_;
  if (expired || (gives_up_at_ && now >= *gives_up_at_ && cannot_save())) finish();
}

void Room::finish() {
  const bool all_saved = !has_unsaved_work();
  if (!all_saved)
    log_event(Severity::error, "unsaved_work_lost", {{"room", ties_.number}, {"game", game_.id()}});
  abandon_match();
  // A room that closes only because the host stops is kept, so that its link works at the next start.
  const auto kept = closed_ == Dismissal::stopping ? stored_ : std::nullopt;
  records_.tell([hash = hash_secret(ties_.code), kept](Store& store) {
    kept ? store.rooms().put(hash, *kept) : store.rooms().remove(hash);
  });
  std::exchange(ties_.on_finished, {})(all_saved);
}

void Room::settle() {
  if (match_) note_progress();
  if (match_ && roster_.size() == 0 && !has_unsaved_work()) end_match();
  if (changed_ && stops_at_ && !anyone_playing()) stops_at_ = std::min(*stops_at_, loop_.now() + last_look);
  if (changed_ && match_ && everyone_ready()) start_match();
  settle_saves();
  if (std::exchange(changed_, false)) announce();
  for (Member& member : roster_) send_views(member);
  set_timer();
}

void Room::announce() {
  const Phase running = over_ ? Phase::over : Phase::playing;
  RoomCard card{{.phase = match_ ? running : Phase::lobby,
                 .round = round_,
                 .seating = game_.seating(options_),
                 .listed = access_.listed,
                 .locked = !access_.password_hash.empty(),
                 .world_file = world_file_ ? world_file_->id : "",
                 .opening = opening_ && !opening_->from_lobby,
                 .question = opening_ ? opening_->question : std::nullopt,
                 .save_failure = save_failure_,
                 .cannot_save = could_not_save_}};
  if (stops_at_) card.summary.stops_in = *stops_at_ - loop_.now();
  const Member* leader = roster_.leader();
  for (const Member& member : roster_) {
    card.members.push_back({member.id, member.profile, member.connection != nullptr, &member == leader});
    if (member.connection != nullptr)
      member.connection->send(room_state_message(card.summary, options_, roster_, member));
  }
  ties_.on_change(std::move(card));
  if (!closed_) store_room();
}

void Room::set_timer() {
  TimePoint next = stops_at_.value_or(TimePoint::max());
  if (!has_unsaved_work()) next = std::min(next, roster_.size() > 0 ? idle_at() : expires_at_);
  if (gives_up_at_ && cannot_save()) next = std::min(next, *gives_up_at_);
  for (const Member& member : roster_) {
    if (member.connection == nullptr) next = std::min(next, member.dropped_at + limits::seat_held);
  }
  if (const auto wait = match_ ? match_->next_step() : std::nullopt)
    next = std::min(next, stepped_at_ + *wait);
  if (std::exchange(wakes_at_, next) != next) timer_->set(next);
}

}  // namespace parlor
