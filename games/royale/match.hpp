#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "engine/seated_match.hpp"
#include "royale/bots/bot.hpp"
#include "royale/sim/aim_monitor.hpp"
#include "royale/sim/command_queue.hpp"
#include "royale/sim/kill_cam.hpp"
#include "royale/sim/view_stream.hpp"

namespace parlor::royale {

struct ClientState {
  CommandQueue commands;
  ViewStream views;
  bool has_kill_cam = false;
};

/// Connects a world to the people and bots who play in it.
class RoyaleMatch final : public SeatedMatch<ClientState> {
 public:
  /// With no difficulty, the teams of bots are easy, normal and hard in turn.
  RoyaleMatch(World world, std::optional<Difficulty> difficulty);

  bool input(Seat seat, Bytes message) override;
  void note_latency(Seat seat, Duration round_trip) override;
  void prefetch() const override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  [[nodiscard]] int team_of(Seat seat) const override;
  [[nodiscard]] bool is_playing(Seat seat) const override;
  [[nodiscard]] bool is_out(Seat seat) const override {
    return world_.over() || (!world_[seat].alive() && !has_respawns(world_.goal));
  }
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::vector<Suspicion> suspicions(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override { return hash_world(world_); }
  void report(nlohmann::json& object) const override;
  [[nodiscard]] MatchStatistics statistics() const override;

  /// Before anybody joins.
  void monitor_aim() { aim_monitors_.resize(seats_.size()); }
  [[nodiscard]] const AimCounts& aim_counts(Seat seat) const {
    return aim_monitors_.at(index(seat)).counts();
  }

  /// For tests and benchmarks, which set up a situation.
  World& world() { return world_; }

 private:
  /// What a seat keeps whoever controls it.
  struct SeatData {
    Terrain memory;  ///< The terrain as last seen from this seat.
    Bot bot;
    Buffer kill_cam;  ///< Of their last death.
    Tick kill_cam_of = long_ago;
  };

  std::optional<Seat> choose_seat(const Entrant& entrant) override;
  [[nodiscard]] ClientState make_client(Seat seat) const override {
    return {.views = ViewStream(world_, seat)};
  }
  void on_join(Seat seat, const Entrant& entrant) override;
  void on_disconnect(Seat seat) override { world_[seat].lag = 0; }
  void on_leave(Seat seat) override { world_[seat].lag = 0; }
  void on_step() override;
  bool write_match_info(Seat seat, ClientState& client, Buffer& out) override;
  bool write_update(Seat seat, ClientState& client, Buffer& out) override;

  [[nodiscard]] bool finished() const { return world_.over() && world_.is_view_tick(); }
  void collect_orders(Seat seat);
  void cut_kill_cams();
  void prefetch_views_after(Seat seat) const;

  World world_;
  Buffer match_info_;
  std::set<PersonId> people_;  ///< Who has had a seat. Each gets one life.
  std::vector<SeatData> seats_;
  std::vector<AimMonitor> aim_monitors_;  ///< By seat, or empty.
  ViewWorkspace workspace_;
  PathFinder paths_;
  KillCamRecorder kill_cams_;
  std::vector<Order> orders_;
  std::vector<Command> decoded_;
};

}  // namespace parlor::royale
