#include "calabash/match.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "calabash/sim/match_info_writer.hpp"
#include "calabash/sim/recorder.hpp"
#include "calabash/sim/snapshot_builder.hpp"
#include "calabash/sim/step.hpp"

namespace parlor::calabash {

namespace {

/// How long most of the people wait for the rest, in seconds.
constexpr int longest_wait = 20;

constexpr PilotId pilot_in(Seat seat) { return static_cast<PilotId>(seat); }

}  // namespace

CalabashMatch::CalabashMatch(Rules rules, Strengths strengths, std::uint64_t seed)
    : SeatedMatch(seating_for(rules), {StandInPolicy::When::while_absent}),
      rules_(std::move(rules)),
      world_(rules_),
      strengths_(strengths),
      seed_(seed),
      match_info_(calabash::write_match_info(rules_)),
      lineup_(rules_, seed),
      squads_{Squad(rules_, Side::calabash, seed), Squad(rules_, Side::monsters, seed)} {
  apply_lineup();
}

std::optional<Seat> CalabashMatch::choose_seat(const Entrant& /*entrant*/) {
  return best_vacant_seat([&](Seat seat) { return lineup_.is_open(seat) ? 1 : 0; });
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
  if (!is_player(seat) || lineup_[seat].state == SeatState::vacant) return std::nullopt;
  return lineup_[seat].side;
}

void CalabashMatch::apply_lineup() {
  lineup_.apply_to(world_);
  for (const Side side : both_sides) world_[side].computer = strengths_[index(side)];
  for (Pilot& pilot : world_.pilots) {
    if (!pilot.is_person()) continue;
    const auto seat = static_cast<Seat>(pilot.id);
    if (lineup_[seat].state == SeatState::fighting && is_bot(seat)) {
      pilot.selection.target.reset();
    } else {
      world_[pilot.side].computer.reset();
    }
  }
  if (world_.begun() || lineup_.can_begin() || !lineup_.most_are_ready()) {
    world_.starts_in = 0;
  } else if (world_.starts_in == 0) {
    world_.starts_in = longest_wait;
  }
}

bool CalabashMatch::wait_for_players() {
  if (world_.begun()) return true;
  if (!lineup_.can_begin() && --world_.starts_in > 0) return false;
  lineup_.begin();
  apply_lineup();
  return true;
}

void CalabashMatch::collect_orders(Side side, Orders& orders) {
  const Snapshot seen = build_snapshot(world_, side);
  const bool is_modelled = model_ && side == Side::calabash && world_[side].computer;
  const Difficulty level =
      is_modelled ? rules_.squad_skill : world_[side].computer.value_or(rules_.squad_skill);
  squads_[index(side)].give_orders(seen, rules_[level], rules_.leader_skill[index(level)], orders);
  for (Pilot& pilot : world_.pilots) {
    if (pilot.side != side) continue;
    if (ClientState* client = pilot.is_person() ? client_at(static_cast<Seat>(pilot.id)) : nullptr) {
      client->commands.give_order(world_, pilot, orders);
    } else if (is_modelled && pilot.id == computer_pilot(side, 0)) {
      for (const Command& command : model_->play(seen, pilot.selection)) model_commands_.add(command);
      model_commands_.give_order(world_, pilot, orders);
    }
  }
}

void CalabashMatch::on_step() {
  if (!wait_for_players()) return;
  Orders orders;
  for (const Side side : both_sides) collect_orders(side, orders);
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
  if (world_.starts_in > 0) return std::chrono::seconds(1);
  if (world_.winner || !(world_.begun() || lineup_.can_begin())) return std::nullopt;
  return Duration(std::chrono::seconds(1)) / ticks_per_second;
}

bool CalabashMatch::write_match_info(Seat /*seat*/, ClientState& /*client*/, Buffer& out) {
  out.insert(out.end(), match_info_.begin(), match_info_.end());
  out.push_back(std::to_underlying(MessageKind::match_info));
  return true;
}

bool CalabashMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  return client.views.write(world_, is_player(seat) ? world_.pilot(pilot_in(seat)) : nullptr, out);
}

/// Watchers are a team of their own.
int CalabashMatch::team_of(Seat seat) const {
  const auto side = side_at(seat);
  return static_cast<int>(side ? index(*side) : both_sides.size());
}

bool CalabashMatch::is_playing(Seat seat) const { return is_player(seat) && !world_.winner; }

Standing CalabashMatch::standing(Seat seat) const {
  const auto side = side_at(seat);
  if (!side) return {};
  Standing standing{.won = world_.winner == side};
  if (world_.winner) standing.place = standing.won ? 1 : 2;
  const Score& score = world_.pilot_states[index(seat)].score;
  standing.tallies = {{"kills", score.kills}, {"damage", score.damage}};
  // A profile's totals are its progress in the campaign.
  if (standing.won && rules_.scenario.chapter > 0)
    standing.tallies["chapter." + std::to_string(rules_.scenario.chapter)] = 1;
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
  // In version 1, so that Classic's pinned hashes show that it plays as it always has.
  const int version = rules_.scenario.mode == Mode::classic ? 1 : record_version;
  encode_keyframe({.scene = static_cast<const Scene&>(world_)}, scene, version);
  StateHash hash;
  hash.add(seed_);
  for (const std::uint8_t byte : scene) hash.add(byte);
  return hash.value();
}

void CalabashMatch::report(nlohmann::json& object) const {
  object["seconds"] = (world_.tick - world_.rules->countdown) / ticks_per_second;
  for (const UnitId id : all_units) {
    if (rules_[id].casting == Casting::absent) continue;
    object["units"].push_back({{"id", (*world_.rules)[id].id},
                               {"side", side_names[index(side_of(id))]},
                               {"health", world_[id].health},
                               {"level", world_[id].level},
                               {"kills", world_.scores[index(id)].kills},
                               {"damage", world_.scores[index(id)].damage}});
  }
}

}  // namespace parlor::calabash
