#include "towers/versus_match.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/hash.hpp"
#include "core/mapped.hpp"
#include "towers/sim/recorder.hpp"
#include "towers/sim/statistics.hpp"

namespace parlor::towers {

namespace {

/// A bot does not spend the coins of somebody whose page is still loading, or has just lost its connection.
constexpr int versus_grace_steps = 135;
/// Bots take turns to act, so that few plan in one step.
constexpr std::size_t bot_turns = 4;
/// Far more than a side can pay for, unless a pack makes towers free.
constexpr std::size_t most_bot_towers = 32;

std::string side_name(std::size_t side) { return "side " + std::to_string(side + 1); }

}  // namespace

Seating VersusMatch::seating_for(int players, int team_size) {
  const int sides =
      std::clamp((players + team_size - 1) / team_size, 2, static_cast<int>(most_players) / team_size);
  return {.seats = sides * team_size, .team_size = team_size, .watchers = 16, .bots = true};
}

VersusMatch::VersusMatch(Contest contest, Seating seating, Sending first_side, const MatchSetup& setup)
    : SeatedMatch(seating, {StandInPolicy::When::while_absent, versus_grace_steps}),
      contest_(std::move(contest)),
      team_size_(seating.team_size),
      unrecorded_events_(contest_.boards.size()) {
  const auto coverage = std::make_shared<Coverage>(contest_.boards.front().scenario.map);
  for (int seat = 0; seat < seating.seats; ++seat) {
    const auto [player, side, upgrades] = viewer_at(static_cast<Seat>(seat));
    World& board = contest_.boards[side];
    seat_player(board, player, "Bot " + std::to_string(seat + 1));
    bots_.emplace_back(
        board.scenario, coverage,
        BuildPlan{.seed = Random::stream(setup.seed, "bot", seat).next(), .most_towers = most_bot_towers},
        side == 0 ? first_side : Sending::mixed);
  }
  if (setup.keeps_statistics) statistics_ = begin_statistics(contest_.boards.front());
}

Viewer VersusMatch::viewer_at(Seat seat) const {
  return {static_cast<PlayerId>(index(seat) % team_size_), index(seat) / team_size_};
}

int VersusMatch::team_of(Seat seat) const {
  return is_player(seat) ? static_cast<int>(viewer_at(seat).side) : 0;
}

/// A person's own seat, or one beside those who asked for the same team, or one on a side with nobody.
std::optional<Seat> VersusMatch::choose_seat(const Entrant& entrant) {
  return best_vacant_seat([&](Seat seat) {
    if (entrant.person && last_person_in(seat) == entrant.person) return 4;
    if (!is_playing(seat)) return 0;
    const auto people = participants();
    const auto ally = std::ranges::find_if(people, [&](const Participant& one) {
      return is_player(one.seat) && team_of(one.seat) == team_of(seat);
    });
    return ally == people.end() ? 2 : ally->entrant.team == entrant.team ? 3 : 1;
  });
}

ClientState VersusMatch::make_client(Seat seat) const {
  return {.shown_side = static_cast<std::size_t>(team_of(seat))};
}

void VersusMatch::on_join(Seat seat, const Entrant& entrant) {
  const auto [player, side, upgrades] = viewer_at(seat);
  seat_player(contest_.boards[side], player, entrant.name);
  publish(side);
}

bool VersusMatch::input(Seat seat, Bytes message) {
  const auto order = decode_order(message);
  ClientState* client = client_at(seat);
  if (!order || (!is_player(seat) && order->kind != Order::Kind::look)) return false;
  if (order->kind == Order::Kind::look) {
    if (client != nullptr && order->choice < contest_.boards.size())
      *client = {.stale = true, .shown_side = order->choice};
    return true;
  }
  const auto [player, side, upgrades] = viewer_at(seat);
  if (apply_order(contest_.boards[side], player, *order) != Verdict::allowed) return true;
  if (order->kind != Order::Kind::point) {
    publish(side);
  } else if (client != nullptr) {
    client->pointer = pointer_at(order->point);
  }
  return true;
}

void VersusMatch::on_step() {
  for (std::size_t seat = 0; seat < bots_.size(); ++seat) {
    const auto [player, side, upgrades] = viewer_at(static_cast<Seat>(seat));
    World& board = contest_.boards[side];
    if (board.result != Result::open || !is_bot(static_cast<Seat>(seat))) continue;
    Bot::fight(board, player);
    if ((board.tick + seat) % bot_turns == 0) bots_[seat].shop(board, player);
  }
  // Those who are out need not wait long for the bots to finish.
  const auto plays_on = [&](const Participant& one) { return is_playing(one.seat); };
  const bool only_bots = has_had_player() && std::ranges::none_of(participants(), plays_on);
  for (World& board : contest_.boards) board.haste = only_bots ? most_haste : 0;
  contest_.step();
  for (std::size_t side = 0; side < contest_.boards.size(); ++side) publish(side);
}

void VersusMatch::publish(std::size_t side) {
  World& board = contest_.boards[side];
  for_each_client([&](Seat /*seat*/, ClientState& client) {
    if (client.shown_side != side) return;
    client.stale = true;
    append_events(client.events, board.events);
  });
  append_events(unrecorded_events_[side], board.events);
  if (statistics_ && side == 0) update_statistics(board, *statistics_);
  board.events.clear();
}

std::optional<Duration> VersusMatch::next_step() const {
  if (contest_.winner()) return std::nullopt;
  const World& board = contest_.boards.front();
  return Duration(board.scenario.step()) / (1 << board.haste);
}

Overview VersusMatch::overview_for(Seat seat, const ClientState& client) {
  Overview overview{.shown_side = client.shown_side, .sides = mapped(contest_.boards, [](const World& board) {
                                                       return side_of(board.scenario, board);
                                                     })};
  for_each_client([&](Seat other, const ClientState& state) {
    if (other != seat && state.pointer && viewer_at(other).side == client.shown_side)
      overview.pointers.push_back({viewer_at(other).player, *state.pointer});
  });
  return overview;
}

bool VersusMatch::write_match_info(Seat seat, ClientState& client, Buffer& out) {
  const World& board = contest_.boards[client.shown_side];
  write_opening(board.scenario, is_player(seat) ? std::optional(viewer_at(seat)) : std::nullopt,
                std::array{BoardRef{board}}, overview_for(seat, client), out);
  client = {.shown_side = client.shown_side};
  return true;
}

bool VersusMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  if (!std::exchange(client.stale, false)) return false;
  const World& board = contest_.boards[client.shown_side];
  towers::write_update(board.scenario, std::array{BoardRef{board, client.events}}, overview_for(seat, client),
                       out);
  client.events.clear();
  return true;
}

