#include "calabash/sim/lineup.hpp"

#include "calabash/sim/step.hpp"
#include "core/random.hpp"

namespace parlor::calabash {

namespace {

/// An event that does not apply in the player's state changes nothing.
void transition(Player& player, SeatEvent event) {
  player.state = next_state(player.state, event).value_or(player.state);
}

void enter_fight(Player& player) {
  transition(player, SeatEvent::ready);
  transition(player, SeatEvent::begin);
}

bool is_on(const Player& player, Side side) {
  return player.state != SeatState::vacant && player.side == side;
}

}  // namespace

Lineup::Lineup(const Rules& rules, std::uint64_t seed)
    : rules_(&rules),
      seed_(seed),
      players_(rules.seats_of(Side::calabash) + rules.seats_of(Side::monsters)) {}

int Lineup::people_on(Side side) const {
  return static_cast<int>(
      std::ranges::count_if(players_, [&](const Player& one) { return is_on(one, side); }));
}

const Player* Lineup::captain_of(Side side) const {
  const Player* captain = nullptr;
  for (const Player& player : players_) {
    if (is_on(player, side) && (captain == nullptr || (player.leads && !captain->leads))) captain = &player;
  }
  return captain;
}

bool Lineup::is_open(Seat seat) const {
  return (*this)[seat].state == SeatState::vacant && !winner_ && !(has_begun_ && rules_->scenario.is_duel());
}

void Lineup::join(Seat seat, const Entrant& entrant) {
  const int monsters = people_on(Side::monsters);
  const bool joins_monsters =
      monsters < std::min(people_on(Side::calabash), rules_->seats_of(Side::monsters));
  Player& player = players_[index(seat)];
  player = {.name = entrant.name,
            .leads = entrant.leads,
            .side = joins_monsters ? Side::monsters : Side::calabash,
            .formation = rules_->default_formation()};
  transition(player, SeatEvent::join);
  if (has_begun_) enter_fight(player);
  assign_heroes();
}

void Lineup::leave(Seat seat) {
  Player& player = players_[index(seat)];
  transition(player, SeatEvent::leave);
  // In a duel the computer fights on in their name.
  if (player.state == SeatState::fighting && !rules_->scenario.is_duel()) player = {};
}

void Lineup::pick(Seat seat, const Pick& pick) {
  Player& picker = players_[index(seat)];
  if (has_begun_ || picker.state == SeatState::vacant) return;
  transition(picker, pick.ready ? SeatEvent::ready : SeatEvent::unready);
  picker.side = rules_->seats_of(pick.side) > 0 ? pick.side : other(pick.side);
  picker.chose_side = true;
  picker.formation = pick.formation;
  if (people_on(picker.side) > rules_->seats_of(picker.side)) {
    const auto yields = [&](const Player& rival) {
      return is_on(rival, picker.side) && (!rival.chose_side || (picker.leads && !rival.leads));
    };
    const auto rival = std::ranges::find_if(players_, yields);
    Player& loser = rival != players_.end() ? *rival : picker;
    loser.side = other(loser.side);
    if (loser.chose_side) {
      loser.formation = rules_->default_formation();
      ++loser.times_overruled;
    }
    if (loser.hero && side_of(*loser.hero) != loser.side) loser.hero.reset();
  }
  if (pick.hero && is_free(*pick.hero, picker.side)) picker.hero = pick.hero;
  assign_heroes();
}

bool Lineup::is_free(UnitId hero, Side side) const {
  const auto has_it = [&](const Player& one) { return is_on(one, side) && one.hero == hero; };
  return side_of(hero) == side && (*rules_)[hero].casting == Casting::present &&
         std::ranges::none_of(players_, has_it);
}

/// Whoever has none on their side gets the usual one, or the next that is free.
void Lineup::assign_heroes() {
  for (Player& player : players_) {
    if (player.state == SeatState::vacant || (player.hero && side_of(*player.hero) == player.side)) continue;
    const std::size_t usual = place_in_squad(rules_->steered_first[index(player.side)]);
    player.hero.reset();
    for (std::size_t ahead = 0; ahead < squad_size && !player.hero; ++ahead) {
      const UnitId hero = squad_of(player.side)[(usual + ahead) % squad_size];
      if (is_free(hero, player.side)) player.hero = hero;
    }
  }
}

void Lineup::begin() {
  has_begun_ = true;
  for (Player& player : players_) {
    if (player.state != SeatState::vacant) enter_fight(player);
  }
}

void Lineup::finish(Side winner) {
  winner_ = winner;
  for (Player& player : players_)
    transition(player, player.side == winner ? SeatEvent::win : SeatEvent::lose);
}

/// That of the one of its people who is least far on.
SeatState Lineup::state_of(Side side) const {
  std::optional<SeatState> least;
  for (const Player& player : players_) {
    if (is_on(player, side)) least = std::min(least.value_or(player.state), player.state);
  }
  if (least || !has_begun_) return least.value_or(SeatState::vacant);
  if (!winner_) return SeatState::fighting;
  return winner_ == side ? SeatState::won : SeatState::lost;
}

std::vector<Pilot> Lineup::pilots() const {
  std::vector<Pilot> all;
  for (std::size_t seat = 0; seat < players_.size(); ++seat) {
    const Player& player = players_[seat];
    if (player.state == SeatState::vacant) continue;
    all.push_back({static_cast<PilotId>(seat),
                   player.side,
                   player.name,
                   player.state >= SeatState::ready,
                   &player == captain_of(player.side),
                   {.times_overruled = player.times_overruled}});
  }
  const int each = std::max({1, people_on(Side::calabash), people_on(Side::monsters)});
  for (const Side side : both_sides) {
    for (int number = 0; number < each - people_on(side); ++number)
      all.push_back({computer_pilot(side, number), side});
  }
  return all;
}

void Lineup::apply_to(World& world) const {
  for (const Side side : both_sides) {
    const Player* captain = captain_of(side);
    world[side].name = captain != nullptr ? captain->name : "";
    world[side].state = state_of(side);
    if (world.tick > 0) continue;
    const std::size_t drawn =
        Random::stream(seed_, "formation", index(side)).below(rules_->formations.size());
    world.deploy(side,
                 captain != nullptr ? captain->formation : rules_->formations[has_begun_ ? drawn : 0].cells);
  }
  std::vector<Pilot> all = pilots();
  for (Pilot& pilot : all) {
    const auto hero = pilot.is_person() ? players_[index(pilot.id)].hero : std::nullopt;
    const Pilot* before = world.tick > 0 ? world.pilot(pilot.id) : nullptr;
    world.pilot_states[index(pilot.id)].hero = hero;
    if (before != nullptr) {
      pilot.selection = before->selection;
    } else if (hero && (world.tick == 0 || world.is_free_for(pilot, *hero))) {
      pilot.selection.steered = hero;
    }
  }
  world.pilots = std::move(all);
  pass_control(world);
}

}  // namespace parlor::calabash
