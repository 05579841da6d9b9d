#include "royale/match.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/prefetch.hpp"
#include "royale/shared/match_info.hpp"
#include "royale/shared/view_codec.hpp"
#include "royale/sim/recorder.hpp"
#include "royale/sim/statistics.hpp"

namespace parlor::royale {

namespace {

using namespace std::chrono_literals;

/// Added to the round trip for lag compensation: the shooter's interpolation delay and command queueing.
constexpr Duration client_side_lag = 110ms;

}  // namespace

RoyaleMatch::RoyaleMatch(World world, std::optional<Difficulty> difficulty)
    : SeatedMatch({.seats = static_cast<int>(world.seats.size())},
                  {StandInPolicy::When::while_absent, world.rules.stand_in_time}),
      world_(std::move(world)),
      match_info_(encode_match_info(
          {world_.rules, world_.map->landscape(), static_cast<int>(world_.teams[0].members.size())})),
      paths_(world_.map->walls().width(), world_.map->walls().height()) {
  seats_.reserve(world_.seats.size());
  for (const Seat seat : world_.seats) {
    const auto level =
        difficulty.value_or(static_cast<Difficulty>(index(world_[seat].team) % difficulty_names.size()));
    seats_.push_back({.memory = Terrain(*world_.map, Condition::intact),
                      .bot = Bot(world_.rules, *world_.map, world_[seat].body.position, level,
                                 Random::stream(world_.seed, "bot", index(seat)))});
  }
}

/// A latecomer takes over from a bot, until the zone first moves.
std::optional<Seat> RoyaleMatch::choose_seat(const Entrant& entrant) {
  const bool too_late = world_.over() || world_.zone.phase > 0 || world_.tick > world_.zone.schedule.starts;
  if (too_late || (entrant.person && people_.contains(*entrant.person))) return std::nullopt;
  return best_vacant_seat([&](Seat seat) {
    if (world_[seat].body.life != Life::standing) return 0;
    return std::cmp_equal(index(world_[seat].team), entrant.team) ? 2 : 1;
  });
}

void RoyaleMatch::on_join(Seat seat, const Entrant& entrant) {
  if (entrant.person) people_.insert(*entrant.person);
  world_[seat].name = entrant.name;
  if (!aim_monitors_.empty()) aim_monitors_[index(seat)] = {};
}

bool RoyaleMatch::input(Seat seat, Bytes message) {
  if (!decode_commands(message, decoded_)) return false;
  if (ClientState* client = client_at(seat)) client->commands.add(decoded_);
  return true;
}

void RoyaleMatch::note_latency(Seat seat, Duration round_trip) {
  const float seconds = std::chrono::duration<float>(round_trip + client_side_lag).count();
  world_[seat].lag = world_.rules.ticks(seconds);
  if (!aim_monitors_.empty())
    aim_monitors_[index(seat)].set_round_trip(
        world_.rules.ticks(std::chrono::duration<float>(round_trip).count()));
}

void RoyaleMatch::collect_orders(Seat seat) {
  const Body& body = world_[seat].body;
  const Command idle{.aim = body.aim};
  if (ClientState* client = client_at(seat)) {
    const std::size_t first = orders_.size();
    client->commands.take(seat, idle, since_start(world_.tick + 1) % world_.rules.send_interval == 0,
                          orders_);
    if (aim_monitors_.empty()) return;
    for (const auto& [same_seat, command] : std::span(orders_).subspan(first)) {
      // The world is a tick short of the one in which the command is run.
      const Ticks rewind = std::max(0, rewind_for(world_, world_[seat], command, world_.tick + 1) - 1);
      aim_monitors_[index(seat)].watch(world_, seat, command, rewind);
    }
  } else if (body.life == Life::dead || !is_bot(seat)) {
    orders_.push_back({seat, idle});
  } else {
    auto& [memory, bot] = seats_[index(seat)];
    // Bots take turns to think, so that every tick costs about the same.
    const auto view_number = static_cast<std::size_t>(since_start(world_.tick) / world_.rules.send_interval);
    if (world_.is_view_tick() && (view_number + index(seat)) % Bot::views_per_thought == 0) {
      build_snapshot(world_, seat, memory, workspace_.vision, workspace_.snapshot);
      bot.think(workspace_.snapshot, memory, paths_);
    }
    orders_.push_back({seat, bot.act(body, world_.tick)});
  }
}

void RoyaleMatch::prefetch() const {
  for (const Participant& participant : participants()) prefetch_lines(&participant, 3);
  for (const Player& player : world_.players) prefetch_lines(&player, 3);
  for (const Player& player : world_.players) {
    world_.map->prefetch_around(player.body.position);
    parlor::prefetch(player.trail[world_.tick + 1]);
  }
}

void RoyaleMatch::on_step() {
  orders_.clear();
  for (const Seat seat : world_.seats) collect_orders(seat);
  royale::step(world_, orders_, workspace_.vision);
}

std::optional<Duration> RoyaleMatch::next_step() const {
  if (finished()) return std::nullopt;
  return Duration(1s) / world_.rules.tick_rate;
}

bool RoyaleMatch::write_match_info(Seat /*seat*/, ClientState& /*client*/, Buffer& out) {
  out.insert(out.end(), match_info_.begin(), match_info_.end());
  out.push_back(std::to_underlying(MessageKind::match_info));
  return true;
}

bool RoyaleMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  if (!client.views.due(world_)) return false;
  prefetch_views_after(seat);
  client.views.write(world_, seats_[index(seat)].memory, workspace_, client.commands.take_done(), out);
  if (!aim_monitors_.empty()) aim_monitors_[index(seat)].see(client.views.last_sent());
  out.push_back(std::to_underlying(MessageKind::view));
  return true;
}

