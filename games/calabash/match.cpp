#include "calabash/match.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "calabash/sim/match_info_writer.hpp"
#include "calabash/sim/recorder.hpp"
#include "calabash/sim/snapshot_builder.hpp"
#include "calabash/sim/step.hpp"

namespace parlor::calabash {

CalabashMatch::CalabashMatch(const Rules& rules, Strengths strengths, std::uint64_t seed)
    : SeatedMatch(seating, {StandInPolicy::When::while_absent}),
      world_(rules),
      strengths_(strengths),
      seed_(seed),
      match_info_(calabash::write_match_info(rules)),
      lineup_(rules, seed),
      squads_{Squad(rules, Side::calabash, seed), Squad(rules, Side::monsters, seed)} {
  apply_lineup();
}

/// A person can take the computer's seat until the fight begins.
std::optional<Seat> CalabashMatch::choose_seat(const Entrant& /*entrant*/) {
  return best_vacant_seat([&](Seat seat) { return lineup_[seat].state == SeatState::vacant ? 1 : 0; });
}

void CalabashMatch::on_join(Seat seat, const Entrant& entrant) {
  lineup_.join(seat, entrant);
  apply_lineup();
}

void CalabashMatch::on_leave(Seat seat) {
  if (is_player(seat)) lineup_.leave(seat);
  apply_lineup();
}

bool CalabashMatch::input(Seat seat, Bytes message) {
  const auto command = decode_command(message);
  if (!command) return false;
  ClientState* client = client_at(seat);
  if (client == nullptr || !is_player(seat)) return true;
  if (const auto* pick = std::get_if<Pick>(&*command)) {
    lineup_.pick(seat, *pick);
    apply_lineup();
  } else {
    client->commands.add(*command);
  }
  return true;
}

std::optional<Side> CalabashMatch::side_at(Seat seat) const {
  if (!is_player(seat)) return std::nullopt;
  return lineup_[seat].side;
}

void CalabashMatch::apply_lineup() {
  for (const Seat seat : Lineup::seats) {
    const Player& player = lineup_[seat];
    Camp& camp = world_[player.side];
    camp.name = player.name.value_or("");
    camp.state = player.state;
    camp.selection.times_overruled = player.times_overruled;
    const bool stands_in = player.state == SeatState::fighting && is_bot(seat);
    camp.computer.reset();
    if (!player.name || stands_in) camp.computer = strengths_[index(player.side)];
    if (stands_in) camp.selection.target.reset();
    if (world_.tick == 0) world_.deploy(player.side, player.formation);
  }
}

void CalabashMatch::collect_orders(Seat seat, Orders& orders) {
  const Rules& rules = *world_.rules;
  const Side side = lineup_[seat].side;
  const BotSkill& skill = rules[world_[side].computer.value_or(rules.squad_skill)];
  squads_[index(side)].give_orders(build_snapshot(world_, side), skill, orders);
  if (ClientState* client = client_at(seat)) client->commands.give_order(world_, side, orders);
}

void CalabashMatch::on_step() {
  if (!world_.begun()) {
    lineup_.begin();
    apply_lineup();
  }
  Orders orders;
  for (const Seat seat : Lineup::seats) collect_orders(seat, orders);
  calabash::step(world_, orders);
  if (statistics_) update_statistics(world_, *statistics_);
  if (world_.winner) {
    lineup_.finish(*world_.winner);
    apply_lineup();
  }
  for_each_client([&](Seat seat, ClientState& client) {
    client.views.note_events(world_, side_at(seat));
    client.views.note_commands_done(client.commands.take_done());
  });
}

std::optional<Duration> CalabashMatch::next_step() const {
  if (world_.winner || !(world_.begun() || lineup_.can_begin())) return std::nullopt;
  return Duration(std::chrono::seconds(1)) / ticks_per_second;
}

bool CalabashMatch::write_match_info(Seat /*seat*/, ClientState& /*client*/, Buffer& out) {
  out.insert(out.end(), match_info_.begin(), match_info_.end());
  out.push_back(std::to_underlying(MessageKind::match_info));
  return true;
}

bool CalabashMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  return client.views.write(world_, side_at(seat), out);
}

/// By seat, since players may swap sides. Watchers are a team of their own.
int CalabashMatch::team_of(Seat seat) const {
  return static_cast<int>(std::min(index(seat), Lineup::seats.size()));
}

bool CalabashMatch::is_playing(Seat seat) const { return is_player(seat) && !world_.winner; }

Standing CalabashMatch::standing(Seat seat) const {
  const auto side = side_at(seat);
  if (!side) return {};
  Standing standing{.won = world_.winner == side};
  if (world_.winner) standing.place = standing.won ? 1 : 2;
  for (const UnitId id : squad_of(*side)) {
    standing.tallies["kills"] += world_.scores[index(id)].kills;
    standing.tallies["damage"] += world_.scores[index(id)].damage;
  }
  return standing;
}

std::optional<Outcome> CalabashMatch::outcome() const {
  if (!world_.winner) return std::nullopt;
  return Outcome{world_.tick, std::string(side_names[index(*world_.winner)])};
}

std::unique_ptr<Recorder> CalabashMatch::recorder() {
  return std::make_unique<WorldRecorder>(world_, match_info_);
}

std::uint64_t CalabashMatch::state_hash() const {
  Buffer scene;
  encode_keyframe({.scene = static_cast<const Scene&>(world_)}, scene);
  StateHash hash;
  hash.add(seed_);
  for (const std::uint8_t byte : scene) hash.add(byte);
  return hash.value();
}

void CalabashMatch::report(nlohmann::json& object) const {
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
