#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "host/delayed_feed.hpp"
#include "host/host_services.hpp"
#include "host/recording.hpp"
#include "host/room_context.hpp"
#include "host/scoresheet.hpp"
#include "host/totals_writer.hpp"
#include "host/wall_clock.hpp"
#include "host/world_file_monitor.hpp"

namespace parlor {

/// A match's slot, and what was in it.
struct MatchSave {
  ProfileId owner{};
  std::weak_ptr<SaveWriter> writer;
  std::optional<SavedGame> game;
  std::shared_ptr<const Game> rules;  ///< Those that it is played by: see `game_of_save`.
};

/// Runs one match: seats members in it, schedules its steps, sends its views, records it and settles its
/// results. It has no timer; its owner calls `step_if_due` at `next_step_at`. Any method but `abandon` may
/// pass on an exception from the match.
class MatchRunner {
 public:
  /// Is given each call into the match that does not come from the owner, and must make it. It may destroy
  /// the runner afterwards.
  using Dispatch = std::function<void(const Loop::Callback&)>;

  /// `channel` tags the match's messages. See `shell_channel`.
  MatchRunner(RoomContext& context, const HostLink& host, GameSelection selection, std::uint8_t channel,
              const std::optional<MatchSave>& save, TotalsWriter& totals, Dispatch dispatch);

  /// Nothing else may be called unless this has succeeded.
  Expected<void> start(PersonId maker, std::uint64_t seed, std::optional<SavedGame> save);
  /// Settles the match if it is not decided, and lets it save. Nobody may be seated in it afterwards.
  void end();
  /// In place of `end`, for a match that has thrown: nothing more is asked of it, except to save.
  void abandon();

  /// Moves the member to a seat in this match from any that they have. False if it has none for them now.
  bool seat(Member& member, Role role, int team, bool leads);
  // These need a member who has a seat in this match.
  /// Does nothing if they are not connected.
  void connect(const Member& member);
  void disconnect(const Member& member);
  void leave(Member& member);
  [[nodiscard]] bool input(const Member& member, Bytes message);
  void note_latency(const Member& member) { match_->note_latency(member.seat->id, member.round_trip); }
  /// As many as the connection can take.
  void send_views(const Member& member);

  /// A new match is held, and takes no step, until its players' pages have drawn it or
  /// `limits::wait_for_pages` has passed.
  [[nodiscard]] bool is_held() const { return held_until_.has_value(); }
  [[nodiscard]] bool waits_for(const Member& member) const;
  /// True if the hold has just ended.
  bool update_hold(const Roster& roster);
  /// Nothing while the match is idle.
  [[nodiscard]] std::optional<TimePoint> next_step_at() const;
  void prefetch() const { match_->prefetch(); }
  /// Takes at most one step, so that a room which is catching up lets the others run. Returns how late it
  /// was.
  std::optional<Duration> step_if_due(TimePoint now, const Roster& roster);
  void record_tick(Duration late, Duration took);
  /// A moving average of the time taken by a step and its views.
  [[nodiscard]] Duration mean_tick_time() const { return mean_tick_time_; }
  /// The share of its thread that it takes now.
  [[nodiscard]] double load_share() const;

  /// Reads from the match whether it is decided and who is out, and settles it once it is decided.
  /// True if any of that has changed.
  bool update(Roster& roster);
  [[nodiscard]] bool is_decided() const { return decided_; }
  [[nodiscard]] bool is_over() const { return decided_ || ended_; }
  [[nodiscard]] std::uint8_t channel() const { return channel_; }
  [[nodiscard]] const std::shared_ptr<const Game>& game() const { return selection_.game; }
  [[nodiscard]] const MatchLabel& label() const { return label_; }
  [[nodiscard]] bool has_save() const { return has_save_; }
  /// Whether it would lose nothing by being continued from its save. A continued game is on no leaderboard.
  [[nodiscard]] bool can_be_continued() const { return has_save_ && !board_; }
  [[nodiscard]] bool is_in_world() const { return selection_.world_file.has_value(); }
  /// Who has played it, and its score so far.
  [[nodiscard]] MatchSummary summary() const;
  /// The delayed recording's messages that are due. Nothing is recorded for it until this is first asked.
  std::vector<Buffer> take_footage();
  /// One for each person who has played, whether or not they are still in the room.
  [[nodiscard]] const std::vector<PersonResult>& results() const { return results_; }
  /// Of a `Contest` that has just been decided in its world.
  std::optional<std::pair<MatchLabel, std::vector<PersonResult>>> take_contest();

  void note_rank(PersonId person, int rank) { match_->note_rank(person, rank); }
  [[nodiscard]] bool has_unsaved_work() const {
    return world_writer_ != nullptr && world_writer_->has_unsaved_work();
  }
  [[nodiscard]] bool cannot_save() const { return world_writer_ != nullptr && world_writer_->cannot_save(); }

 private:
  /// An idle match owes no steps for the time that it was idle.
  void restart_clock_if_idle();
  /// Called once, when the match is decided or stops undecided: adds to the totals and closes the recording.
  void settle(const std::optional<Outcome>& outcome);
  void enter_on_leaderboard() const;
  void flag_suspects() const;

  RoomContext& context_;
  const HostLink& host_;
  GameSelection selection_;
  TickTimes& game_ticks_;
  int seats_;
  std::uint8_t channel_;
  bool has_save_;
  MatchLabel label_;
  Day day_ = today();
  std::optional<std::string> board_;  ///< The leaderboard that it counts for.
  TotalsWriter& totals_;
  Scoresheet scoresheet_;
  HostServices services_;
  std::unique_ptr<Match> match_;
  WorldFileWriter* world_writer_ = nullptr;
  std::shared_ptr<WorldFileMonitor> world_monitor_;
  std::optional<Recording> recording_;
  std::optional<DelayedFeed> feed_;
  std::map<PersonId, Visitor> people_;  ///< All who have had a player's seat.
  bool decided_ = false;
  bool ended_ = false;
  std::vector<PersonResult> results_;  ///< Empty until the match is settled.
  std::optional<TimePoint> held_until_;
  TimePoint stepped_at_;
  Duration step_length_{};  ///< How much game time the last step covered.
  Duration mean_tick_time_{};
  Buffer view_;  ///< Reused, to avoid an allocation for each view.
};

}  // namespace parlor