/// With many players or many rooms, what a view reads has left the cache since the last one. Views are mostly
/// asked for in order of seat, so each follows one pointer further for each of the next three.
void RoyaleMatch::prefetch_views_after(Seat seat) const {
  const std::size_t next = index(seat) + 1;
  if (next + 2 >= seats_.size()) return;
  parlor::prefetch(world_.players[next + 2]);
  const Player& soon = world_.players[next + 1];
  parlor::prefetch(world_.map->vicinity_of(soon.body.position));
  parlor::prefetch(world_[soon.team]);
  // In a full room, where this matters, a participant's index is their seat.
  const auto people = participants();
  if (next + 1 >= people.size()) return;
  parlor::prefetch(people[next + 1]);
  if (const auto& client = people[next].client) client->views.prefetch_state(world_);
}

/// A dead player is still playing while a person on their team lives, but does not wait for bots.
bool RoyaleMatch::is_playing(Seat seat) const {
  const auto living_person = [this](Seat mate) { return is_taken(mate) && world_[mate].alive(); };
  return !world_.over() && std::ranges::any_of(world_[world_[seat].team].members, living_person);
}

Standing RoyaleMatch::standing(Seat seat) const {
  const Player& player = world_[seat];
  return {world_[player.team].rank == 1,
          {{"kills", player.kills}, {"damage", round_to_int(player.damage_dealt)}},
          world_[player.team].rank};
}

std::vector<Suspicion> RoyaleMatch::suspicions(Seat seat) const {
  return aim_monitors_.empty() ? std::vector<Suspicion>() : aim_monitors_[index(seat)].suspicions();
}

std::optional<Outcome> RoyaleMatch::outcome() const {
  if (!finished()) return std::nullopt;
  return Outcome{since_start(world_.tick), winner_of(world_)};
}

std::unique_ptr<Recorder> RoyaleMatch::recorder() {
  return std::make_unique<WorldRecorder>(world_, match_info_);
}

MatchStatistics RoyaleMatch::statistics() const {
  MatchStatistics statistics = statistics_of(world_);
  for (const Seat seat : world_.seats) {
    const std::string_view level = difficulty_names[index(seats_[index(seat)].bot.difficulty())];
    statistics.wins[std::string(level) + " bots"] |= world_[world_[seat].team].rank == 1;
  }
  return statistics;
}

void RoyaleMatch::report(nlohmann::json& object) const {
  object["seconds"] = since_start(world_.tick) / world_.rules.tick_rate;
  for (const Seat seat : world_.seats) {
    const Player& player = world_[seat];
    nlohmann::json died_of;
    if (!player.alive())
      died_of = player.downed_by.cause == Cause::weapon ? world_.rules[player.downed_by.weapon].id : "zone";
    object["players"].push_back(
        {{"name", player.name},
         {"team", index(player.team)},
         {"difficulty", difficulty_names[index(seats_[index(seat)].bot.difficulty())]},
         {"rank", world_[player.team].rank},
         {"kills", player.kills},
         {"seconds", since_start(player.alive() ? world_.tick : player.died_at) / world_.rules.tick_rate},
         {"died_of", died_of}});
  }
}

}  // namespace parlor::royale
