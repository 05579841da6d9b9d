#include "royale/match.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/prefetch.hpp"
#include "royale/shared/match_info.hpp"
#include "royale/shared/view_codec.hpp"
#include "royale/sim/recorder.hpp"

namespace parlor::royale {

namespace {

using namespace std::chrono_literals;

/// Besides the round trip, a shooter sees the past by their interpolation delay and their commands' queueing.
constexpr Duration lag_beyond_the_network = 110ms;

}  // namespace

RoyaleMatch::RoyaleMatch(World world, std::optional<Difficulty> difficulty)
    : world_(std::move(world)),
      match_info_(encode_match_info(
          {world_.rules, world_.map->landscape(), static_cast<int>(world_.teams[0].members.size())})),
      paths_(world_.map->walls().width(), world_.map->walls().height()) {
  occupants_.reserve(world_.seats.size());
  for (const Seat seat : world_.seats) {
    const auto level =
        difficulty.value_or(static_cast<Difficulty>(index(world_[seat].team) % difficulty_names.size()));
    occupants_.push_back(
        {.memory = Terrain(*world_.map, Condition::intact),
         .bot = Bot(world_.rules, *world_.map, level, Random::stream(world_.seed, "bot", index(seat)))});
  }
}

std::optional<Seat> RoyaleMatch::join(const Entrant& entrant) {
  // A latecomer takes over from a bot until the zone first moves. A watcher would be a second pair of eyes.
  const bool too_late = world_.over() || world_.zone.phase > 0 || world_.tick > world_.zone.stage.starts;
  if (too_late || entrant.role != Role::player) return std::nullopt;
  if (entrant.person && !people_.insert(*entrant.person).second) return std::nullopt;

  std::optional<Seat> best;
  const auto wished = [&](Seat seat) { return std::cmp_equal(index(world_[seat].team), entrant.team); };
  for (const Seat seat : world_.seats) {
    const bool vacant = !occupants_[index(seat)].joined && world_[seat].body.life == Life::standing;
    if (vacant && (!best || (wished(seat) && !wished(*best)))) best = seat;
  }
  if (best) {
    occupants_[index(*best)].joined = true;
    world_[*best].name = entrant.name;
    disconnect(*best);
  }
  return best;
}

void RoyaleMatch::connect(Seat seat) { occupants_[index(seat)].screen.emplace(ViewStream(world_, seat)); }

void RoyaleMatch::disconnect(Seat seat) {
  Occupant& occupant = occupants_[index(seat)];
  occupant.screen.reset();
  occupant.bot_from = world_.tick + world_.rules.stand_in_time;
  world_[seat].lag = 0;
}

void RoyaleMatch::leave(Seat seat) {
  disconnect(seat);
  occupants_[index(seat)].joined = false;
  occupants_[index(seat)].bot_from = world_.tick;
}

bool RoyaleMatch::input(Seat seat, Bytes message) {
  if (!decode_commands(message, decoded_)) return false;
  if (auto& screen = occupants_[index(seat)].screen) screen->commands.add(decoded_);
  return true;
}

void RoyaleMatch::note_latency(Seat seat, Duration round_trip) {
  const float seconds = std::chrono::duration<float>(round_trip + lag_beyond_the_network).count();
  world_[seat].lag = world_.rules.ticks(seconds);
}

void RoyaleMatch::give_orders(Seat seat) {
  Occupant& occupant = occupants_[index(seat)];
  const Body& body = world_[seat].body;
  const Command idle{.aim = body.aim};
  if (occupant.screen) {
    occupant.screen->commands.take(seat, idle, orders_);
  } else if (body.life == Life::dead || world_.tick < occupant.bot_from) {
    orders_.push_back({seat, idle});
  } else {
    // Bots take turns to look, so that every tick costs about the same.
    const auto view_number = static_cast<std::size_t>(since_start(world_.tick) / world_.rules.send_interval);
    if (world_.is_view_tick() && (view_number + index(seat)) % Bot::views_per_thought == 0) {
      build_snapshot(world_, seat, occupant.memory, workspace_.vision, workspace_.snapshot);
      occupant.bot.think(workspace_.snapshot, occupant.memory, paths_);
    }
    orders_.push_back({seat, occupant.bot.act(body, world_.tick)});
  }
}

void RoyaleMatch::step() {
  if (finished()) return;
  orders_.clear();
  for (const Seat seat : world_.seats) give_orders(seat);
  royale::step(world_, orders_, workspace_.vision);
}

std::optional<Duration> RoyaleMatch::next_step() const {
  if (finished()) return std::nullopt;
  return Duration(1s) / world_.rules.tick_rate;
}

bool RoyaleMatch::write_view(Seat seat, Buffer& out) {
  Occupant& occupant = occupants_[index(seat)];
  if (!occupant.screen) return false;
  ClientState& screen = *occupant.screen;
  if (!std::exchange(screen.has_match_info, true)) {
    out.insert(out.end(), match_info_.begin(), match_info_.end());
    out.push_back(std::to_underlying(MessageKind::match_info));
    return true;
  }
  if (!screen.views.due(world_)) return false;
  get_ready_for_views_after(seat);
  screen.views.write(world_, occupant.memory, workspace_, screen.commands.take_done(), out);
  out.push_back(std::to_underlying(MessageKind::view));
  return true;
}

/// With many players or many rooms, what a view reads has left the cache since the last one. Views are mostly
/// asked for in order of seat, so each follows one pointer further for each of the next three.
void RoyaleMatch::get_ready_for_views_after(Seat seat) const {
  const std::size_t next = index(seat) + 1;
  if (next + 2 >= occupants_.size()) return;
  prefetch(world_.players[next + 2]);
  const Player& soon = world_.players[next + 1];
  prefetch(world_.map->vicinity_of(soon.body.position));
  prefetch(world_[soon.team]);
  prefetch(occupants_[next + 1].screen);
  if (const auto& screen = occupants_[next].screen) screen->views.get_ready(world_);
}

/// The dead need not wait for bots to finish for them, but do wait for a friend.
bool RoyaleMatch::is_playing(Seat seat) const {
  const auto living_person = [this](Seat mate) {
    return occupants_[index(mate)].joined && world_[mate].alive();
  };
  return !world_.over() && std::ranges::any_of(world_[world_[seat].team].members, living_person);
}

Standing RoyaleMatch::standing(Seat seat) const {
  const Player& player = world_[seat];
  return {world_[player.team].rank == 1,
          {{"kills", player.kills}, {"damage", round_to_int(player.damage_dealt)}}};
}

std::optional<Outcome> RoyaleMatch::outcome() const {
  if (!finished()) return std::nullopt;
  return Outcome{since_start(world_.tick), winner_of(world_)};
}

std::unique_ptr<Recorder> RoyaleMatch::recorder() {
  return std::make_unique<WorldRecorder>(world_, match_info_);
}

void RoyaleMatch::report(nlohmann::json& object) const {
  object["seconds"] = since_start(world_.tick) / world_.rules.tick_rate;
  for (const Seat seat : world_.seats) {
    const Player& player = world_[seat];
    nlohmann::json died_of;
    if (!player.alive())
      died_of = player.felled_by.cause == Cause::weapon ? world_.rules[player.felled_by.weapon].id : "zone";
    object["players"].push_back(
        {{"name", player.name},
         {"team", index(player.team)},
         {"difficulty", difficulty_names[index(occupants_[index(seat)].bot.difficulty())]},
         {"rank", world_[player.team].rank},
         {"kills", player.kills},
         {"seconds", since_start(player.alive() ? world_.tick : player.died_at) / world_.rules.tick_rate},
         {"died_of", died_of}});
  }
}

}  // namespace parlor::royale
