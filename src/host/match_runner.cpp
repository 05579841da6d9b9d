// Steps are scheduled on a fixed timestep: each is due one `Match::next_step` after the last was due, not
// after it ran, so lateness does not accumulate. A match that has fallen behind catches up one step at a
// time.

#include "host/match_runner.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "host/log.hpp"
#include "host/secrets.hpp"

namespace parlor {

namespace {

/// A match that falls further behind than this drops the extra time instead of catching up.
constexpr std::chrono::milliseconds longest_catch_up{250};

/// The next time with this room's tick phase offset, so that rooms on one thread do not all send at once.
/// Multiples of the golden ratio spread evenly over the period however many rooms there are.
TimePoint next_tick_phase(int room_number, TimePoint now) {
  using Period = std::chrono::duration<std::int64_t, std::ratio<1, 30>>;
  const double phase = std::fmod((room_number - 1) * std::numbers::phi, 1.0);
  const auto offset = std::chrono::duration_cast<Duration>(phase * Period{1});
  return std::chrono::ceil<Duration>(std::chrono::ceil<Period>(now - offset)) + offset;
}

std::vector<std::string> names_of_players(const Roster& roster) {
  std::vector<std::string> names;
  for (const Member& member : roster) {
    if (member.has_player_seat()) names.push_back(member.profile.name);
  }
  return names;
}

}  // namespace

MatchRunner::MatchRunner(RoomContext& context, const HostLink& host, GameSelection selection,
                         std::uint8_t round, std::weak_ptr<SaveWriter> writer, TotalsWriter& totals,
                         Dispatch dispatch)
    : context_(context),
      host_(host),
      selection_(std::move(selection)),
      game_ticks_(context.meters.ticks.at(selection_.game->id())),
      round_(round),
      totals_(totals),
      services_(context.loop, context.store, std::move(writer), scoresheet_,
                selection_.world_file ? selection_.world_file->file : "",
                [this, dispatch = std::move(dispatch)](const Job::Completion& completion) {
                  dispatch([&] {
                    restart_clock_if_idle();
                    completion();
                  });
                }) {}

Expected<void> MatchRunner::start(ProfileId owner, std::optional<SavedGame> save) {
  const Game& game = *selection_.game;
  const MatchSetup setup{.options = selection_.options,
                         .seed = random_seed(),
                         .save = std::move(save),
                         .document = selection_.document,
                         .ignores_progress = selection_.resumes,
                         .maker = person_of(owner),
                         .world_file = services_.world_file()};
  auto started = game.start(setup, services_);
  if (!started) return std::unexpected(std::move(started.error()));
  match_ = std::move(*started);
  scoresheet_.open(*match_, setup.save ? setup.save->tallies : TalliesByPerson{});
  stepped_at_ = next_tick_phase(host_.number, context_.loop.now());
  world_writer_ = match_->world_file_writer();
  if (selection_.world_file && world_writer_ != nullptr)
    world_monitor_ = std::make_shared<WorldFileMonitor>(context_, *selection_.world_file, *world_writer_);
  if (game.replay_codec() > 0)
    recording_.emplace(context_.store, game, selection_.options, selection_.label(setup), *match_,
                       context_.limits.recordings());
  return {};
}

void MatchRunner::end() {
  if (!decided_) settle(match_->outcome());
  match_->shut_down();
  if (world_monitor_) world_monitor_->close();
}

void MatchRunner::abandon() {
  if (recording_) recording_->close(std::nullopt, {});
  recording_.reset();
  try {
    match_->shut_down();
  } catch (const std::exception& failure) {
    log_event(Severity::error, "match_not_saved", {{"room", host_.number}, {"cause", failure.what()}});
  }
}

std::optional<Seat> MatchRunner::join(const Member& member, Role role, bool leads) {
  return match_->join({.name = member.profile.name,
                       .person = member.person(),
                       .team = member.team,
                       .role = role,
                       .leads = leads});
}

void MatchRunner::sit_as_player(Member& member, Seat seat) {
  member.seat = {.id = seat, .replay = member.seat ? member.seat->replay : ""};
  // Without teams, a member's team only numbers their place in the lobby.
  if (selection_.seating().team_size > 1) member.team = match_->team_of(seat);
  scoresheet_.join(member.person(), member.profile.name, seat);
}

void MatchRunner::seat(Member& member, bool leads) {
  if (!member.seat && member.team != audience) {
    if (const auto joined = join(member, Role::player, leads)) sit_as_player(member, *joined);
  }
  if (!member.seat && selection_.seating().watchers > 0) {
    if (const auto joined = join(member, Role::watcher, leads))
      member.seat = {.id = *joined, .watching = true};
  }
  if (!member.seat) return;
  if (recording_) member.seat->replay = recording_->share_with(member.profile.id);
  if (member.connection == nullptr) return;
  restart_clock_if_idle();
  if (member.has_player_seat()) scoresheet_.connect(member.person());
  match_->connect(member.seat->id);
  note_latency(member);
}

void MatchRunner::promote(Member& watcher, bool leads) {
  const auto joined = decided_ ? std::nullopt : join(watcher, Role::player, leads);
  if (!joined) return;
  const Seat watched_from = watcher.seat->id;
  sit_as_player(watcher, *joined);
  match_->leave(watched_from);
  seat(watcher, leads);
}

void MatchRunner::disconnect(const Member& member) {
  if (member.has_player_seat()) scoresheet_.disconnect(member.person());
  match_->disconnect(member.seat->id);
}

void MatchRunner::leave(const Member& member) {
  if (member.has_player_seat() && selection_.world_file) {
    // A world has no end to wait for.
    totals_.add(std::string(selection_.game->id()), {{member.person(), scoresheet_.take(member.person())}});
  } else if (member.has_player_seat()) {
    scoresheet_.leave(member.person());
  }
  match_->leave(member.seat->id);
}

bool MatchRunner::input(const Member& member, Bytes message) {
  restart_clock_if_idle();
  return match_->input(member.seat->id, message);
}

void MatchRunner::send_views(const Member& member) {
  while (member.connection != nullptr && !member.connection->congested()) {
    view_.clear();
    if (!match_->write_view(member.seat->id, view_)) return;
    view_.push_back(round_);
    member.connection->send(view_);
  }
}

std::optional<TimePoint> MatchRunner::next_step_at() const {
  const auto wait = match_->next_step();
  return wait ? std::optional(stepped_at_ + *wait) : std::nullopt;
}

std::optional<Duration> MatchRunner::step_if_due(TimePoint now, const Roster& roster) {
  const auto due = next_step_at();
  if (!due || now < *due) return std::nullopt;
  stepped_at_ = std::max(*due, now - longest_catch_up);
  if (recording_ && !recording_->has_begun()) recording_->begin(names_of_players(roster));
  match_->step();
  if (recording_) recording_->record_step();
  return now - *due;
}

void MatchRunner::record_tick(Duration late, Duration took) {
  mean_tick_time_ += (took - mean_tick_time_) / 16;
  for (TickTimes* times : {host_.ticks.get(), &game_ticks_}) {
    times->late.add(late);
    times->took.add(took);
  }
}

bool MatchRunner::update(Roster& roster) {
  bool changed = false;
  if (const auto outcome = decided_ ? std::nullopt : match_->outcome()) {
    decided_ = changed = true;
    settle(outcome);
  }
  const bool can_be_lost =
      !decided_ && !selection_.world_file && selection_.game->save_format() == nullptr && match_->has_begun();
  for (Member& member : roster) {
    if (!member.has_player_seat()) continue;
    const bool out = !match_->is_playing(member.seat->id);
    changed = std::exchange(member.seat->out, out) != out || changed;
    const bool at_stake = can_be_lost && !match_->is_out(member.seat->id);
    changed = std::exchange(member.seat->at_stake, at_stake) != at_stake || changed;
  }
  if (world_monitor_) world_monitor_->update();
  return changed;
}

void MatchRunner::restart_clock_if_idle() {
  if (!match_->next_step()) stepped_at_ = context_.loop.now();
}

void MatchRunner::settle(const std::optional<Outcome>& outcome) {
  results_ = scoresheet_.results();
  // A game that has saves carries its tallies in them, until `Services::finish` adds them to the totals.
  if (selection_.game->save_format() == nullptr)
    totals_.add(std::string(selection_.game->id()),
                selection_.world_file ? scoresheet_.tallies() : scoresheet_.totals());
  if (recording_) recording_->close(outcome, results_);
  recording_.reset();
}

}  // namespace parlor
