// Steps are scheduled on a fixed timestep: each is due one `Match::next_step` after the last was due, not
// after it ran, so lateness does not accumulate. A match that has fallen behind catches up one step at a
// time.

#include "host/match_runner.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>
#include <utility>

#include "host/log.hpp"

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

GameSelection with_rules_of(const std::optional<MatchSave>& save, GameSelection selection) {
  if (save) selection.game = save->rules;
  return selection;
}

std::vector<Profile> players_in(const MatchRunner& match, const Roster& roster) {
  std::vector<Profile> players;
  for (const Member& member : roster) {
    if (member.plays_in(match)) players.push_back(member.profile);
  }
  return players;
}

}  // namespace

MatchRunner::MatchRunner(RoomContext& context, const HostLink& host, GameSelection selection,
                         std::uint8_t channel, const std::optional<MatchSave>& save, TotalsWriter& totals,
                         Dispatch dispatch)
    : context_(context),
      host_(host),
      selection_(with_rules_of(save, std::move(selection))),
      game_ticks_(context.meters.ticks.at(selection_.game->id())),
      seats_(selection_.seating().seats),
      channel_(channel),
      has_save_(save.has_value()),
      totals_(totals),
      services_(context.loop, context.store, save ? save->writer : std::weak_ptr<SaveWriter>(), scoresheet_,
                selection_, [this, dispatch = std::move(dispatch)](const Job::Completion& completion) {
                  dispatch([&] {
                    restart_clock_if_idle();
                    completion();
                  });
                }) {}

Expected<void> MatchRunner::start(PersonId maker, std::uint64_t seed, std::optional<SavedGame> save) {
  const Game& game = *selection_.game;
  const MatchSetup setup{.options = selection_.options,
                         .seed = seed,
                         .save = std::move(save),
                         .document = selection_.document,
                         .ignores_progress = selection_.resumes.has_value(),
                         .maker = maker,
                         .world_file = services_.world_file(),
                         .day = day_,
                         .monitors_aim = context_.policy.is_public};
  auto started = game.start(setup, services_);
  if (!started) return std::unexpected(std::move(started.error()));
  match_ = std::move(*started);
  scoresheet_.open(*match_, setup.save ? setup.save->tallies : TalliesByPerson{});
  stepped_at_ = next_tick_phase(host_.number, context_.loop.now());
  if (!selection_.world_file) held_until_ = context_.loop.now() + limits::wait_for_pages;
  world_writer_ = match_->world_file_writer();
  if (selection_.world_file && world_writer_ != nullptr)
    world_monitor_ = std::make_shared<WorldFileMonitor>(context_, *selection_.world_file, *world_writer_);
  label_ = selection_.label(setup);
  // A resumed game's replay has only its end, and its save may have been restored any number of times.
  if (context_.policy.is_public && !game.pack() && !setup.document && !setup.save)
    board_ = game.leaderboard_for(selection_.options, day_);
  if (game.replay_codec() > 0)
    recording_.emplace(context_.store, game, selection_.options, label_, *match_,
                       context_.limits.recordings());
  return {};
}

void MatchRunner::end() {
  if (std::exchange(ended_, true)) return;
  if (!decided_) settle(match_->outcome());
  match_->shut_down();
  if (world_monitor_) world_monitor_->close();
}

void MatchRunner::abandon() {
  if (recording_) recording_->close(std::nullopt, {});
  recording_.reset();
  try {
    if (match_) match_->shut_down();
  } catch (const std::exception& failure) {
    log_event(Severity::error, "match_not_saved", {{"room", host_.number}, {"cause", failure.what()}});
  }
}

bool MatchRunner::seat(Member& member, Role role, int team, bool leads) {
  if (ended_) return false;
  const auto person = member.is_display ? std::nullopt : std::optional(member.person());
  const auto joined = match_->join(
      {.name = member.profile.name, .person = person, .team = team, .role = role, .leads = leads});
  if (!joined) return false;
  if (member.seat) member.seat->match->leave(member);
  member.seat = {.match = this, .channel = channel_, .id = *joined, .watching = role == Role::watcher};
  if (role == Role::player) {
    member.seat->team = selection_.seating().team_size > 1 ? match_->team_of(*joined) : team;
    scoresheet_.join(member.person(), member.profile.name, *joined);
    people_[member.person()] = {member.profile, member.address};
  }
  if (recording_ && person)
    member.last_replay = member.seat->replay = recording_->share_with(member.profile.id);
  connect(member);
  return true;
}

