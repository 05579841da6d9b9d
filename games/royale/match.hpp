#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "engine/match.hpp"
#include "royale/bots/bot.hpp"
#include "royale/sim/command_queue.hpp"
#include "royale/sim/view_stream.hpp"

namespace parlor::royale {

/// Joins a world to the people and bots who play in it.
class RoyaleMatch final : public Match {
 public:
  /// With no difficulty, the bots are of all three in turn.
  RoyaleMatch(World world, std::optional<Difficulty> difficulty);

  std::optional<Seat> join(const Entrant& entrant) override;
  void connect(Seat seat) override;
  void disconnect(Seat seat) override;
  void leave(Seat seat) override;
  bool input(Seat seat, Bytes message) override;
  void note_latency(Seat seat, Duration round_trip) override;
  void step() override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  bool write_view(Seat seat, Buffer& out) override;
  [[nodiscard]] int team_of(Seat seat) const override { return std::to_underlying(world_[seat].team); }
  [[nodiscard]] bool is_playing(Seat seat) const override;
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override { return hash_world(world_); }
  void report(nlohmann::json& object) const override;

  /// For tests and benchmarks, which stage what they measure.
  World& world() { return world_; }

 private:
  struct ClientState {
    ViewStream views;
    CommandQueue commands;
    bool has_match_info = false;
  };

  struct Occupant {
    Terrain memory;
    Bot bot;
    bool joined = false;
    Tick bot_from{};  ///< When the bot takes over, if there is no screen.
    std::optional<ClientState> screen;
  };

  [[nodiscard]] bool finished() const { return world_.over() && world_.is_view_tick(); }
  void give_orders(Seat seat);
  void get_ready_for_views_after(Seat seat) const;

  World world_;
  Buffer match_info_;
  std::set<PersonId> people_;  ///< Who has had a seat. Each gets one life.
  std::vector<Occupant> occupants_;
  ViewWorkspace workspace_;
  PathFinder paths_;
  std::vector<Order> orders_;
  std::vector<Command> decoded_;
};

}  // namespace parlor::royale
