#include "paddles/match.hpp"

#include <cstdlib>
#include <utility>

#include "core/hash.hpp"
#include "paddles/bots/bot.hpp"
#include "paddles/io/save_format.hpp"
#include "paddles/sim/view.hpp"

namespace parlor::paddles {

PaddlesMatch::PaddlesMatch(const Rules& rules, const MatchSetup& setup, Services& services)
    : SeatedMatch(seating, {StandInPolicy::When::while_absent, 2 * ticks_per_second}, setup.save),
      world_{rules, setup.seed, static_cast<int>(setup.options.number("points").value())},
      services_(services) {
  if (const fb::View* save = setup.save ? read_save(setup.save->content) : nullptr) {
    world_.points_to_win = save->points_to_win();
    world_.scores = {save->scores()->Get(0), save->scores()->Get(1)};
  }
}

bool PaddlesMatch::input(Seat seat, Bytes message) {
  if (message.size() != 1) return false;
  const auto percent = static_cast<std::int8_t>(message[0]);
  const bool stop = percent == -128;
  if (!stop && std::abs(percent) > 100) return false;
  if (ClientState* client = client_at(seat))
    client->target = stop ? std::nullopt : std::optional(static_cast<float>(percent) / 100);
  return true;
}

std::optional<Duration> PaddlesMatch::next_step() const {
  if (world_.winner() || (has_had_player() && !any_player_connected())) return std::nullopt;
  return Duration(std::chrono::seconds(1)) / ticks_per_second;
}

void PaddlesMatch::on_step() {
  Inputs inputs;
  for (const int number : {0, 1}) {
    const auto seat = static_cast<Seat>(number);
    if (is_bot(seat)) inputs[number] = bot_target(world_.ball, world_.defender() == number);
    if (const ClientState* client = client_at(seat)) inputs[number] = client->target;
  }
  const auto scores_before = world_.scores;
  paddles::step(world_, inputs);

  if (world_.winner()) {
    services_.finish({});
  } else if (world_.scores != scores_before) {
    SavedGame save{.seats = last_seats()};
    encode_view(world_, Seat{0}, save.content);
    services_.save(std::move(save));
  }
}

bool PaddlesMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  if (std::exchange(client.sent_tick, world_.tick) == world_.tick) return false;
  encode_view(world_, seat, out);
  return true;
}

std::optional<Outcome> PaddlesMatch::outcome() const {
  if (!world_.winner()) return std::nullopt;
  return Outcome{world_.tick, world_.winner() == 0 ? "blue" : "orange"};
}

std::unique_ptr<Recorder> PaddlesMatch::recorder() { return std::make_unique<ViewRecorder>(world_); }

std::uint64_t PaddlesMatch::state_hash() const {
  StateHash hash;
  hash.add(world_.tick, world_.ball, world_.velocity);
  for (const int seat : {0, 1}) hash.add(world_.paddle_x[seat], world_.scores[seat]);
  return hash.value();
}

}  // namespace parlor::paddles