void MatchRunner::connect(const Member& member) {
  if (member.connection == nullptr) return;
  restart_clock_if_idle();
  if (member.has_player_seat()) scoresheet_.connect(member.person());
  match_->connect(member.seat->id);
  note_latency(member);
}

void MatchRunner::disconnect(const Member& member) {
  if (member.has_player_seat()) scoresheet_.disconnect(member.person());
  match_->disconnect(member.seat->id);
}

void MatchRunner::leave(Member& member) {
  if (member.has_player_seat() && selection_.world_file) {
    // A world has no end to wait for.
    totals_.add(std::string(selection_.game->id()), {{member.person(), scoresheet_.take(member.person())}});
  } else if (member.has_player_seat()) {
    scoresheet_.leave(member.person());
  }
  match_->leave(std::exchange(member.seat, std::nullopt)->id);
}

bool MatchRunner::input(const Member& member, Bytes message) {
  restart_clock_if_idle();
  return match_->input(member.seat->id, message);
}

void MatchRunner::send_views(const Member& member) {
  while (member.connection != nullptr && !member.connection->congested()) {
    view_.clear();
    if (!match_->write_view(member.seat->id, view_)) return;
    view_.push_back(channel_);
    member.connection->send(view_);
  }
}

bool MatchRunner::waits_for(const Member& member) const {
  return is_held() && member.plays_in(*this) && member.connection != nullptr &&
         member.drawn.value_or(channel_) != channel_;
}

bool MatchRunner::update_hold(const Roster& roster) {
  if (!held_until_) return false;
  const TimePoint now = context_.loop.now();
  const auto is_awaited = [this](const Member& member) { return waits_for(member); };
  if (now < *held_until_ && std::ranges::any_of(roster, is_awaited)) return false;
  held_until_.reset();
  stepped_at_ = next_tick_phase(host_.number, now);
  return true;
}

std::optional<TimePoint> MatchRunner::next_step_at() const {
  if (held_until_ && !ended_) return held_until_;
  const auto wait = ended_ ? std::nullopt : match_->next_step();
  return wait ? std::optional(stepped_at_ + *wait) : std::nullopt;
}

std::optional<Duration> MatchRunner::step_if_due(TimePoint now, const Roster& roster) {
  const auto due = next_step_at();
  if (!due || now < *due || is_held()) return std::nullopt;
  step_length_ = *due - stepped_at_;
  stepped_at_ = std::max(*due, now - longest_catch_up);
  if (recording_ && !recording_->has_begun()) recording_->begin(players_in(*this, roster));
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
  if (selection_.game->has_slow_steps()) return;
  host_.load->add(context_.loop.now(), took);
  if (!selection_.pack.game) game_ticks_.seat_cost.add(took, step_length_, seats_);
}

double MatchRunner::load_share() const {
  if (!next_step_at() || step_length_ <= Duration{}) return 0;
  return std::chrono::duration<double>(mean_tick_time_) / step_length_;
}

bool MatchRunner::update(Roster& roster) {
  if (ended_) return false;
  bool changed = update_hold(roster);
  if (const auto outcome = decided_ ? std::nullopt : match_->outcome()) {
    decided_ = changed = true;
    settle(outcome);
  }
  const bool can_be_lost = !decided_ && !selection_.world_file && !has_save_ && match_->has_begun();
  for (Member& member : roster) {
    if (!member.plays_in(*this)) continue;
    const bool out = !match_->is_playing(member.seat->id);
    changed = std::exchange(member.seat->out, out) != out || changed;
    const bool at_stake = can_be_lost && !match_->is_out(member.seat->id);
    changed = std::exchange(member.seat->at_stake, at_stake) != at_stake || changed;
  }
  if (world_monitor_) world_monitor_->update();
  return changed;
}

