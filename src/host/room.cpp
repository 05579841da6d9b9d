// A room is driven by events: a member's message, an answer from the host or the store, or its one timer.
// Each is followed by `update`, which makes the transitions of `RoomLifecycle` that have become due, sends
// what has changed, and sets the timer to the earliest deadline.

#include "host/room.hpp"

#include <algorithm>
#include <utility>

#include "core/hash.hpp"
#include "host/log.hpp"

namespace parlor {

namespace {

/// How long a stopping host lets players look at their match's results.
constexpr std::chrono::seconds results_grace{5};
/// A match on a draining node nearly always ends in time, so its players are not warned until this is left.
constexpr std::chrono::seconds drain_warning{60};
/// After a crash, the time when a room was last stored is taken as the time when it closed.
constexpr std::chrono::hours persist_interval{1};
constexpr std::chrono::seconds score_interval{2};
constexpr std::chrono::milliseconds crowd_state_interval{500};
/// On a thread that is this busy, a room reads its sockets only at its ticks, if those are close enough. A
/// match has no use for an input any sooner, but the wait does add to the round trip that players are shown.
constexpr double defers_reads_at_load = 0.15;
constexpr std::chrono::milliseconds longest_deferral{35};

}  // namespace

Room::Room(RoomContext& context, RoomSetup setup, HostLink host)
    : context_(context),
      host_(std::move(host)),
      selection_(std::move(setup.selection)),
      party_(std::move(setup.party)),
      evening_(std::move(setup.evening)),
      maker_(setup.maker),
      roster_(party_.leader != ProfileId{} ? party_.leader : maker_,
              setup.quick_start || (selection_.world_file && !party_.is_party)),
      access_(std::move(setup.access)),
      quick_(setup.quick_start.transform([](TimePoint time) { return QuickStart{time}; })),
      start_at_once_(setup.start_at_once),
      unfinished_(std::move(setup.unfinished)),
      match_lost_(setup.match_lost),
      expires_at_(now() + limits::seat_held),
      active_at_(now()),
      timer_(context.loop.timer([this] { on_timer(); })) {
  party_.in_world = selection_.world_file && (party_.in_world || !party_.is_party);
  if (!party_.is_party) access_.removed.merge(selection_.kept_out);
  if (!evening_.id.empty()) evening_message_ = evening_message(evening_);
  // Its node may be drained before anybody has come in.
  if (context_.store.is_shared()) persist();
  set_timer();
}

std::shared_ptr<TotalsWriter> Room::new_totals_writer() {
  return std::make_shared<TotalsWriter>(context_.loop, context_.store, [this] { dispatch([] {}); });
}

void Room::close(Dismissal why, Unsaved unsaved) {
  dispatch([&] {
    if (unsaved == Unsaved::discard) {
      end_round();
      saves_.discard();
      totals_ = new_totals_writer();
    }
    dismiss_all(why);
  });
}

void Room::dismiss_all(Dismissal why) {
  const bool stops = why == Dismissal::stopping || why == Dismissal::moved;
  if (lifecycle_.apply(stops ? AvailabilityEvent::stop : AvailabilityEvent::close)) {
    closed_because_ = why;
    deadline_ = now() + limits::last_save_attempts;
  }
  cancel_start();
  // Its players come back to the same room on another node, which must say what became of the match.
  if (why == Dismissal::moved && has_unsaved_match() && round_.matches.size() == 1 &&
      roster_.anyone_playing()) {
    abandon_round();
    match_lost_ = true;
  }
  if (!has_unsaved_work()) end_round();
  while (roster_.size() > 0) dismiss(*roster_.begin(), why);
  while (!roster_.displays().empty()) dismiss(roster_.displays().front(), why);
  expires_at_ = now();
}

bool Room::keep_open() {
  const bool leaving = lifecycle_.is_closed() || (roster_.size() == 0 && now() >= expires_at_);
  if (lifecycle_.is(Availability::stopping) || (leaving && !cannot_save())) return false;
  lifecycle_.apply(AvailabilityEvent::reopen);
  expires_at_ = std::max(expires_at_, now() + limits::seat_held);
  start_at_once_ = start_at_once_ || (!round_.exists() && roster_.size() == 0 && !party_.is_party && !quick_);
  set_timer();
  return true;
}

void Room::drain(TimePoint deadline, Dismissal why) {
  // Those who wait for quick play have no room to go back to.
  if (why == Dismissal::moved && quick_ && !quick_->has_started && deadline > quick_->due_at) {
    quick_->drains_until = deadline;
    return;
  }
  // A match in a world file never ends, and loses nothing by stopping.
  if (selection_.world_file || !roster_.anyone_playing() || lifecycle_.is_closed()) return close(why);
  if (why == Dismissal::moved && std::ranges::all_of(round_.matches, &MatchRunner::can_be_continued))
    return close(why);
  dispatch([&] {
    lifecycle_.apply(AvailabilityEvent::drain);
    closed_because_ = why;
    deadline_ = deadline;
    changed_ = true;
  });
}

bool Room::warns_of_stop() const {
  return lifecycle_.is(Availability::draining) &&
         (closed_because_ == Dismissal::stopping ||
          (roster_.anyone_playing() && now() + drain_warning >= deadline_));
}

void Room::evict() {
  dispatch([&] {
    abandon_round();
    saves_.discard();
    totals_ = new_totals_writer();
    dismiss_all(Dismissal::moved);
  });
}

void Room::note_database_away(bool is_away) {
  dispatch([&] { is_database_away_ = is_away; });
}

void Room::abandon_round() {
  for (MatchRunner& match : round_.matches) match.abandon();
  remove_round();
}

void Room::fail(const std::exception& failure) {
  log_event(Severity::error, "match_failed",
            {{"room", host_.number}, {"game", selection_.game->id()}, {"cause", failure.what()}});
  abandon_round();
  dismiss_all(Dismissal::failed);
  update();
}

void Room::on_timer() {
  const TimePoint began = now();
  roster_.prefetch();
  for (const MatchRunner& match : round_.matches) match.prefetch();
  context_.loop.read_sockets();
  timer_due_.reset();
  guarded([&] {
    const auto timed_out = [&](const Member& member) {
      return member.connection == nullptr && began >= member.dropped_at + limits::seat_held;
    };
    while (Member* member = roster_.find(timed_out)) dismiss(*member, Dismissal::silent);
    if (std::erase_if(knocks_, [&](const Knock& knock) { return began >= knock.expires_at; }) > 0)
      changed_ = true;
    std::optional<Duration> late;
    std::uint8_t stepped = shell_channel;
    if (lifecycle_.is(Availability::draining) && began >= deadline_) {
      dismiss_all(closed_because_);
    } else if (roster_.size() > 0 && began >= idle_at() && !has_unsaved_work()) {
      dismiss_all(Dismissal::idle);
    } else if (MatchRunner* match = round_.next_to_step()) {
      late = match->step_if_due(began, roster_);
      stepped = match->channel();
    }
    update();
    const Duration took = now() - began + context_.loop.take_time_sending();
    if (MatchRunner* match = late ? round_.find(stepped) : nullptr) match->record_tick(*late, took);
  });
  // Not `began`: `dismiss_all` has just set an expiry that is later than that.
  const bool expired = roster_.size() == 0 && !round_.exists() && !switch_ && !saves_.has_writer() &&
                       !totals_->busy() && now() >= expires_at_;
  if (expired || (lifecycle_.is(Availability::stopping) && began >= deadline_ && cannot_save())) finish();
}

void Room::finish() {
  const bool all_saved = !has_unsaved_work();
  if (!all_saved)
    log_event(Severity::error, "unsaved_work_lost",
              {{"room", host_.number}, {"game", selection_.game->id()}});
  abandon_round();
  while (!roster_.displays().empty()) dismiss(roster_.displays().front(), Dismissal::no_room);
  // A room that closes only because the host stops is kept, so that its link works at the next start.
  const bool is_kept = lifecycle_.is(Availability::stopping);
  if (stored_) stored_->in_match = match_lost_;
  context_.store.tell([hash = hash_secret(host_.code), is_kept, stored = stored_](Store& store) {
    if (!is_kept) store.rooms().remove(hash);
    if (is_kept && stored) store.rooms().put(hash, *stored);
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
  update_round();
  advance_vote();
  advance_switch();
  quick_ ? advance_quick_start() : advance_countdown();
  if (changed_ && lifecycle_.is(Availability::draining) && !roster_.anyone_playing())
    deadline_ = std::min(deadline_, now() + results_grace);
  if (changed_ && !quick_ && round_.exists() && everyone_ready()) start_round();
  update_displays();

  saves_.update(lifecycle_.is(Activity::playing));
  SaveStatus status = saves_.status();
  status.cannot_save = cannot_save();
  if (totals_->failing()) status.failure = "totals";
  if (is_database_away_) status.failure = "database";
  if (std::exchange(warned_of_stop_, warns_of_stop()) != warns_of_stop()) changed_ = true;
  if (status.cannot_save && lifecycle_.apply(AvailabilityEvent::save_failed)) host_.on_stuck();
  if (status != save_status_) {
    save_status_ = std::move(status);
    changed_ = true;
  }

  // A race's scores change at every step.
  if (changed_ || (round_.matches.size() > 1 && now() >= summarized_at_ + score_interval)) {
    summarized_at_ = now();
    std::vector<MatchSummary> summaries = summarize_matches();
    changed_ = changed_ || summaries != match_summaries_;
    match_summaries_ = std::move(summaries);
  }

  if (changed_ || (owes_broadcast_ && now() >= next_broadcast_at_)) broadcast_state();
  if (std::exchange(changed_, false) || (stored_ && now() >= stored_at_ + persist_interval)) persist();
  send_views();
  set_timer();
}

RoomSummary Room::summarize() const {
  RoomSummary room{.game = std::string(selection_.game->id()),
                   .phase = lifecycle_.phase(),
                   .channel = last_channel_,
                   .seating = selection_.seating(),
                   .places = places(),
                   .players = roster_.players(),
                   .fixed_options = fixed_options_,
                   .awaits_owner = unfinished_ && !round_.exists() && !lifecycle_.is_loading(),
                   .removed = access_.removed,
                   .listed = access_.listed,
                   .locked = !access_.password_hash.empty(),
                   .world_file = selection_.world_file,
                   .saves = save_status_,
                   .is_party = party_.is_party,
                   .format = format(),
                   .join_mode = party_.join_mode,
                   .join_code = party_.join_mode == JoinMode::closed ? "" : host_.join_code,
                   .playlist = party_.playlist,
                   .offers = offers(),
                   .matches = match_summaries_,
                   .is_quick = quick_.has_value(),
                   .places_promised = quick_ ? quick_->seats.size() : 0,
                   .played = round_.exists() ? round_.matches.front().game() : selection_.game,
                   .pack = selection_.pack,
                   .limits_voice = limits_voice(),
                   .match_lost = match_lost_};
  if (warns_of_stop()) room.stops_in = deadline_ - now();
  if (lifecycle_.is(Activity::voting)) room.vote_ends_in = activity_ends_at_ - now();
  if (lifecycle_.is(Activity::counting_down)) room.starts_in = activity_ends_at_ - now();
  for (const Knock& knock : knocks_) room.knocks.push_back(knock.profile);
  if (format() == Format::queue) {
    for (const Contestant& one : contestants()) room.queue.push_back(one.person);
  }
  return room;
}

std::uint64_t Room::own_state_of(const Member& reader) const {
  StateHash hash;
  hash.add(lifecycle_.phase(), last_channel_, reader.seat.has_value(), reader.playing(), reader.voice);
  if (reader.seat) hash.add(reader.seat->at_stake, reader.seat->match->is_held());
  return hash.value();
}

/// Its cost grows with the square of the people. So a crowd from quick play is told of each other's changes
/// in batches, and each only of their own at once.
void Room::broadcast_state() {
  RoomInfo info{summarize()};
  const Member* leader = roster_.leader();
  for (const Member& member : roster_) {
    info.members.push_back({member.id, member.profile, member.connection != nullptr, &member == leader,
                            member.address, member.team, member.sits_out, member.circle != friends_circle});
  }
  // First, since a page that is told of a new pack asks the host for it.
  host_.on_change(info);
  owes_broadcast_ = quick_ && roster_.size() > limits::party_size && now() < next_broadcast_at_;
  if (!owes_broadcast_) next_broadcast_at_ = now() + crowd_state_interval;
  const auto send = [&](Member& reader) {
    const std::uint64_t own = own_state_of(reader);
    if (reader.connection != nullptr && (std::exchange(reader.state_sent, own) != own || !owes_broadcast_))
      reader.send(room_state_message(info.summary, selection_.options, roster_, reader));
  };
  std::ranges::for_each(roster_, send);
  std::ranges::for_each(roster_.displays(), send);
}

void Room::persist() {
  if (lifecycle_.is_closed() || switch_ || quick_) return;
  Party party = party_;
  party.leader = roster_.chosen_leader();
  party.evening = evening_.id;
  for (const Member& member : roster_) party.expected[member.profile.id] = {member.team, member.sits_out};
  StoredRoom room{.maker = owner(),
                  .game = std::string(selection_.game->id()),
                  .options = selection_.options.values(),
                  .document = selection_.document_id,
                  .slot = unfinished_ ? std::optional(unfinished_->slot) : std::nullopt,
                  .listed = access_.listed,
                  .password_hash = access_.password_hash,
                  .removed = access_.removed,
                  .party = write_party(party),
                  .pack = selection_.pack.document,
                  .in_match = has_unsaved_match() || match_lost_};
  if (room == stored_ && now() < stored_at_ + persist_interval) return;
  stored_ = room;
  stored_at_ = now();
  context_.store.tell([hash = hash_secret(host_.code), room = std::move(room),
                       in_world = selection_.world_file.has_value(),
                       is_party = party_.is_party](Store& store) {
    store.rooms().put(hash, room);
    if (in_world) store.rooms().restrict_older_rooms(hash, room.document);
    if (in_world && !is_party) store.world_links().set_removed(room.document, room.removed);
  });
}

void Room::set_timer() {
  TimePoint next = TimePoint::max();
  if (lifecycle_.is(Availability::draining) || (lifecycle_.is(Availability::stopping) && cannot_save()))
    next = deadline_;
  if (!has_unsaved_work() && !switch_) next = std::min(next, roster_.size() > 0 ? idle_at() : expires_at_);
  for (const Member& member : roster_) {
    if (member.connection == nullptr) next = std::min(next, member.dropped_at + limits::seat_held);
  }
  for (const Knock& knock : knocks_) next = std::min(next, knock.expires_at);
  if (lifecycle_.is(Activity::voting) || lifecycle_.is(Activity::counting_down))
    next = std::min(next, activity_ends_at_);
  if (owes_broadcast_) next = std::min(next, next_broadcast_at_);
  const MatchRunner* match = round_.next_to_step();
  if (match != nullptr) next = std::min(next, *match->next_step_at());
  const TimePoint time = now();
  context_.loop.defer_reads(match != nullptr && next <= time + longest_deferral &&
                            host_.load->share(time) > defers_reads_at_load);
  if (std::exchange(timer_due_, next) != next) timer_->set(next);
}

}  // namespace parlor
