// How a room starts and ends its matches, and passes members' messages to the one that is running.

#include <algorithm>
#include <limits>
#include <utility>

#include "host/errors.hpp"
#include "host/room.hpp"

namespace parlor {

void Room::start_match() {
  if (lifecycle_.is(Availability::draining)) return roster_.broadcast(refusal_message(refusals::stopping()));
  const Member* player = roster_.first_player();
  if (player == nullptr && !selection_.seating().bots)
    return roster_.broadcast(refusal_message(refusals::no_players()));
  if (selection_.game->save_format() != nullptr)
    return load_save((player != nullptr ? player : roster_.leader())->profile.id, /*from_lobby=*/true);
  begin_match(roster_.maker(), std::nullopt);
}

void Room::load_save(ProfileId owner, bool from_lobby) {
  if (lifecycle_.is_loading()) return;
  RoomSaves::LoadRequest request{.from_lobby = from_lobby};
  if (owns_unfinished_game(owner) && !runner_) {
    request.key = *unfinished_;
    request.intent = SaveIntent::resume;
  } else {
    const SaveFormat& format = *selection_.game->save_format();
    const auto slot = format.slot_for(selection_.options, selection_.document.get());
    if (!slot) return roster_.broadcast(refusal_message(refusals::cannot_start(slot.error())));
    request.key = {owner, std::string(selection_.game->id()), slot_name(*slot)};
    // From a lobby the owner is always asked, since a save overrides the options that it showed.
    if (!from_lobby && round_ == 0)
      request.intent = selection_.resumes ? SaveIntent::resume : format.intent_of(selection_.options);
  }
  if (!lifecycle_.is(Activity::results)) end_match();
  lifecycle_.apply(ActivityEvent::load_began);
  saves_.begin_load(std::move(request));
  changed_ = true;
}

void Room::on_save_loaded(std::optional<StoredSave> save) {
  if (lifecycle_.is(Availability::draining)) return saves_.cancel_load(refusals::stopping());
  lifecycle_.apply(ActivityEvent::load_ended);
  unfinished_ = saves_.start_writing(save);
  begin_match(unfinished_->owner, save ? std::optional(std::move(save->game)) : std::nullopt);
}

void Room::on_load_cancelled(const std::optional<Error>& refusal) {
  lifecycle_.apply(ActivityEvent::load_ended);
  unfinished_.reset();
  for (Member& member : roster_) member.ready = false;
  changed_ = true;
  if (refusal) roster_.broadcast(refusal_message(*refusal));
}

void Room::on_score_ranked(PersonId person, int rank) {
  if (runner_) runner_->note_rank(person, rank);
}

void Room::begin_match(ProfileId owner, std::optional<SavedGame> save) {
  end_match();
  const auto round = static_cast<std::uint8_t>(round_ % std::numeric_limits<std::uint8_t>::max() + 1);
  auto runner = std::make_unique<MatchRunner>(context_, host_, selection_, round, saves_.writer(), *totals_,
                                              [this](const Loop::Callback& work) { dispatch(work); });
  if (const auto started = runner->start(owner, std::move(save)); !started) {
    unfinished_.reset();
    return roster_.broadcast(refusal_message(refusals::cannot_start(started.error())));
  }
  runner_ = std::move(runner);
  round_ = round;
  lifecycle_.apply(ActivityEvent::match_began);
  for (Member& member : roster_) runner_->seat(member, &member == roster_.leader());
}

void Room::end_match() {
  if (runner_) runner_->end();
  remove_match();
}

void Room::remove_match() {
  runner_.reset();
  lifecycle_.apply(ActivityEvent::match_removed);
  for (Member& member : roster_) {
    member.seat.reset();
    member.ready = false;
  }
  changed_ = true;
}

/// Somebody who came too late for a seat is already waiting for the next match.
bool Room::everyone_ready() const {
  const auto agrees = [](const Member& member) {
    return member.ready || !member.has_player_seat() || member.connection == nullptr;
  };
  return !lifecycle_.is(Availability::draining) && !lifecycle_.is_loading() && !roster_.anyone_playing() &&
         std::ranges::any_of(roster_, &Member::ready) && std::ranges::all_of(roster_, agrees);
}

bool Room::is_deserted() const {
  if (roster_.size() == 0) return !has_unsaved_work();
  // Watchers go back to the lobby, unless bots play on or there is a result to look at.
  return !runner_->is_decided() && std::ranges::none_of(roster_, &Member::has_player_seat) &&
         !runner_->next_step_at() && !selection_.world_file;
}

bool Room::input(const Connection& connection, std::uint8_t round, Bytes message) {
  const Member* member = roster_.at(connection);
  if (member == nullptr || !member->seat || round != round_) return true;
  if (lifecycle_.is(Activity::playing)) active_at_ = now();
  bool understood = true;
  guarded([&] {
    const auto due = runner_->next_step_at();
    understood = runner_->input(*member, message);
    // A turn-based match answers an input at once; a real-time one has nothing to send until its next step.
    if (!due || due != runner_->next_step_at()) update();
  });
  return understood;
}

void Room::note_latency(const Connection& connection, Duration round_trip) {
  Member* member = roster_.at(connection);
  if (member == nullptr) return;
  member->round_trip = round_trip;
  if (!member->seat) return;
  guarded([&] {
    runner_->note_latency(*member);
    // An idle match has no steps at which to send the views that congestion held back.
    runner_->send_views(*member);
  });
}

}  // namespace parlor
