#include "towers/match.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/hash.hpp"
#include "towers/rules/recorder.hpp"
#include "towers/shared/codec.hpp"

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

Siege::Siege(World world, const StandIn& stand_in, Services& services)
    : world_(std::move(world)), archive_(services) {
  if (!stand_in.idle) bot_.emplace(world_.scenario, stand_in.thrift, stand_in.only);
}

std::optional<Seat> Siege::join(const Entrant& entrant) {
  // The first seats are the players', and the rest the watchers'.
  const bool plays = entrant.role == Role::player;
  const std::size_t end = most_players + (plays ? 0 : most_watchers);
  for (std::size_t number = plays ? 0 : most_players; number < end; ++number) {
    const auto [place, was_free] = occupants_.try_emplace(static_cast<Seat>(number));
    if (!was_free) continue;
    if (plays) {
      place->second.player = static_cast<PlayerId>(number);
      seat_player(world_, *place->second.player, entrant.name);
      archive_.enrol(*place->second.player, entrant.person);
      attended_ = true;
      bot_.reset();
      publish();
    }
    return place->first;
  }
  return std::nullopt;
}

void Siege::connect(Seat seat) { occupants_.at(seat).screen = Screen{}; }

void Siege::disconnect(Seat seat) {
  occupants_.at(seat).screen.reset();
  keep();
}

void Siege::leave(Seat seat) {
  if (const auto player = occupants_.at(seat).player) {
    world_[*player].present = false;
    archive_.strike_off(*player);
  }
  occupants_.erase(seat);
  publish();
}

bool Siege::input(Seat seat, Bytes message) {
  const auto player = occupants_.at(seat).player;
  const auto order = decode_order(message);
  if (!player || !order) return false;
  // An honest screen can be a step behind, so an order that is not allowed is only ignored.
  if (obey(world_, *player, *order) == Verdict::allowed) publish();
  return true;
}

void Siege::receive(Ticket ticket, const JobResult& result) {
  archive_.receive(ticket, result, world_.scenario);
}

void Siege::wind_up() {
  if (worth_keeping_) archive_.close(world_.scenario, world_);
}

void Siege::keep() {
  if (worth_keeping_) archive_.keep(world_.scenario, world_);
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
  if (world_.result != Result::open || world_.tick % steps_between_saves == 0) keep();
}

void Siege::publish() {
  worth_keeping_ = worth_keeping_ || (attended_ && (!world_.towers.empty() || world_.result != Result::open));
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
  auto& [player, screen] = occupants_.at(seat);
  if (!screen || !std::exchange(screen->stale, false)) return false;
  if (std::exchange(screen->briefed, true)) {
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

std::optional<Buffer> Siege::snapshot() const { return write_saved_game(world_.scenario, world_); }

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
