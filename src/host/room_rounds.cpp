// How a room starts and ends its rounds.

#include <algorithm>
#include <limits>
#include <utility>

#include "host/errors.hpp"
#include "host/log.hpp"
#include "host/room.hpp"

namespace parlor {

void Room::begin_countdown() {
  lifecycle_.apply(ActivityEvent::countdown_began);
  activity_ends_at_ = now() + limits::countdown;
}

void Room::advance_countdown() {
  if (lifecycle_.is(Activity::counting_down) && now() >= activity_ends_at_) start_round();
}

void Room::cancel_start() {
  saves_.cancel_load();
  if (lifecycle_.apply(ActivityEvent::vote_ended) || lifecycle_.apply(ActivityEvent::countdown_ended))
    changed_ = true;
  for (Member& member : roster_) member.vote = nullptr;
}

void Room::refuse_start(const Error& refusal) {
  for (Member& member : roster_) member.ready = false;
  roster_.broadcast(refusal_message(refusal));
}

bool Room::reserve_tick_time() {
  if (selection_.game->has_slow_steps()) return true;
  const int seats = std::max(selection_.seating().seats, roster_.players());
  const double expected = context_.meters.ticks.at(selection_.game->id()).seat_cost.share_for(seats);
  double freed = 0;
  for (const MatchRunner& match : round_.matches) freed += match.load_share();
  if (host_.load->reserve(now(), expected, freed)) return true;
  log_event(Severity::warning, "match_refused",
            {{"room", host_.number}, {"load_percent", static_cast<int>(100 * host_.load->share(now()))}});
  refuse_start(refusals::host_busy());
  return false;
}

void Room::start_round() {
  if (lifecycle_.is_loading()) return;
  cancel_start();
  changed_ = true;
  if (lifecycle_.is(Availability::draining)) return refuse_start(refusals::stopping());
  if (roster_.players() == 0 && !selection_.seating().bots && !party_.in_world)
    return refuse_start(refusals::no_players());
  if (!reserve_tick_time()) return;
  // The next round's lineup depends on this one's results.
  if (!lifecycle_.is(Activity::results)) end_round();
  const auto heats = plan_round();
  if (!heats) return refuse_start(heats.error());
  if (heats->empty()) return end_round();

  // A race, a queue, a tournament or quick play replaces nobody's save.
  const bool is_saved = !quick_ && selection_.is_saved() && heats->size() == 1 &&
                        (format() == Format::single || format() == Format::parallel);
  if (!is_saved) return begin_round(*heats);
  const Heat& players = heats->front();
  const Member* leader = roster_.leader();
  const bool is_leaders =
      players.empty() || std::ranges::count(players, leader->person(), &Contestant::person) > 0;
  load_save((is_leaders ? leader : roster_.with_person(players[0].person))->profile.id, /*from_lobby=*/true);
}

void Room::load_save(ProfileId owner, bool from_lobby) {
  RoomSaves::LoadRequest request{.from_lobby = from_lobby};
  if (owns_unfinished_game(owner) && !round_.exists()) {
    request.key = *unfinished_;
    request.intent = SaveIntent::resume;
  } else {
    const SaveFormat& saving = *selection_.game->save_format();
    const auto slot = saving.slot_for(selection_.options, selection_.document.get());
    if (!slot) return refuse_start(refusals::cannot_start(slot.error()));
    request.key = selection_.slot_of(owner).value();
    // From a lobby the owner is always asked, since a save overrides the options that it showed.
    if (!from_lobby && last_channel_ == 0)
      request.intent = selection_.resumes ? SaveIntent::resume : saving.intent_of(selection_.options);
  }
  lifecycle_.apply(ActivityEvent::load_began);
  saves_.begin_load(std::move(request));
  changed_ = true;
}

void Room::on_save_loaded(std::optional<StoredSave> save, std::shared_ptr<const Game> own_game) {
  if (lifecycle_.is(Availability::draining)) return saves_.cancel_load(refusals::stopping());
  lifecycle_.apply(ActivityEvent::load_ended);
  if (!own_game) own_game = selection_.game;
  const SlotKey slot = saves_.start_writing(save, own_game);
  // More people may have come meanwhile than there are seats.
  std::vector<Contestant> people = contestants();
  if (std::ssize(people) > selection_.seating().seats) {
    std::ranges::stable_partition(people,
                                  [&](Contestant one) { return one.person == person_of(slot.owner); });
  }
  begin_round({first_heat(people, selection_.seating())},
              MatchSave{slot.owner, saves_.writer(),
                        save ? std::optional(std::move(save->game)) : std::nullopt, own_game});
  if (round_.exists()) unfinished_ = slot;
}

void Room::on_load_cancelled(const std::optional<Error>& refusal) {
  lifecycle_.apply(ActivityEvent::load_ended);
  unfinished_.reset();
  for (Member& member : roster_) member.ready = false;
  changed_ = true;
  if (refusal) roster_.broadcast(refusal_message(*refusal));
}

void Room::on_score_ranked(PersonId person, int rank) {
  if (round_.exists() && round_.matches.front().has_save()) round_.matches.front().note_rank(person, rank);
}

void Room::begin_round(const std::vector<Heat>& heats, std::optional<MatchSave> saved) {
  end_round();
  unfinished_.reset();
  match_lost_ = false;
  // So that the stored room names it, even if its first result comes as the host stops.
  if (evening_.id.empty()) evening_.id = random_id();
  const std::uint64_t race_seed = random_seed();
  for (const Heat& heat : heats) {
    last_channel_ = static_cast<std::uint8_t>(last_channel_ % std::numeric_limits<std::uint8_t>::max() + 1);
    MatchRunner& match =
        round_.matches.emplace_back(context_, host_, selection_, last_channel_, saved, *totals_,
                                    [this](const Loop::Callback& work) { dispatch(work); });
    PersonId maker = heat.empty() ? person_of(maker_) : heat[0].person;
    if (saved) maker = person_of(saved->owner);
    if (selection_.world_file) maker = person_of(selection_.world_file->owner);
    const auto started = match.start(maker, selection_.traits().cooperative ? race_seed : random_seed(),
                                     saved ? std::exchange(saved->game, {}) : std::nullopt);
    if (started) continue;
    round_.matches.pop_back();
    end_round();
    return refuse_start(refusals::cannot_start(started.error()));
  }
  round_.is_for_tournament = is_tournament(format()) && !saved;
  round_.takes_latecomers = heats.size() == 1 && !round_.is_for_tournament;
  party_.in_world = selection_.world_file.has_value();
  lifecycle_.apply(ActivityEvent::round_began);
  changed_ = true;

  auto match = round_.matches.begin();
  for (const Heat& heat : heats) {
    for (const auto [person, team] : heat) seat_as_player(*roster_.with_person(person), *match, team);
    ++match;
  }
  for (Member& member : roster_) {
    if (!member.seat) seat(member);
  }
  for (MatchRunner& started : round_.matches) started.update_hold(roster_);
}

void Room::update_round() {
  if (!round_.exists()) return;
  for (MatchRunner& match : round_.matches) {
    changed_ = match.update(roster_) || changed_;
    if (auto contest = match.take_contest()) score_contest(contest->first, std::move(contest->second));
    const auto plays = [&](const Member& member) { return member.plays_in(match); };
    if (round_.matches.size() == 1 || match.is_over() || std::ranges::any_of(roster_, plays)) continue;
    // Its players have all left, and the other matches are not to wait for it.
    std::vector<Member*> watchers;
    for (Member& member : roster_) watchers.push_back(&member);
    for (Member& display : roster_.displays()) watchers.push_back(&display);
    std::erase_if(watchers, [&](const Member* one) { return !one->seat || one->seat->match != &match; });
    for (Member* watcher : watchers) match.leave(*watcher);
    match.end();
    for (Member* watcher : watchers) {
      if (!watcher->is_display) seat(*watcher);
    }
    changed_ = true;
  }
  if (round_.is_over() && lifecycle_.apply(ActivityEvent::round_decided)) {
    unfinished_.reset();
    score_round();
  }
  if (is_deserted()) end_round();
}

void Room::end_round() {
  for (MatchRunner& match : round_.matches) match.end();
  score_round();
  remove_round();
}

void Room::remove_round() {
  if (!round_.exists()) return;
  round_ = {};
  lifecycle_.apply(ActivityEvent::round_removed);
  for (Member& member : roster_) {
    member.seat.reset();
    member.ready = member.follows_feed = false;
  }
  for (Member& display : roster_.displays()) display.seat.reset();
  changed_ = true;
}

/// Somebody who came too late for a seat is already waiting for the next round.
bool Room::everyone_ready() const {
  const auto agrees = [](const Member& member) {
    return member.ready || !member.has_player_seat() || member.connection == nullptr;
  };
  return !lifecycle_.is(Availability::draining) && !lifecycle_.is_loading() && !switch_ &&
         !roster_.anyone_playing() && std::ranges::any_of(roster_, &Member::ready) &&
         std::ranges::all_of(roster_, agrees);
}

bool Room::is_deserted() const {
  if (roster_.size() == 0) return !has_unsaved_work();
  if (round_.matches.size() > 1)
    return round_.is_over() &&
           std::ranges::none_of(roster_, [](const Member& one) { return one.seat.has_value(); });
  // Watchers go back to the lobby, unless bots play on or there is a result to look at.
  const MatchRunner& match = round_.matches.front();
  return !match.is_decided() && std::ranges::none_of(roster_, &Member::has_player_seat) &&
         !match.next_step_at() && !selection_.world_file;
}

}  // namespace parlor