bool VersusMatch::is_playing(Seat seat) const {
  return is_player(seat) && contest_.boards[viewer_at(seat).side].result == Result::open;
}

Standing VersusMatch::standing(Seat seat) const {
  const auto [player, side, upgrades] = viewer_at(seat);
  const World& board = contest_.boards[side];
  return {.won = board.result == Result::won,
          .tallies = {{"kills", board.kills_by_player[index(player)]}},
          .place = board.place};
}

std::optional<Outcome> VersusMatch::outcome() const {
  const auto winner = contest_.winner();
  if (!winner) return std::nullopt;
  return Outcome{contest_.boards.front().tick, side_name(*winner)};
}

std::unique_ptr<Recorder> VersusMatch::recorder() {
  return std::make_unique<WorldRecorder>(contest_.boards, unrecorded_events_);
}

std::uint64_t VersusMatch::state_hash() const {
  StateHash hash;
  hash.add(contest_.boards.front().seed);
  for (const World& board : contest_.boards) {
    for (const std::uint8_t byte : state_of(board.scenario, board)) hash.add(byte);
  }
  return hash.value();
}

void VersusMatch::report(nlohmann::json& object) const {
  object["sides"] = mapped(contest_.boards, [](const World& board) {
    int sent = 0;
    for (const Player& player : board.players) sent += player.tally.sent;
    return nlohmann::json{{"place", board.place},       {"castle", board.castle},
                          {"waves", board.waves_begun}, {"sent", sent},
                          {"income", income_of(board)}, {"towers", board.towers.size()}};
  });
}

MatchStatistics VersusMatch::statistics() const {
  MatchStatistics statistics = statistics_.value();
  for (std::size_t side = 0; side < contest_.boards.size(); ++side)
    statistics.wins[side_name(side)] = contest_.winner() == side;
  return statistics;
}

}  // namespace parlor::towers
