#pragma once

#include <map>

#include "calabash/bots/squad.hpp"
#include "calabash/sim/command_queue.hpp"
#include "calabash/sim/seats.hpp"
#include "calabash/sim/view_stream.hpp"
#include "engine/match.hpp"

namespace parlor::calabash {

/// How strongly the computer plays each side, if it has to.
using Strengths = std::array<Difficulty, both_sides.size()>;

/// Joins a world to those who play it and watch it.
class Duel final : public Match {
 public:
  static constexpr int most_watchers = 8;

  /// The rules must outlive it.
  Duel(const Rules& rules, Strengths strengths, std::uint64_t seed);

  std::optional<Seat> join(const Entrant& entrant) override;
  void connect(Seat seat) override;
  void disconnect(Seat seat) override;
  void leave(Seat seat) override;
  bool input(Seat seat, Bytes message) override;
  void step() override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  bool write_view(Seat seat, Buffer& out) override;
  [[nodiscard]] int team_of(Seat seat) const override;
  [[nodiscard]] bool is_playing(Seat seat) const override;
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override;
  void report(nlohmann::json& object) const override;

  /// For tests, which stage what they check.
  World& world() { return world_; }

 private:
  struct ClientState {
    ViewStream views;
    CommandQueue commands;
  };

  /// Nothing for a watcher.
  [[nodiscard]] std::optional<Side> side_at(Seat seat) const;
  /// Null while nobody is looking from that seat.
  ClientState* screen_at(Seat seat);
  /// Brings the world's camps, and before the fight its formations, up to date with the seats.
  void show_seats();
  void give_orders(Seat seat, Orders& orders);

  World world_;
  Strengths strengths_;
  std::uint64_t seed_;
  Buffer match_info_;
  Seats seats_;
  std::array<Squad, both_sides.size()> squads_;
  std::map<Seat, std::optional<ClientState>> visitors_;
};

}  // namespace parlor::calabash
