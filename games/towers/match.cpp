#include "towers/match.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/hash.hpp"
#include "towers/io/save_format.hpp"
#include "towers/sim/recorder.hpp"
#include "towers/sim/statistics.hpp"

namespace parlor::towers {

namespace {

constexpr int steps_between_saves = 100;
constexpr PlayerId first_player{};

/// The rest of what a player does is saved within a few seconds, with the steps.
bool is_saved_at_once(Order::Kind kind) { return kind <= Order::Kind::rally || kind == Order::Kind::give; }

}  // namespace

TowersMatch::TowersMatch(World world, const BotOptions& bot_options, const MatchSetup& setup,
                         Services& services, UpgradeRule upgrade_rule)
    : SeatedMatch(seating_for(world.scenario.mode), {StandInPolicy::When::until_first_player}, setup.save),
      world_(std::move(world)),
      services_(services),
      maker_(setup.maker),
      upgrade_rule_(std::move(upgrade_rule)),
      worth_saving_(setup.save.has_value()) {
  if (setup.keeps_statistics) statistics_ = begin_statistics(world_);
  if (!bot_options.idle)
    bot_.emplace(world_.scenario, std::make_shared<Coverage>(world_.scenario.map), bot_options.plan);
}

/// Each seat has its own money and towers, so everybody gets their own back, in whatever order they join.
std::optional<Seat> TowersMatch::choose_seat(const Entrant& entrant) {
  return best_vacant_seat([&](Seat seat) {
    const Player& player = world_.players[index(seat)];
    if (const auto last = last_person_in(seat)) return last == entrant.person ? 6 : 1;
    if (!player.funded) return 3;
    // A save from version 1 of the database has only the names.
    if (player.name == entrant.name) return 5;
    return entrant.person == maker_ ? 4 : 2;
  });
}

std::optional<PlayerId> TowersMatch::player_at(Seat seat) const {
  if (!is_player(seat)) return std::nullopt;
  return static_cast<PlayerId>(index(seat));
}

void TowersMatch::on_join(Seat seat, const Entrant& entrant) {
  seat_player(world_, *player_at(seat), entrant.name);
  load_upgrades(seat, entrant.person);
  publish();
  save();
}

/// A seat keeps the upgrades of its last player until those of the new one have been read.
void TowersMatch::load_upgrades(Seat seat, std::optional<PersonId> person) {
  if (!upgrade_rule_ || !person) return;
  services_.read_progress(*person, [this, seat, person](const Progress& progress) {
    if (last_person_in(seat) != person || world_.result != Result::open) return;
    world_.players[index(seat)].upgrades = upgrade_rule_(progress);
    publish();
  });
}

void TowersMatch::on_leave(Seat seat) {
  if (const auto player = player_at(seat)) world_[*player].present = false;
  publish();
  save();
}

bool TowersMatch::input(Seat seat, Bytes message) {
  const auto player = player_at(seat);
  const auto order = decode_order(message);
  if (!player || !order) return false;
  // An honest client can be a step behind, so an order that is not allowed is only ignored.
  if (apply_order(world_, *player, *order) != Verdict::allowed) return true;
  if (order->kind == Order::Kind::point) {
    if (ClientState* client = client_at(seat)) client->pointer = pointer_at(order->point);
    // While the game runs, it goes out with the next step.
    if (!world_.paused) return true;
  }
  publish();
  if (is_saved_at_once(order->kind)) save();
  return true;
}

void TowersMatch::shut_down() { save(); }

void TowersMatch::save() {
  if (worth_saving_ && world_.result == Result::open)
    services_.save({write_saved_game(world_.scenario, world_), last_seats()});
}

/// A player who has left gets no score.
void TowersMatch::finish() {
  std::vector<Score> scores;
  for (const Participant& participant : participants()) {
    const auto person = participant.entrant.person;
    if (person && is_player(participant.seat)) scores.push_back(score_of(world_.scenario, world_, *person));
  }
  services_.finish(std::move(scores));
}

void TowersMatch::play_bot() {
  if (!world_[first_player].present) seat_player(world_, first_player, "Bot");
  Bot::fight(world_, first_player);
  bot_->shop(world_, first_player);
}

void TowersMatch::on_step() {
  if (bot_ && is_bot(Seat{0})) play_bot();
  towers::step(world_);
  publish();
  if (world_.result != Result::open) return finish();
  if (world_.tick % steps_between_saves == 0) save();
}

void TowersMatch::publish() {
  worth_saving_ = worth_saving_ || (has_had_player() && !world_.towers.empty());
  for_each_client([&](Seat /*seat*/, ClientState& client) {
    client.stale = true;
    append_events(client.events, world_.events);
  });
  append_events(unrecorded_events_, world_.events);
  if (statistics_) update_statistics(world_, *statistics_);
  world_.events.clear();
}

std::optional<Duration> TowersMatch::next_step() const {
  if (world_.result != Result::open || world_.paused) return std::nullopt;
  if (has_had_player() && !any_player_connected()) return std::nullopt;
  return Duration(world_.scenario.step()) / (1 << world_.haste);
}

Overview TowersMatch::overview_for(Seat seat) {
  Overview overview;
  for_each_client([&](Seat other, const ClientState& client) {
    if (other != seat && client.pointer)
      overview.pointers.push_back({static_cast<PlayerId>(index(other)), *client.pointer});
  });
  return overview;
}

bool TowersMatch::write_match_info(Seat seat, ClientState& client, Buffer& out) {
  const auto player = player_at(seat);
  client = {.upgrades = player ? world_[*player].upgrades : Upgrades{}};
  write_opening(world_.scenario, player ? std::optional(Viewer{*player, 0, client.upgrades}) : std::nullopt,
                std::array{BoardRef{world_}}, overview_for(seat), out);
  return true;
}

bool TowersMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  if (!std::exchange(client.stale, false)) return false;
  if (is_player(seat) && client.upgrades != world_.players[index(seat)].upgrades)
    return write_match_info(seat, client, out);
  towers::write_update(world_.scenario, std::array{BoardRef{world_, client.events}}, overview_for(seat), out);
  client.events.clear();
  return true;
}

