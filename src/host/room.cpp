// A room is driven by events: a member's message, an answer from the host or the store, or its one timer.
// Each is followed by `update`, which makes the transitions of `RoomLifecycle` that have become due, sends
// what has changed, and sets the timer to the earliest deadline.

#include "host/room.hpp"

#include <algorithm>
#include <utility>

#include "host/log.hpp"

namespace parlor {

namespace {

/// How long a stopping host lets players look at their match's results.
constexpr std::chrono::seconds results_grace{5};
/// After a crash, the time when a room was last stored is taken as the time when it closed.
constexpr std::chrono::hours persist_interval{1};

MatchLabel fixed_options_of(const GameSelection& selection) {
  const MatchLabel label = selection.label({.options = selection.options, .document = selection.document});
  MatchLabel fixed;
  for (const std::string& key : selection.game->fixed_options(selection.document.get())) {
    const auto shown = std::ranges::find(label, key, &MatchLabel::value_type::first);
    fixed.emplace_back(key, shown != label.end() ? shown->second : "");
  }
  return fixed;
}

}  // namespace

Room::Room(RoomContext& context, RoomSetup setup, HostLink host)
    : context_(context),
      host_(std::move(host)),
      selection_{setup.game,
                 std::move(setup.options),
                 setup.world_file,
                 std::move(setup.document),
                 setup.world_file ? setup.world_file->id : setup.document_id,
                 std::move(setup.map_name),
                 setup.resumes},
      fixed_options_(fixed_options_of(selection_)),
      roster_(setup.maker, setup.world_file.has_value()),
      access_(std::move(setup.access)),
      start_at_once_(setup.start_at_once),
      unfinished_(std::move(setup.unfinished)),
      expires_at_(now() + limits::seat_held),
      active_at_(now()),
      timer_(context.loop.timer([this] { on_timer(); })) {
  set_timer();
}

std::shared_ptr<TotalsWriter> Room::new_totals_writer() {
  return std::make_shared<TotalsWriter>(context_.loop, context_.store, [this] { dispatch([] {}); });
}

void Room::close(Dismissal why, Unsaved unsaved) {
  dispatch([&] {
    if (unsaved == Unsaved::discard) {
      end_match();
      saves_.discard();
      totals_ = new_totals_writer();
    }
    dismiss_all(why);
  });
}

void Room::dismiss_all(Dismissal why) {
  if (lifecycle_.apply(why == Dismissal::stopping ? AvailabilityEvent::stop : AvailabilityEvent::close)) {
    closed_because_ = why;
    deadline_ = now() + limits::last_save_attempts;
  }
  if (!has_unsaved_work()) end_match();
  while (roster_.size() > 0) dismiss(*roster_.begin(), why);
  expires_at_ = now();
}

bool Room::keep_open() {
  const bool leaving = lifecycle_.is_closed() || (roster_.size() == 0 && now() >= expires_at_);
  if (lifecycle_.is(Availability::stopping) || (leaving && !cannot_save())) return false;
  lifecycle_.apply(AvailabilityEvent::reopen);
  expires_at_ = std::max(expires_at_, now() + limits::seat_held);
  start_at_once_ = start_at_once_ || (!runner_ && roster_.size() == 0);
  set_timer();
  return true;
}

void Room::drain(TimePoint deadline) {
  // A match in a world file never ends, and loses nothing by stopping.
  if (selection_.world_file || !roster_.anyone_playing()) return close(Dismissal::stopping);
  dispatch([&] {
    lifecycle_.apply(AvailabilityEvent::drain);
    deadline_ = deadline;
    changed_ = true;
  });
}

void Room::fail(const std::exception& failure) {
  log_event(Severity::error, "match_failed",
            {{"room", host_.number}, {"game", selection_.game->id()}, {"cause", failure.what()}});
  if (runner_) runner_->abandon();
  remove_match();
  dismiss_all(Dismissal::failed);
  update();
}

void Room::on_timer() {
  timer_due_.reset();
  const TimePoint began = now();
  guarded([&] {
    const auto timed_out = [&](const Member& member) {
      return member.connection == nullptr && began >= member.dropped_at + limits::seat_held;
    };
    while (Member* member = roster_.find(timed_out)) dismiss(*member, Dismissal::silent);
    std::optional<Duration> late;
    if (lifecycle_.is(Availability::draining) && began >= deadline_) {
      dismiss_all(Dismissal::stopping);
    } else if (roster_.size() > 0 && began >= idle_at() && !has_unsaved_work()) {
      dismiss_all(Dismissal::idle);
    } else if (runner_) {
      late = runner_->step_if_due(began, roster_);
    }
    update();
    if (late && runner_) runner_->record_tick(*late, now() - began);
  });
  // Not `began`: `dismiss_all` has just set an expiry that is later than that.
  const bool expired =
      roster_.size() == 0 && !runner_ && !saves_.has_writer() && !totals_->busy() && now() >= expires_at_;
  if (expired || (lifecycle_.is(Availability::stopping) && began >= deadline_ && cannot_save())) finish();
}

void Room::finish() {
  const bool all_saved = !has_unsaved_work();
  if (!all_saved)
    log_event(Severity::error, "unsaved_work_lost",
              {{"room", host_.number}, {"game", selection_.game->id()}});
  if (runner_) runner_->abandon();
  remove_match();
  // A room that closes only because the host stops is kept, so that its link works at the next start.
  const auto kept = lifecycle_.is(Availability::stopping) ? stored_ : std::nullopt;
  context_.store.tell([hash = hash_secret(host_.code), kept](Store& store) {
    kept ? store.rooms().put(hash, *kept) : store.rooms().remove(hash);
  });
  std::exchange(host_.on_finished, {})(all_saved);
}

void Room::dispatch(const Loop::Callback& work) {
  guarded([&] {
    work();
    update();
  });
}

void Room::update() {
  if (runner_ && runner_->update(roster_)) {
    changed_ = true;
    if (runner_->is_decided() && lifecycle_.apply(ActivityEvent::match_decided)) unfinished_.reset();
  }
  if (runner_ && is_deserted()) end_match();
  if (changed_ && lifecycle_.is(Availability::draining) && !roster_.anyone_playing())
    deadline_ = std::min(deadline_, now() + results_grace);
  if (changed_ && runner_ && everyone_ready()) start_match();

  saves_.update(lifecycle_.is(Activity::playing));
  SaveStatus status = saves_.status();
  status.cannot_save = cannot_save();
  if (totals_->failing()) status.failure = "totals";
  if (status.cannot_save && lifecycle_.apply(AvailabilityEvent::save_failed)) host_.on_stuck();
  if (status != save_status_) {
    save_status_ = std::move(status);
    changed_ = true;
  }

  if (changed_) broadcast_state();
  if (std::exchange(changed_, false) || (stored_ && now() >= stored_at_ + persist_interval)) persist();
  for (const Member& member : roster_) {
    if (member.seat) runner_->send_views(member);
  }
  set_timer();
}

void Room::broadcast_state() {
  RoomInfo info{{.phase = lifecycle_.phase(),
                 .round = round_,
                 .seating = selection_.seating(),
                 .players = roster_.players(),
                 .fixed_options = fixed_options_,
                 .awaits_owner = unfinished_ && !runner_ && !lifecycle_.is_loading(),
                 .removed = access_.removed,
                 .listed = access_.listed,
                 .locked = !access_.password_hash.empty(),
                 .world_file = selection_.world_file ? selection_.world_file->id : "",
                 .saves = save_status_}};
  if (lifecycle_.is(Availability::draining)) info.summary.stops_in = deadline_ - now();
  const Member* leader = roster_.leader();
  for (const Member& member : roster_) {
    info.members.push_back({member.id, member.profile, member.connection != nullptr, &member == leader});
    if (member.connection != nullptr)
      member.connection->send(room_state_message(info.summary, selection_.options, roster_, member));
  }
  host_.on_change(std::move(info));
}

void Room::persist() {
  if (lifecycle_.is_closed()) return;
  StoredRoom room{.maker = unfinished_ ? unfinished_->owner : roster_.maker(),
                  .game = std::string(selection_.game->id()),
                  .options = selection_.options.values(),
                  .document = selection_.document_id,
                  .slot = unfinished_ ? std::optional(unfinished_->slot) : std::nullopt,
                  .listed = access_.listed,
                  .password_hash = access_.password_hash,
                  .removed = access_.removed};
  if (room == stored_ && now() < stored_at_ + persist_interval) return;
  stored_ = room;
  stored_at_ = now();
  context_.store.tell([hash = hash_secret(host_.code), room = std::move(room),
                       in_world = selection_.world_file.has_value()](Store& store) {
    store.rooms().put(hash, room);
    if (in_world) store.rooms().restrict_older_rooms(hash, room.document);
  });
}

void Room::set_timer() {
  TimePoint next = TimePoint::max();
  if (lifecycle_.is(Availability::draining) || (lifecycle_.is(Availability::stopping) && cannot_save()))
    next = deadline_;
  if (!has_unsaved_work()) next = std::min(next, roster_.size() > 0 ? idle_at() : expires_at_);
  for (const Member& member : roster_) {
    if (member.connection == nullptr) next = std::min(next, member.dropped_at + limits::seat_held);
  }
  if (runner_) next = std::min(next, runner_->next_step_at().value_or(next));
  if (std::exchange(timer_due_, next) != next) timer_->set(next);
}

}  // namespace parlor
