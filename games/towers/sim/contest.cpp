#include "towers/sim/contest.hpp"

#include <tuple>
#include <utility>

#include "core/random.hpp"
#include "towers/shared/side.hpp"

namespace parlor::towers {

Contest::Contest(const Scenario& scenario, std::size_t side_count, std::uint64_t seed)
    : boards(side_count, World(scenario, seed)), last_targets_(side_count) {
  for (std::size_t side = 0; side < side_count; ++side) last_targets_[side] = side;
}

/// Sends are delivered before any board moves, so the order of the sides gives none an advantage.
void Contest::step() {
  for (std::size_t side = 0; side < boards.size(); ++side) {
    for (const Dispatch& dispatch : std::exchange(boards[side].dispatches, {})) deliver(side, dispatch);
  }
  for (World& board : boards) {
    if (board.result == Result::open) {
      towers::step(board);
    } else {
      ++board.tick;
    }
  }
  rank_sides();
}

std::optional<std::size_t> Contest::winner() const {
  const auto found = std::ranges::find(boards, Result::won, &World::result);
  return found != boards.end() ? std::optional<std::size_t>(found - boards.begin()) : std::nullopt;
}

std::size_t Contest::target_of(std::size_t sender, const Dispatch& dispatch) {
  const auto is_rival = [&](std::size_t side) {
    return side != sender && side < boards.size() && boards[side].result == Result::open;
  };
  if (dispatch.side && is_rival(*dispatch.side)) return *dispatch.side;
  // While the match goes on, there is a rival.
  std::size_t& turn = last_targets_[sender];
  turn = (turn + 1) % boards.size();
  while (!is_rival(turn)) turn = (turn + 1) % boards.size();
  return turn;
}

void Contest::deliver(std::size_t sender, const Dispatch& dispatch) {
  const std::size_t side = target_of(sender, dispatch);
  World& target = boards[side];
  const Map& map = target.scenario.map;
  const SendKind& send = target.scenario.sends[dispatch.send];
  auto queue = std::ranges::find(target.arrivals, dispatch.send, &Arrival::send);
  if (queue == target.arrivals.end()) queue = target.arrivals.insert(queue, {dispatch.send});
  add_to(queue->count, send.count);
  target.events.push_back(
      {Event::Kind::incoming, map.gate(), index(send.enemy), send.count, static_cast<int>(sender)});
  boards[sender].events.push_back(
      {Event::Kind::sent, map.castle(), dispatch.send, send.count, static_cast<int>(side)});
}

/// Sides that end in the same step go by their castle, then by their income, and then by lot.
void Contest::rank_sides() {
  const World& first = boards.front();
  const bool is_over = first.tick >= first.scenario.terms.longest ||
                       std::ranges::count(boards, Result::open, &World::result) <= 1;
  std::vector<std::tuple<int, int, std::uint64_t, std::size_t>> ended;
  for (std::size_t side = 0; side < boards.size(); ++side) {
    const World& board = boards[side];
    if (board.place == 0 && (is_over || board.result == Result::lost))
      ended.emplace_back(board.castle, income_of(board), Random::stream(first.seed, "lot", side).next(),
                         side);
  }
  std::ranges::sort(ended);
  auto place = static_cast<int>(std::ranges::count(boards, 0, &World::place));
  for (const auto& entry : ended) {
    World& board = boards[std::get<3>(entry)];
    board.place = place--;
    board.result = board.place == 1 ? Result::won : Result::lost;
  }
}

}  // namespace parlor::towers
