#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "host/log.hpp"
#include "host/room.hpp"

namespace parlor {

namespace {

/// A host that falls further behind than this lets the time go, rather than race through it.
constexpr std::chrono::milliseconds longest_catch_up{250};

/// A room's own moment in each thirtieth of a second, so that rooms which share a loop do not all send their
/// views at once. Multiples of the golden ratio are spread well however many there are.
TimePoint next_turn_of(int room_number, TimePoint now) {
  using Period = std::chrono::duration<std::int64_t, std::ratio<1, 30>>;
  const double phase = std::fmod((room_number - 1) * std::numbers::phi, 1.0);
  const auto offset = std::chrono::duration_cast<Duration>(phase * Period{1});
  return std::chrono::ceil<Duration>(std::chrono::ceil<Period>(now - offset)) + offset;
}

}  // namespace

void Room::refuse_all(const std::string& reason, const std::string& detail) {
  for (const Member& member : roster_) {
    if (member.connection != nullptr) member.connection->send(refusal_message(reason, detail));
  }
}

void Room::start_match() {
  if (stops_at_) return refuse_all("stopping");
  if (game_.save_format() != nullptr) return open_slot(roster_.leader()->profile.id, /*from_lobby=*/true);
  end_match();
  begin_match(roster_.maker(), std::nullopt);
}

void Room::begin_match(ProfileId owner, std::optional<SavedGame> save) {
  services_ =
      std::make_unique<HostServices>(loop_, records_, writer_, world_file_ ? world_file_->file : "",
                                     [this](const Job::Completion& completion) { complete_job(completion); });
  auto started = game_.start({.options = options_,
                              .seed = random_seed(),
                              .save = std::move(save),
                              .document = document_,
                              .maker = person_of(owner),
                              .world_file = services_->world_file()},
                             *services_);
  if (!started) {
    services_.reset();
    unfinished_.reset();
    return refuse_all("cannot_start", started.error().text());
  }
  match_ = std::move(*started);
  round_ = round_ % std::numeric_limits<std::uint8_t>::max() + 1;
  stepped_at_ = next_turn_of(ties_.number, loop_.now());
  if (game_.replay_codec() > 0) recording_.emplace(records_, game_, options_, *match_, limits_.recordings());
  for (Member& member : roster_) seat(member);
}

void Room::complete_job(const Job::Completion& completion) {
  guarded([&] {
    if (!match_->next_step()) stepped_at_ = loop_.now();
    completion();
    settle();
  });
}

/// Nothing more is asked of a match that has thrown, except to save.
void Room::abandon_match() {
  for (Member& member : roster_) member.seat.reset();
  if (recording_) recording_->close(std::nullopt);
  recording_.reset();
  try {
    if (match_) match_->shut_down();
  } catch (const std::exception& failure) {
    log_event(Severity::error, "match_not_saved", {{"room", ties_.number}, {"cause", failure.what()}});
  }
  match_.reset();
  services_.reset();
  over_ = false;
}

void Room::end_match() {
  for (Member& member : roster_) tally(member);
  end_recording();
  if (match_) match_->shut_down();
  if (match_ && world_file_) {
    records_.tell([id = world_file_->id, edited = std::exchange(world_edited_, false)](Store& store) {
      store.documents().touch(id);
      if (edited) store.documents().outdate_facts(id);
    });
  }
  match_.reset();
  services_.reset();
  over_ = false;
  changed_ = true;
  for (Member& member : roster_) {
    member.seat.reset();
    member.watching = false;
    member.replay.clear();
    member.out = false;
    member.tallied = false;
    member.ready = false;
  }
}

void Room::end_recording() {
  if (recording_) recording_->close(match_->outcome());
  recording_.reset();
}

void Room::seat(Member& member) {
  Entrant entrant{.name = member.profile.name,
                  .person = person_of(member.profile.id),
                  .team = member.team,
                  .leads = &member == roster_.leader()};
  if (!member.seat && member.team != audience) {
    member.seat = match_->join(entrant);
    if (member.seat) member.team = match_->team_of(*member.seat);
  }
  if (!member.seat && game_.seating(options_).watchers > 0) {
    entrant.role = Role::watcher;
    member.seat = match_->join(entrant);
    member.watching = member.seat.has_value();
  }
  if (member.seat && recording_) member.replay = recording_->share_with(member.profile.id);
  if (!member.seat || member.connection == nullptr) return;
  // A match that was at rest owes no steps for that time.
  if (!match_->next_step()) stepped_at_ = loop_.now();
  match_->connect(*member.seat);
  match_->note_latency(*member.seat, member.round_trip);
}

bool Room::input(const Connection& connection, std::uint8_t round, Bytes message) {
  Member* member = roster_.at(connection);
  if (member == nullptr || !member->seat || round != round_) return true;
  if (!over_) active_at_ = loop_.now();
  bool understood = true;
  guarded([&] {
    const auto wait = match_->next_step();
    understood = match_->input(*member->seat, message);
    // A game of turns wakes for an input; one that ticks has nothing new to say until its next step.
    if (!wait) stepped_at_ = loop_.now();
    if (!wait || wait != match_->next_step()) settle();
  });
  return understood;
}

void Room::note_latency(const Connection& connection, Duration round_trip) {
  Member* member = roster_.at(connection);
  if (member == nullptr) return;
  member->round_trip = round_trip;
  guarded([&] {
    if (member->seat) match_->note_latency(*member->seat, round_trip);
    // A match at rest has no steps at which to offer views that a congested line made it skip.
    send_views(*member);
  });
}

void Room::run_match() {
  const TimePoint began = loop_.now();
  const auto wait = match_->next_step();
  if (!wait || began < stepped_at_ + *wait) return settle();
  const Duration late = began - (stepped_at_ + *wait);
  // One step a wake, so that a room which is catching up still lets the others run.
  stepped_at_ = began - std::min<Duration>(late, longest_catch_up);
  match_->step();
  if (recording_) recording_->follow();
  settle();
  const Duration took = loop_.now() - began;
  mean_tick_time_ += (took - mean_tick_time_) / 16;
  for (TickTimes* times : {ties_.ticks.get(), &games_ticks_}) {
    times->late.add(late);
    times->took.add(took);
  }
}

void Room::note_progress() {
  if (!over_ && match_->outcome()) {
    over_ = changed_ = true;
    unfinished_.reset();
    end_recording();
  }
  for (Member& member : roster_) {
    const bool out = member.seat && !member.watching && !match_->is_playing(*member.seat);
    changed_ = std::exchange(member.out, out) != out || changed_;
    if (over_) tally(member);
  }
}

void Room::send_views(Member& member) {
  if (!member.seat || member.connection == nullptr) return;
  while (!member.connection->congested()) {
    view_.clear();
    if (!match_->write_view(*member.seat, view_)) return;
    view_.push_back(round_);
    member.connection->send(view_);
  }
}

void Room::tally(Member& member) {
  if (!member.seat || member.watching || std::exchange(member.tallied, true)) return;
  Standing standing = match_->standing(*member.seat);
  standing.tallies["matches"] = 1;
  standing.tallies["wins"] = standing.won ? 1 : 0;
  records_.add_tallies(member.profile.id, std::string(game_.id()), std::move(standing.tallies));
}

bool Room::anyone_playing() const { return std::ranges::any_of(roster_, &Member::playing); }

/// Somebody who came too late for a seat is already waiting for the next match.
bool Room::everyone_ready() const {
  const auto agrees = [](const Member& member) {
    return member.ready || !member.seat || member.watching || member.connection == nullptr;
  };
  return !stops_at_ && !opening_ && !anyone_playing() && std::ranges::any_of(roster_, &Member::ready) &&
         std::ranges::all_of(roster_, agrees);
}

}  // namespace parlor
