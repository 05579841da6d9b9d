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

}  // namespace

MatchRunner::MatchRunner(RoomContext& context, const HostLink& host, GameSelection selection,
                         std::uint8_t round, std::weak_ptr<SaveWriter> writer, Dispatch dispatch)
    : context_(context),
      host_(host),
      selection_(std::move(selection)),
      game_ticks_(context.meters.ticks.at(selection_.game->id())),
      round_(round),
      services_(context.loop, context.store, std::move(writer),
                selection_.world_file ? selection_.world_file->file : "",
                [this, dispatch = std::move(dispatch)](const Job::Completion& completion) {
                  dispatch([&] {
                    restart_clock_if_idle();
                    completion();
                  });
                }) {}

Expected<void> MatchRunner::start(ProfileId owner, std::optional<SavedGame> save) {
  const Game& game = *selection_.game;
  auto started = game.start({.options = selection_.options,
                             .seed = random_seed(),
                             .save = std::move(save),
                             .document = selection_.document,
                             .maker = person_of(owner),
                             .world_file = services_.world_file()},
                            services_);
  if (!started) return std::unexpected(std::move(started.error()));
  match_ = std::move(*started);
  stepped_at_ = next_tick_phase(host_.number, context_.loop.now());
  world_writer_ = match_->world_file_writer();
  if (selection_.world_file && world_writer_ != nullptr)
    world_monitor_ = std::make_shared<WorldFileMonitor>(context_, *selection_.world_file, *world_writer_);
  if (game.replay_codec() > 0)
    recording_.emplace(context_.store, game, selection_.options, *match_, context_.limits.recordings());
  return {};
}

void MatchRunner::end(Roster& roster) {
  for (Member& member : roster) tally(member);
  close_recording(match_->outcome());
  match_->shut_down();
  if (world_monitor_) world_monitor_->close();
}

void MatchRunner::abandon() {
  close_recording(std::nullopt);
  try {
    match_->shut_down();
  } catch (const std::exception& failure) {
    log_event(Severity::error, "match_not_saved", {{"room", host_.number}, {"cause", failure.what()}});
  }
}

void MatchRunner::seat(Member& member, bool leads) {
  Entrant entrant{.name = member.profile.name,
                  .person = person_of(member.profile.id),
                  .team = member.team,
                  .leads = leads};
  if (!member.seat && member.team != audience) {
    if (const auto joined = match_->join(entrant)) {
      member.seat = {.id = *joined};
      member.team = match_->team_of(*joined);
    }
  }
  if (!member.seat && selection_.seating().watchers > 0) {
    entrant.role = Role::watcher;
    if (const auto joined = match_->join(entrant)) member.seat = {.id = *joined, .watching = true};
  }
  if (!member.seat) return;
  if (recording_) member.seat->replay = recording_->share_with(member.profile.id);
  if (member.connection == nullptr) return;
  restart_clock_if_idle();
  match_->connect(member.seat->id);
  note_latency(member);
}

void MatchRunner::leave(Member& member) {
  tally(member);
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

std::optional<Duration> MatchRunner::step_if_due(TimePoint now) {
  const auto due = next_step_at();
  if (!due || now < *due) return std::nullopt;
  stepped_at_ = std::max(*due, now - longest_catch_up);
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
    close_recording(outcome);
  }
  for (Member& member : roster) {
    if (!member.has_player_seat()) continue;
    const bool out = !match_->is_playing(member.seat->id);
    changed = std::exchange(member.seat->out, out) != out || changed;
    if (decided_) tally(member);
  }
  if (world_monitor_) world_monitor_->update();
  return changed;
}

void MatchRunner::restart_clock_if_idle() {
  if (!match_->next_step()) stepped_at_ = context_.loop.now();
}

void MatchRunner::tally(Member& member) {
  if (!member.has_player_seat() || std::exchange(member.seat->tallied, true)) return;
  Standing standing = match_->standing(member.seat->id);
  standing.tallies["matches"] = 1;
  standing.tallies["wins"] = standing.won ? 1 : 0;
  context_.store.tell([profile = member.profile.id, game = std::string(selection_.game->id()), standing](
                          Store& store) { store.profiles().add_tallies(profile, game, standing.tallies); });
}

void MatchRunner::close_recording(const std::optional<Outcome>& outcome) {
  if (recording_) recording_->close(outcome);
  recording_.reset();
}

}  // namespace parlor
