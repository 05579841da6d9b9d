#pragma once

#include "engine/seated_match.hpp"
#include "paddles/sim/world.hpp"

namespace parlor::paddles {

struct ClientState {
  std::optional<float> target;  ///< The player's latest input.
  int sent_tick = -1;
};

/// Connects a world to its players. Once a person has joined, it runs only while a player is connected.
class PaddlesMatch final : public SeatedMatch<ClientState> {
 public:
  static constexpr Seating seating{.seats = 2, .watchers = 8, .bots = true};

  PaddlesMatch(const Rules& rules, const MatchSetup& setup, Services& services);

  [[nodiscard]] bool input(Seat seat, Bytes message) override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  [[nodiscard]] bool is_playing(Seat seat) const override { return is_player(seat) && !world_.winner(); }
  [[nodiscard]] Standing standing(Seat seat) const override {
    return {.won = world_.winner() == static_cast<int>(seat), .score = world_.scores[index(seat)]};
  }
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override;

 private:
  [[nodiscard]] ClientState make_client(Seat /*seat*/) const override { return {}; }
  void on_step() override;
  bool write_update(Seat seat, ClientState& client, Buffer& out) override;

  World world_;
  Services& services_;
};

}  // namespace parlor::paddles
