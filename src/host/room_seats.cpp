// Who plays and watches which of a round's matches, and the messages between them.

#include <algorithm>

#include "host/errors.hpp"
#include "host/room.hpp"

namespace parlor {

void Room::seat(Member& member) {
  if (member.seat) return member.seat->match->connect(member);
  if (switch_) return;
  if (may_take_seat(member) && seat_as_player(member, round_.matches.front(), member.team)) return;
  if (selection_.seating().watchers == 0) return;
  const auto choices = round_.matches.size() == 1 ? std::vector{&round_.matches.front()} : round_.running();
  for (MatchRunner* match : choices) {
    if (match->seat(member, Role::watcher, member.team, &member == roster_.leader())) return;
  }
}

bool Room::may_take_seat(const Member& member) {
  return round_.takes_latecomers && !switch_ && member.team != audience &&
         !reserves_last_seat_from(member.profile.id);
}

bool Room::seat_as_player(Member& member, MatchRunner& match, int team) {
  if (!match.seat(member, Role::player, team, &member == roster_.leader())) return false;
  // The match has the last word on a latecomer's team.
  if (format() == Format::single) member.team = member.seat->team;
  return true;
}

void Room::watch(Member& member, std::uint8_t channel) {
  MatchRunner* match = round_.find(channel);
  if (member.playing()) return member.send(refusal_message(refusals::in_match()));
  if (selection_.seating().watchers == 0) {
    member.follows_feed = match != nullptr;
  } else if (match != nullptr && !match->is_over() && !switch_ &&
             (!member.seat || member.seat->match != match) &&
             !match->seat(member, Role::watcher, member.team, &member == roster_.leader())) {
    member.send(refusal_message(refusals::audience_full()));
  }
}

/// Displays go from match to match. They show none of a race on a secret map while two are still exploring
/// it.
void Room::update_displays() {
  if (roster_.displays().empty() || !round_.exists() || selection_.seating().watchers == 0) return;
  const bool is_time = now() >= displays_move_at_;
  if (is_time) displays_move_at_ = now() + limits::display_dwell;
  for (Member& display : roster_.displays()) {
    const MatchRunner* shown = display.seat ? display.seat->match : nullptr;
    if (shown != nullptr && !is_time) continue;
    const std::vector<MatchRunner*> running = round_.running(shown);
    if (running.size() > 1 && selection_.traits().secret_map) continue;
    for (MatchRunner* match : running) {
      if (match == shown || !match->seat(display, Role::watcher, audience, /*leads=*/false)) continue;
      displays_move_at_ = now() + limits::display_dwell;
      changed_ = true;
      break;
    }
  }
}

void Room::send_views() {
  if (!round_.exists()) return;
  const bool has_feed = selection_.seating().watchers == 0;
  std::vector<const Member*> viewers;
  roster_.for_each_connected([&](const Member& member) {
    if (member.seat) member.seat->match->send_views(member);
    if (has_feed && !member.seat && (member.is_display || member.follows_feed)) viewers.push_back(&member);
  });
  if (viewers.empty()) return;
  for (const Buffer& footage : round_.matches.front().take_footage()) {
    for (const Member* viewer : viewers) {
      if (!viewer->connection->congested()) viewer->send(footage);
    }
  }
}

std::vector<MatchSummary> Room::summarize_matches() const {
  std::vector<MatchSummary> all;
  for (const MatchRunner& match : round_.matches) {
    all.push_back(round_.matches.size() > 1 ? match.summary()
                                            : MatchSummary{.channel = match.channel(),
                                                           .is_over = match.is_over(),
                                                           .is_held = match.is_held()});
  }
  return all;
}

bool Room::input(const Connection& connection, std::uint8_t channel, Bytes message) {
  const Member* member = roster_.at(connection);
  if (member == nullptr || !member->seat || channel != member->seat->channel) return true;
  if (lifecycle_.is(Activity::playing) && !member->is_display) active_at_ = now();
  bool understood = true;
  guarded([&] {
    MatchRunner& match = *member->seat->match;
    const auto due = match.next_step_at();
    understood = match.input(*member, message);
    // A turn-based match answers an input at once; a real-time one has nothing to send until its next step.
    if (!due || due != match.next_step_at()) update();
  });
  return understood;
}

void Room::note_latency(const Connection& connection, Duration round_trip) {
  Member* member = roster_.at(connection);
  if (member == nullptr) return;
  member->round_trip = round_trip;
  if (!member->seat) return;
  guarded([&] {
    member->seat->match->note_latency(*member);
    // An idle match has no steps at which to send the views that congestion held back.
    member->seat->match->send_views(*member);
  });
}

}  // namespace parlor
