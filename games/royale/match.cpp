#include "royale/match.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/prefetch.hpp"
#include "royale/shared/join_codec.hpp"
#include "royale/shared/view_codec.hpp"
#include "royale/sim/goals.hpp"
#include "royale/sim/recorder.hpp"
#include "royale/sim/statistics.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

using namespace std::chrono_literals;

/// Added to the round trip for lag compensation: the shooter's interpolation delay and command queueing.
constexpr Duration client_side_lag = 110ms;
/// How long a kill-cam runs on after the death.
constexpr float kill_cam_tail_seconds = 0.6F;

/// How many seats are on one side, where sides never change.
int side_size(const World& world) {
  return world.goal == Goal::infection ? 1 : static_cast<int>(world.teams[0].members.size());
}

MatchInfo match_info_of(const World& world) {
  return {world.rules, world.map->landscape(), side_size(world), world.goal, world.flight};
}

}  // namespace

RoyaleMatch::RoyaleMatch(World world, std::optional<Difficulty> difficulty)
    : SeatedMatch({.seats = static_cast<int>(world.seats.size())},
                  {StandInPolicy::When::while_absent, world.rules.stand_in_time}),
      world_(std::move(world)),
      match_info_(encode_join(match_info_of(world_))),
      paths_(world_.map->walls().width(), world_.map->walls().height()),
      kill_cams_(world_.rules) {
  seats_.reserve(world_.seats.size());
  for (const Seat seat : world_.seats) {
    const std::size_t group = world_.goal == Goal::war ? index(seat) % side_size(world_) : team_of(seat);
    const auto level = difficulty.value_or(static_cast<Difficulty>(group % difficulty_names.size()));
    seats_.push_back(
        {.memory = Terrain(*world_.map, Condition::intact),
         .bot = Bot(world_.rules, *world_.map,
                    {world_.goal, static_cast<int>(world_.seats.size()), world_.flight},
                    world_[seat].body.position, level, Random::stream(world_.seed, "bot", index(seat)))});
  }
}

/// A latecomer takes over from a bot, until the zone first moves. Where the dead return, it never does.
std::optional<Seat> RoyaleMatch::choose_seat(const Entrant& entrant) {
  const bool too_late = world_.over() || world_.zone.phase > 0 || world_.tick > world_.zone.schedule.starts;
  const bool has_had_life = entrant.person && people_.contains(*entrant.person) && !has_respawns(world_.goal);
  if (too_late || has_had_life) return std::nullopt;
  return best_vacant_seat([&](Seat seat) {
    const bool is_down = world_[seat].body.life != Life::standing && !has_respawns(world_.goal);
    if (is_down || world_[seat].outfit == dummy_outfit) return 0;
    return team_of(seat) == entrant.team ? 2 : 1;
  });
}

int RoyaleMatch::team_of(Seat seat) const { return static_cast<int>(index(seat)) / side_size(world_); }

void RoyaleMatch::on_join(Seat seat, const Entrant& entrant) {
  if (entrant.person) people_.insert(*entrant.person);
  world_[seat].name = entrant.name;
  seats_[index(seat)].kill_cam.clear();
  if (!is_taken(world_[seat].leader)) lead_squad(world_, seat);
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
  } else if (world_[seat].outfit == dummy_outfit) {
    orders_.push_back({seat, dummy_command(world_, seat)});
  } else if (body.life == Life::dead || !is_bot(seat)) {
    orders_.push_back({seat, idle});
  } else {
    auto& [memory, bot, kill_cam, kill_cam_of] = seats_[index(seat)];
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
  if (world_.is_view_tick() && !participants().empty()) cut_kill_cams();
}

void RoyaleMatch::cut_kill_cams() {
  kill_cams_.record(world_);
  for (const Participant& participant : participants()) {
    const Player& player = world_[participant.seat];
    if (player.alive()) continue;
    SeatData& data = seats_[index(participant.seat)];
    const bool is_due =
        world_.over() || world_.tick - player.died_at >= world_.rules.ticks(kill_cam_tail_seconds);
    if (!is_due || std::exchange(data.kill_cam_of, player.died_at) == player.died_at) continue;
    data.kill_cam.clear();
    if (const auto killer = player.downed_by.attacker)
      encode_kill_cam(kill_cams_.clip(world_, *killer, participant.seat), data.kill_cam);
  }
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
  // Only once the whole team is out does it show nothing that somebody could use.
  if (!client.has_kill_cam && (world_.over() || !world_[seat].alive()) && rank_of(world_, seat) > 0) {
    const Buffer& kill_cam = seats_[index(seat)].kill_cam;
    client.has_kill_cam =
        !kill_cam.empty() && (world_.over() || seats_[index(seat)].kill_cam_of == world_[seat].died_at);
    if (client.has_kill_cam) {
      out.insert(out.end(), kill_cam.begin(), kill_cam.end());
      out.push_back(std::to_underlying(MessageKind::kill_cam));
      return true;
    }
  }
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
  return !world_.over() &&
         (has_respawns(world_.goal) || std::ranges::any_of(world_[world_[seat].team].members, living_person));
}

Standing RoyaleMatch::standing(Seat seat) const {
  const Player& player = world_[seat];
  if (world_.goal == Goal::practice) return {};
  const int rank = rank_of(world_, seat);
  return {rank == 1, {{"kills", player.kills}, {"damage", round_to_int(player.damage_dealt)}}, rank};
}

std::vector<Suspicion> RoyaleMatch::suspicions(Seat seat) const {
  return aim_monitors_.empty() ? std::vector<Suspicion>() : aim_monitors_[index(seat)].suspicions();
}

std::optional<Outcome> RoyaleMatch::outcome() const {
  if (!finished()) return std::nullopt;
  return Outcome{since_start(world_.tick), winner_of(world_)};
}

std::unique_ptr<Recorder> RoyaleMatch::recorder() {
  return std::make_unique<WorldRecorder>(world_, encode_match_info(match_info_of(world_)));
}

MatchStatistics RoyaleMatch::statistics() const {
  MatchStatistics statistics = statistics_of(world_);
  for (const Seat seat : world_.seats) {
    const std::string_view level = difficulty_names[index(seats_[index(seat)].bot.difficulty())];
    statistics.wins[std::string(level) + " bots"] |= rank_of(world_, seat) == 1;
  }
  if (world_.goal == Goal::war || world_.goal == Goal::infection) {
    for (const Score& side : world_.scores.teams) statistics.wins[side.name] = side.name == winner_of(world_);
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
         {"rank", rank_of(world_, seat)},
         {"kills", player.kills},
         {"seconds", since_start(player.alive() ? world_.tick : player.died_at) / world_.rules.tick_rate},
         {"died_of", died_of}});
    if (world_.goal == Goal::survive) continue;
    object["players"].back().update({{"deaths", player.deaths}, {"score", world_[player.team].score}});
  }
}

}  // namespace parlor::royale
