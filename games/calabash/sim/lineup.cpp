#include "calabash/sim/lineup.hpp"

#include "core/random.hpp"

namespace parlor::calabash {

namespace {

/// An event that does not apply in the player's state changes nothing.
void transition(Player& player, SeatEvent event) {
  player.state = next_state(player.state, event).value_or(player.state);
}

}  // namespace

Lineup::Lineup(const Rules& rules, std::uint64_t seed) : rules_(&rules), seed_(seed) {
  for (const Side side : both_sides) {
    players_[index(side)] = {.side = side, .formation = rules.default_formation()};
  }
}

void Lineup::join(Seat seat, const Entrant& entrant) {
  Player& player = players_[index(seat)];
  transition(player, SeatEvent::join);
  player.name = entrant.name;
  player.leads = entrant.leads;
}

void Lineup::leave(Seat seat) {
  Player& player = players_[index(seat)];
  transition(player, SeatEvent::leave);
  if (player.state == SeatState::vacant) {
    player = {.side = player.side, .formation = rules_->default_formation()};
  }
}

void Lineup::pick(Seat seat, const Pick& pick) {
  Player& picker = players_[index(seat)];
  Player& rival = players_[1 - index(seat)];
  if (picker.state != SeatState::connecting && picker.state != SeatState::ready) return;
  transition(picker, pick.ready ? SeatEvent::ready : SeatEvent::unready);
  picker.side = pick.side;
  picker.chose_side = true;
  picker.formation = pick.formation;
  if (rival.side != pick.side) return;

  const bool picker_wins = !rival.chose_side || (picker.leads && !rival.leads);
  Player& loser = picker_wins ? rival : picker;
  loser.side = other(pick.side);
  if (loser.chose_side) {
    loser.formation = rules_->default_formation();
    ++loser.times_overruled;
  }
}

bool Lineup::can_begin() const {
  return std::ranges::all_of(players_, [](const Player& player) {
    return player.state == SeatState::vacant || player.state == SeatState::ready;
  });
}

void Lineup::begin() {
  for (Player& player : players_) {
    if (!player.name) {
      Random random = Random::stream(seed_, "formation", index(player.side));
      player.formation = rules_->formations[random.below(rules_->formations.size())].cells;
      transition(player, SeatEvent::ready);
    }
    transition(player, SeatEvent::begin);
  }
}

void Lineup::finish(Side winner) {
  for (Player& player : players_)
    transition(player, player.side == winner ? SeatEvent::win : SeatEvent::lose);
}

}  // namespace parlor::calabash