bool TowersMatch::is_playing(Seat seat) const { return is_player(seat) && world_.result == Result::open; }

Standing TowersMatch::standing(Seat seat) const {
  return {.won = world_.result == Result::won,
          .tallies = {{"kills", world_.kills_by_player[index(seat)]}},
          .score = world_.score};
}

std::optional<Outcome> TowersMatch::outcome() const {
  if (world_.result == Result::open) return std::nullopt;
  return Outcome{world_.tick,
                 world_.result == Result::won ? std::optional<std::string>("defenders") : std::nullopt};
}

std::unique_ptr<Recorder> TowersMatch::recorder() {
  return std::make_unique<WorldRecorder>(std::span(&world_, 1), std::span(&unrecorded_events_, 1));
}

std::uint64_t TowersMatch::state_hash() const {
  StateHash hash;
  hash.add(world_.seed);
  for (const std::uint8_t byte : state_of(world_.scenario, world_)) hash.add(byte);
  return hash.value();
}

void TowersMatch::report(nlohmann::json& object) const {
  std::map<std::string, int> built;
  std::map<std::string, int> branches;
  for (const Tower& tower : world_.towers) {
    ++built[world_.scenario[tower.kind].id];
    if (const std::string& branch = stats_of(world_.scenario, tower).branch; !branch.empty())
      ++branches[branch];
  }
  if (!branches.empty()) object["branches"] = branches;
  object.update({{"won", world_.result == Result::won},
                 {"score", world_.score},
                 {"castle", world_.castle},
                 {"stars", stars_of(world_.scenario, world_)},
                 {"waves", world_.waves_begun},
                 {"kills", world_.kills},
                 {"towers", built}});
}

}  // namespace parlor::towers
