// How a room changes its game: by the leader's choice, a vote or a playlist.
//
// A switch has three stages. The last game ends, which for a world means waiting until it is saved. The next
// one's map or world is looked up in the store. Then the host gives the room that world, and a thread that
// suits the game. If any stage fails, the room keeps the game that it had.

#include <algorithm>
#include <utility>

#include "host/duel_mode.hpp"
#include "host/errors.hpp"
#include "host/log.hpp"
#include "host/room.hpp"

namespace parlor {

void Room::change_game(const GameRequest& request, const Answer& answer) {
  const Member* leader = roster_.leader();
  const bool is_allowed = roster_.size() == 0 ? request.owner == maker_
                                              : leader != nullptr && leader->profile.id == request.owner;
  if (!is_allowed) return answer(std::unexpected(refusals::not_leader()));
  if (!keep_open()) return answer(std::unexpected(refusals::no_room()));
  if (switch_ || (roster_.anyone_playing() && !selection_.world_file))
    return answer(std::unexpected(refusals::in_match()));
  active_at_ = now();
  dispatch([&] { begin_switch(request, answer); });
}

GameRequest Room::request_for(const Game& game) const {
  const Member* leader = roster_.leader();
  GameRequest request{.game = &game,
                      .owner = leader != nullptr ? leader->profile.id : maker_,
                      .mismatch = GameRequest::Mismatch::use_default};
  const std::string id(game.id());
  if (id == selection_.game->id()) {
    request.options = selection_.options.values();
    request.document = selection_.document_id;
    request.pack = selection_.pack;
    if (selection_.world_file) request.owner = selection_.world_file->owner;
    return request;
  }
  if (party_.options.contains(id)) request.options = party_.options.at(id);
  if (party_.packs.contains(id)) request.pack.document = party_.packs.at(id);
  return request;
}

Options Room::last_options(const Game& game) const {
  if (game.id() == selection_.game->id()) return selection_.options;
  // They may be those of a pack, or of other rules before a restart.
  const auto options = Options::parse(game.options(), request_for(game).options);
  return options ? *options : Options::parse(game.options(), {}).value();
}

Seating Room::last_seating(const Game& game) const {
  return game.id() == selection_.game->id() ? selection_.seating() : game.seating(last_options(game));
}

void Room::choose_game(const Game& game) {
  if (switch_) return;
  if (!party_.playlist.empty() && party_.playlist.front() == game.id())
    party_.playlist.erase(party_.playlist.begin());
  begin_switch(request_for(game));
}

void Room::choose_pack(const std::string& document) {
  GameRequest request = request_again();
  request.pack = {document};
  // A save has its own pack.
  if (selection_.document && selection_.map_name.empty() && selection_.resumes) request.document.clear();
  begin_switch(std::move(request));
}

void Room::begin_switch(GameRequest request, Answer answer) {
  cancel_start();
  lifecycle_.apply(ActivityEvent::switch_began);
  switch_ = std::make_shared<GameSwitch>(GameSwitch{std::move(request), std::move(answer)});
  changed_ = true;
  if (!selection_.world_file) return;
  // A world is saved only once nobody is changing it.
  for (Member& member : roster_) {
    if (member.seat) member.seat->match->leave(member);
  }
}

void Room::advance_switch() {
  if (!switch_ || switch_->selecting) return;
  if (round_.cannot_save()) return end_switch(std::unexpected(refusals::unsaved()));
  if (round_.has_unsaved_work()) return;
  end_round();
  switch_->selecting = true;
  const auto select = [request = switch_->request, quota = context_.limits.quota()](Store& store) {
    return select_game(store, request, quota);
  };
  context_.store.ask<Expected<GameSelection>>(
      select, [this, alive = std::weak_ptr(switch_)](const Expected<Expected<GameSelection>>& found) {
        if (alive.expired()) return;
        dispatch([&] {
          if (!found) return end_switch(std::unexpected(refusals::storage(found.error())));
          *found ? on_selected(**found) : end_switch(std::unexpected(found->error()));
        });
      });
}

void Room::on_selected(const GameSelection& selection) {
  host_.switch_game(selection,
                    [this, selection, alive = std::weak_ptr(switch_)](const Expected<void>& granted) {
                      if (alive.expired()) return;
                      dispatch([&] {
                        if (granted) apply_selection(selection);
                        end_switch(granted);
                      });
                    });
}

void Room::apply_selection(GameSelection selection) {
  const Seating before = places();
  if (selection.game->id() != selection_.game->id()) {
    log_event(Severity::info, "room_changed_game", {{"room", host_.number}, {"game", selection.game->id()}});
    if (party_.format == Format::single) party_.format = Format::parallel;
    party_.options[std::string(selection_.game->id())] = selection_.options.values();
    party_.packs[std::string(selection_.game->id())] = selection_.pack.document;
    become_party();
  }
  selection_ = std::move(selection);
  prefer_duels(selection_, format());
  fixed_options_ = selection_.fixed_options();
  party_.in_world = selection_.world_file && !party_.is_party;
  if (party_.in_world) access_.removed.merge(selection_.kept_out);
  start_at_once_ = false;
  unfinished_.reset();
  roster_.regroup(before, places());
}

void Room::end_switch(const Expected<void>& outcome) {
  const Answer answer = std::exchange(switch_, nullptr)->answer;
  lifecycle_.apply(ActivityEvent::switch_ended);
  changed_ = true;
  if (round_.exists()) {
    lifecycle_.apply(ActivityEvent::round_began);
    for (Member& member : roster_) seat(member);
  } else if (party_.in_world && roster_.size() > 0) {
    start_round();
  }
  if (!answer && !outcome) roster_.broadcast(refusal_message(outcome.error()));
  if (!answer) return;
  // So that the host's directory has the new game before the caller is answered from it.
  broadcast_state();
  answer(outcome);
}

void Room::call_vote() {
  lifecycle_.apply(ActivityEvent::vote_began);
  activity_ends_at_ = now() + limits::vote_time;
}

/// It ends when everybody who is connected has voted, or at its deadline. A tie is settled by lot.
void Room::advance_vote() {
  if (!lifecycle_.is(Activity::voting)) return;
  const auto is_awaited = [](const Member& member) {
    return member.connection != nullptr && member.vote == nullptr;
  };
  if (now() < activity_ends_at_ && std::ranges::any_of(roster_, is_awaited)) return;
  std::vector<const Game*> winners;
  std::ptrdiff_t most = 1;
  for (const auto& game : context_.games) {
    const std::ptrdiff_t votes = std::ranges::count(roster_, game.get(), &Member::vote);
    if (votes > most) winners.clear();
    if (votes >= most) winners.push_back(game.get());
    most = std::max(most, votes);
  }
  cancel_start();
  if (!winners.empty()) choose_game(*winners[random_seed() % winners.size()]);
}

std::vector<GameOffer> Room::offers() const {
  const auto people = static_cast<int>(std::ranges::count(roster_, false, &Member::sits_out));
  std::vector<GameOffer> all;
  all.reserve(context_.games.size());
  for (const auto& game : context_.games) {
    const Seating seating = last_seating(*game);
    const GameTraits traits = game->traits(last_options(*game));
    const bool cooperative = traits.cooperative;
    Format format = game->world_file_format() == nullptr ? party_.format : Format::single;
    if (format == Format::single && game->world_file_format() == nullptr &&
        game->id() != selection_.game->id())
      format = Format::parallel;
    int matches = 1;
    if (format == Format::parallel)
      matches = count_heats((people + seating.team_size - 1) / seating.team_size, seating);
    int playing = std::min(people, matches * seating.seats);
    if (is_tournament(format) && people > 1) {
      playing = std::min(people, limits::party_size) / 2 * 2;
      matches = cooperative ? playing : playing / 2;
    }
    all.push_back({.game = std::string(game->id()),
                   .seats = seating.seats,
                   .minutes = traits.minutes,
                   .matches = matches,
                   .bots = seating.bots ? matches * seating.seats - playing : 0,
                   .waiting = people - playing,
                   .cooperative = cooperative});
  }
  return all;
}

}  // namespace parlor