std::optional<std::pair<MatchLabel, std::vector<PersonResult>>> MatchRunner::take_contest() {
  auto contest = world_writer_ != nullptr ? world_writer_->take_contest() : std::nullopt;
  if (!contest) return std::nullopt;
  std::vector<PersonResult> results;
  for (const auto& [person, standing] : contest->standings) {
    const Profile& profile = people_.at(person).profile;
    results.push_back(
        {.person = person, .name = profile.name, .standing = standing, .avatar = profile.avatar, .match = 1});
  }
  return std::pair(std::move(contest->label), std::move(results));
}

MatchSummary MatchRunner::summary() const {
  MatchSummary summary{.channel = channel_, .is_over = is_over(), .is_held = is_held()};
  for (const auto& [person, player] : people_) summary.people.push_back(player.profile.name);
  for (const PersonResult& result : is_over() ? results_ : scoresheet_.results())
    summary.score = std::max(summary.score, result.standing.score);
  return summary;
}

std::vector<Buffer> MatchRunner::take_footage() {
  if (!feed_ && recording_) {
    feed_.emplace();
    recording_->on_segment = [this](const Segment& segment, const ReplayHeader& header) {
      feed_->add(footage_message(channel_, segment, header), context_.loop.now());
    };
  }
  return feed_ ? feed_->take_due(context_.loop.now()) : std::vector<Buffer>();
}

void MatchRunner::restart_clock_if_idle() {
  if (!match_->next_step()) stepped_at_ = context_.loop.now();
}

void MatchRunner::settle(const std::optional<Outcome>& outcome) {
  results_ = scoresheet_.results();
  TalliesByPerson totals = scoresheet_.totals();
  if (selection_.world_file) {
    totals.clear();
    // Those who have left took their tallies with them.
    for (const PersonResult& result : results_) {
      if (result.stayed) totals[result.person] = scoresheet_.take(result.person);
    }
  }
  // A save carries its tallies, until `Services::finish` adds them to the totals.
  if (!has_save_) totals_.add(std::string(selection_.game->id()), totals, services_.scores());
  for (PersonResult& result : results_) {
    if (!result.seat) continue;
    const Profile& profile = people_.at(result.person).profile;
    result.avatar = profile.avatar;
    if (recording_) result.replay = recording_->share_with(profile.id);
  }
  if (recording_) recording_->close(outcome, results_);
  if (feed_) feed_->end();
  recording_.reset();
  if (board_) enter_on_leaderboard();
  flag_suspects();
}

/// Somebody who was out before the others left has their place, though the match was never decided.
void MatchRunner::enter_on_leaderboard() const {
  std::vector<BoardResult> entries;
  for (const PersonResult& result : results_) {
    const auto& [won, tallies, place, score] = result.standing;
    if (!result.seat || !result.stayed || (!decided_ && place == 0)) continue;
    const std::int64_t kills = tallies.contains("kills") ? tallies.at("kills") : 0;
    if (score || won || kills > 0)
      entries.push_back({people_.at(result.person).profile.id, score, won, kills, result.replay});
  }
  context_.store.tell([key = BoardKey{std::string(selection_.game->id()), board_.value()}, entries,
                       day = day_](Store& store) { store.leaderboards().add(key, entries, day); });
}

void MatchRunner::flag_suspects() const {
  for (const PersonResult& result : results_) {
    const auto took_seat_later = [&](const PersonResult& other) {
      return other.seat == result.seat && other.stayed;
    };
    if (!result.seat || (!result.stayed && std::ranges::any_of(results_, took_seat_later))) continue;
    nlohmann::json figures;
    for (const auto& [kind, count, out_of] : match_->suspicions(*result.seat))
      figures.push_back({{"kind", kind}, {"count", count}, {"out_of", out_of}});
    if (figures.empty()) continue;
    const Visitor& player = people_.at(result.person);
    context_.store.tell(
        [flag = PlayerReport{.accused = player.profile,
                             .address = player.address,
                             .game = std::string(selection_.game->id()),
                             .reason = "aim",
                             .figures = figures.dump(),
                             .replay = result.replay}](Store& store) { store.moderation().add(flag); });
  }
}

}  // namespace parlor
