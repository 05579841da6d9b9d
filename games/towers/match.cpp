#include "towers/match.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/hash.hpp"
#include "towers/io/save_format.hpp"
#include "towers/sim/recorder.hpp"

namespace parlor::towers {

namespace {

constexpr int steps_between_saves = 100;
/// Events are only for show, so a screen that falls behind goes without.
constexpr std::size_t longest_backlog = 1024;
constexpr PlayerId first_player{};

void append(std::vector<Event>& backlog, const std::vector<Event>& events) {
  if (backlog.size() > longest_backlog) backlog.clear();
  backlog.insert(backlog.end(), events.begin(), events.end());
}

}  // namespace

Siege::Siege(World world, const StandIn& stand_in, const MatchSetup& setup, Services& services)
    : world_(std::move(world)),
      services_(services),
      maker_(setup.maker),
      worth_saving_(setup.save.has_value()) {
  if (setup.save) last_seats_ = setup.save->seats;
  if (!stand_in.idle) bot_.emplace(world_.scenario, stand_in.income_plan, stand_in.only);
}

/// A seat has its own purse and towers, so everybody gets their own back, in whatever order they come.
std::optional<Seat> Siege::free_seat_for(const Entrant& entrant) const {
  const auto fit_of = [&](Seat seat) {
    const Player& player = world_.players[index(seat)];
    const auto last = std::ranges::find(last_seats_, seat, [](const auto& entry) { return entry.second; });
    if (last != last_seats_.end()) return last->first == entrant.person ? 5 : 0;
    if (!player.funded) return 2;
    // A save from version 1 of the database has only the names.
    if (player.name == entrant.name) return 4;
    return entrant.person == maker_ ? 3 : 1;
  };
  std::optional<Seat> best;
  for (std::size_t number = 0; number < most_players; ++number) {
    const auto seat = static_cast<Seat>(number);
    if (!occupants_.contains(seat) && (!best || fit_of(seat) > fit_of(*best))) best = seat;
  }
  return best;
}

std::optional<Seat> Siege::join(const Entrant& entrant) {
  if (entrant.role == Role::watcher) {
    // Watchers' seats come after the players'.
    for (std::size_t number = most_players; number < most_players + most_watchers; ++number) {
      if (const auto seat = static_cast<Seat>(number); occupants_.try_emplace(seat).second) return seat;
    }
    return std::nullopt;
  }
  const auto seat = free_seat_for(entrant);
  if (!seat) return std::nullopt;
  const auto player = static_cast<PlayerId>(index(*seat));
  occupants_[*seat] = {.player = player, .person = entrant.person};
  std::erase_if(last_seats_, [&](const auto& entry) { return entry.second == *seat; });
  if (entrant.person) last_seats_[*entrant.person] = *seat;
  seat_player(world_, player, entrant.name);
  attended_ = true;
  bot_.reset();
  publish();
  save();
  return seat;
}

void Siege::connect(Seat seat) { occupants_.at(seat).screen = ClientState{}; }

void Siege::disconnect(Seat seat) {
  occupants_.at(seat).screen.reset();
  save();
}

void Siege::leave(Seat seat) {
  if (const auto player = occupants_.at(seat).player) world_[*player].present = false;
  occupants_.erase(seat);
  publish();
  save();
}

bool Siege::input(Seat seat, Bytes message) {
  const auto player = occupants_.at(seat).player;
  const auto order = decode_order(message);
  if (!player || !order) return false;
  // An honest screen can be a step behind, so an order that is not allowed is only ignored.
  if (obey(world_, *player, *order) != Verdict::allowed) return true;
  publish();
  save();
  return true;
}

void Siege::shut_down() { save(); }

void Siege::save() {
  if (worth_saving_ && world_.result == Result::open)
    services_.save({write_saved_game(world_.scenario, world_), last_seats_});
}

/// A player who has left gets no score.
void Siege::finish() {
  std::vector<Score> scores;
  for (const auto& [seat, occupant] : occupants_) {
    if (occupant.person) scores.push_back(score_of(world_.scenario, world_, *occupant.person));
  }
  services_.finish(std::move(scores));
}

void Siege::play_bot() {
  if (!world_[first_player].present) seat_player(world_, first_player, "Bot");
  if (!bot_wish_) bot_wish_ = bot_->wish(world_);
  if (bot_wish_ && obey(world_, first_player, *bot_wish_) != Verdict::too_dear) bot_wish_.reset();
}

void Siege::step() {
  if (!next_step()) return;
  if (bot_) play_bot();
  towers::step(world_);
  publish();
  if (world_.result != Result::open) return finish();
  if (world_.tick % steps_between_saves == 0) save();
}

void Siege::publish() {
  worth_saving_ = worth_saving_ || (attended_ && !world_.towers.empty());
  for (auto& [seat, occupant] : occupants_) {
    if (!occupant.screen) continue;
    occupant.screen->stale = true;
    append(occupant.screen->news, world_.events);
  }
  append(unrecorded_, world_.events);
  world_.events.clear();
}

std::optional<Duration> Siege::next_step() const {
  const auto is_at_play = [](const auto& entry) { return entry.second.player && entry.second.screen; };
  if (world_.result != Result::open || world_.paused) return std::nullopt;
  if (attended_ && std::ranges::none_of(occupants_, is_at_play)) return std::nullopt;
  return Duration(world_.scenario.step()) / (1 << world_.haste);
}

bool Siege::write_view(Seat seat, Buffer& out) {
  auto& [player, screen, person] = occupants_.at(seat);
  if (!screen || !std::exchange(screen->stale, false)) return false;
  if (std::exchange(screen->has_match_info, true)) {
    write_update(world_, screen->news, out);
  } else {
    write_opening(world_.scenario, player, world_, out);
  }
  screen->news.clear();
  return true;
}

bool Siege::is_playing(Seat seat) const {
  return index(seat) < most_players && world_.result == Result::open;
}

Standing Siege::standing(Seat /*seat*/) const {
  if (world_.result == Result::open) return {};
  return {.won = world_.result == Result::won, .tallies = {{"kills", world_.kills}}};
}

std::optional<Outcome> Siege::outcome() const {
  if (world_.result == Result::open) return std::nullopt;
  return Outcome{world_.tick,
                 world_.result == Result::won ? std::optional<std::string>("defenders") : std::nullopt};
}

std::unique_ptr<Recorder> Siege::recorder() { return std::make_unique<SiegeRecorder>(world_, unrecorded_); }

std::uint64_t Siege::state_hash() const {
  Buffer state;
  write_update(world_, {}, state);
  StateHash hash;
  hash.add(world_.seed);
  for (const std::uint8_t byte : state) hash.add(byte);
  return hash.value();
}

void Siege::report(nlohmann::json& object) const {
  std::map<std::string, int> built;
  for (const Tower& tower : world_.towers) ++built[world_.scenario[tower.kind].id];
  object.update({{"won", world_.result == Result::won},
                 {"score", world_.score},
                 {"castle", world_.castle},
                 {"stars", stars_of(world_.scenario, world_)},
                 {"waves", world_.waves_begun},
                 {"kills", world_.kills},
                 {"towers", built}});
}

}  // namespace parlor::towers
