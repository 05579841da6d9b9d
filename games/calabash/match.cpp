#include "calabash/match.hpp"

#include <nlohmann/json.hpp>

#include "calabash/sim/match_info_writer.hpp"
#include "calabash/sim/recorder.hpp"
#include "calabash/sim/snapshot_builder.hpp"
#include "calabash/sim/step.hpp"

namespace parlor::calabash {

Duel::Duel(const Rules& rules, Strengths strengths, std::uint64_t seed)
    : world_(rules),
      strengths_(strengths),
      seed_(seed),
      match_info_(write_match_info(rules)),
      seats_(rules, seed),
      squads_{Squad(rules, Side::calabash, seed), Squad(rules, Side::monsters, seed)} {
  show_seats();
}

std::optional<Seat> Duel::join(const Entrant& entrant) {
  if (visitors_.size() >= Seats::all.size() + most_watchers) return std::nullopt;
  std::optional<Seat> seat;
  if (entrant.role == Role::player) {
    seat = seats_.join(entrant);
  } else {
    std::size_t number = Seats::all.size();
    while (visitors_.contains(static_cast<Seat>(number))) ++number;
    seat = static_cast<Seat>(number);
  }
  if (seat) disconnect(*seat);
  return seat;
}

void Duel::connect(Seat seat) {
  visitors_[seat] = ClientState{};
  show_seats();
}

void Duel::disconnect(Seat seat) {
  visitors_[seat].reset();
  show_seats();
}

void Duel::leave(Seat seat) {
  visitors_.erase(seat);
  if (Seats::includes(seat)) seats_.leave(seat);
  show_seats();
}

bool Duel::input(Seat seat, Bytes message) {
  const auto command = decode_command(message);
  if (!command) return false;
  ClientState* screen = screen_at(seat);
  if (screen == nullptr || !Seats::includes(seat)) return true;
  if (const auto* pick = std::get_if<Pick>(&*command)) {
    seats_.pick(seat, *pick);
    show_seats();
  } else {
    screen->commands.add(*command);
  }
  return true;
}

std::optional<Side> Duel::side_at(Seat seat) const {
  if (!Seats::includes(seat)) return std::nullopt;
  return seats_[seat].side;
}

Duel::ClientState* Duel::screen_at(Seat seat) {
  const auto found = visitors_.find(seat);
  return found != visitors_.end() && found->second ? &*found->second : nullptr;
}

void Duel::show_seats() {
  for (const Seat seat : Seats::all) {
    const Contender& contender = seats_[seat];
    Camp& camp = world_[contender.side];
    camp.name = contender.person.value_or("");
    camp.stage = contender.stage;
    camp.selection.times_overruled = contender.times_overruled;
    const bool stands_in = contender.stage == Stage::fighting && screen_at(seat) == nullptr;
    camp.computer.reset();
    if (!contender.person || stands_in) camp.computer = strengths_[index(contender.side)];
    if (stands_in) camp.selection.target.reset();
    if (world_.tick == 0) world_.deploy(contender.side, contender.formation);
  }
}

void Duel::give_orders(Seat seat, Orders& orders) {
  const Rules& rules = *world_.rules;
  const Side side = seats_[seat].side;
  const BotSkill& wits = rules[world_[side].computer.value_or(rules.squad_wits)];
  squads_[index(side)].give_orders(build_snapshot(world_, side), wits, orders);
  if (ClientState* screen = screen_at(seat)) screen->commands.give_order(world_, side, orders);
}

void Duel::step() {
  if (!next_step()) return;
  if (!world_.begun()) {
    seats_.begin();
    show_seats();
  }
  Orders orders;
  for (const Seat seat : Seats::all) give_orders(seat, orders);
  calabash::step(world_, orders);
  if (world_.winner) {
    seats_.finish(*world_.winner);
    show_seats();
  }
  for (auto& [seat, screen] : visitors_) {
    if (!screen) continue;
    screen->views.note_events(world_, side_at(seat));
    screen->views.note_commands_done(screen->commands.take_done());
  }
}

std::optional<Duration> Duel::next_step() const {
  if (world_.winner || !(world_.begun() || seats_.can_begin())) return std::nullopt;
  return Duration(std::chrono::seconds(1)) / ticks_per_second;
}

bool Duel::write_view(Seat seat, Buffer& out) {
  ClientState* screen = screen_at(seat);
  return screen != nullptr && screen->views.write(world_, side_at(seat), match_info_, out);
}

/// By seat, since sides may change hands. Watchers are a team of their own.
int Duel::team_of(Seat seat) const { return static_cast<int>(std::min(index(seat), Seats::all.size())); }

bool Duel::is_playing(Seat seat) const { return Seats::includes(seat) && !world_.winner; }

Standing Duel::standing(Seat seat) const {
  const auto side = side_at(seat);
  if (!side) return {};
  Standing standing{.won = world_.winner == side};
  for (const UnitId id : squad_of(*side)) {
    standing.tallies["kills"] += world_.scores[index(id)].kills;
    standing.tallies["damage"] += world_.scores[index(id)].damage;
  }
  return standing;
}

std::optional<Outcome> Duel::outcome() const {
  if (!world_.winner) return std::nullopt;
  return Outcome{world_.tick, std::string(side_names[index(*world_.winner)])};
}

std::unique_ptr<Recorder> Duel::recorder() { return std::make_unique<DuelRecorder>(world_, match_info_); }

std::uint64_t Duel::state_hash() const {
  Buffer scene;
  encode_keyframe({.scene = static_cast<const Scene&>(world_)}, scene);
  StateHash hash;
  hash.add(seed_);
  for (const std::uint8_t byte : scene) hash.add(byte);
  return hash.value();
}

void Duel::report(nlohmann::json& object) const {
  object["seconds"] = (world_.tick - world_.rules->countdown) / ticks_per_second;
  for (const UnitId id : all_units) {
    object["units"].push_back({{"id", (*world_.rules)[id].id},
                               {"side", side_names[index(side_of(id))]},
                               {"health", world_[id].health},
                               {"level", world_[id].level},
                               {"kills", world_.scores[index(id)].kills},
                               {"damage", world_.scores[index(id)].damage}});
  }
}

}  // namespace parlor::calabash
