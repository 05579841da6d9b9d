#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "host/host_services.hpp"
#include "host/recording.hpp"
#include "host/room_context.hpp"
#include "host/scoresheet.hpp"
#include "host/totals_writer.hpp"
#include "host/world_file_monitor.hpp"

namespace parlor {

/// Runs one match: seats members in it, schedules its steps, sends its views, records it and settles its
/// results. It has no timer; its owner calls `step_if_due` at `next_step_at`. Any method but `abandon` may
/// pass on an exception from the match.
class MatchRunner {
 public:
  /// Is given each call into the match that does not come from the owner, and must make it. It may destroy
  /// the runner afterwards.
  using Dispatch = std::function<void(const Loop::Callback&)>;

  /// `round` tags the match's messages. See `shell_channel`.
  MatchRunner(RoomContext& context, const HostLink& host, GameSelection selection, std::uint8_t round,
              std::weak_ptr<SaveWriter> writer, TotalsWriter& totals, Dispatch dispatch);

  /// Nothing else may be called unless this has succeeded.
  Expected<void> start(ProfileId owner, std::optional<SavedGame> save);
  /// Settles the match if it is not decided, and lets it save. The runner is then to be destroyed.
  void end();
  /// In place of `end`, for a match that has thrown: nothing more is asked of it, except to save.
  void abandon();

  /// Gives the member a seat, as a player or else as a watcher, unless they have one, and connects it.
  void seat(Member& member, bool leads);
  // These need a member who has a seat.
  /// Gives a watcher a player's seat, if the match has one for them now.
  void promote(Member& watcher, bool leads);
  void disconnect(const Member& member);
  void leave(const Member& member);
  [[nodiscard]] bool input(const Member& member, Bytes message);
  void note_latency(const Member& member) { match_->note_latency(member.seat->id, member.round_trip); }
  /// As many as the connection can take.
  void send_views(const Member& member);

  /// Nothing while the match is idle.
  [[nodiscard]] std::optional<TimePoint> next_step_at() const;
  /// Takes at most one step, so that a room which is catching up lets the others run. Returns how late it
  /// was.
  std::optional<Duration> step_if_due(TimePoint now, const Roster& roster);
  void record_tick(Duration late, Duration took);
  /// A moving average of the time taken by a step and its views.
  [[nodiscard]] Duration mean_tick_time() const { return mean_tick_time_; }

  /// Reads from the match whether it is decided and who is out, and settles it once it is decided.
  /// True if any of that has changed.
  bool update(Roster& roster);
  [[nodiscard]] bool is_decided() const { return decided_; }
  /// One for each person who has played, whether or not they are still in the room.
  [[nodiscard]] const std::vector<PersonResult>& results() const { return results_; }

  void note_rank(PersonId person, int rank) { match_->note_rank(person, rank); }
  [[nodiscard]] bool has_unsaved_work() const {
    return world_writer_ != nullptr && world_writer_->has_unsaved_work();
  }
  [[nodiscard]] bool cannot_save() const { return world_writer_ != nullptr && world_writer_->cannot_save(); }

 private:
  /// An idle match owes no steps for the time that it was idle.
  void restart_clock_if_idle();
  [[nodiscard]] std::optional<Seat> join(const Member& member, Role role, bool leads);
  void sit_as_player(Member& member, Seat seat);
  /// Called once, when the match is decided or stops undecided: adds to the totals and closes the recording.
  void settle(const std::optional<Outcome>& outcome);

  RoomContext& context_;
  const HostLink& host_;
  GameSelection selection_;
  TickTimes& game_ticks_;
  std::uint8_t round_;
  TotalsWriter& totals_;
  Scoresheet scoresheet_;
  HostServices services_;
  std::unique_ptr<Match> match_;
  WorldFileWriter* world_writer_ = nullptr;
  std::shared_ptr<WorldFileMonitor> world_monitor_;
  std::optional<Recording> recording_;
  bool decided_ = false;
  std::vector<PersonResult> results_;  ///< Empty until the match is settled.
  TimePoint stepped_at_;
  Duration mean_tick_time_{};
  Buffer view_;  ///< Reused, to avoid an allocation for each view.
};

}  // namespace parlor
