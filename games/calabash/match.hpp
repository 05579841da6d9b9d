#pragma once

#include <array>

#include "calabash/bots/model_player.hpp"
#include "calabash/sim/command_queue.hpp"
#include "calabash/sim/lineup.hpp"
#include "calabash/sim/statistics.hpp"
#include "calabash/sim/view_stream.hpp"
#include "engine/seated_match.hpp"

namespace parlor::calabash {

/// How strongly the computer plays each side, if it has to.
using Strengths = std::array<Difficulty, both_sides.size()>;

struct ClientState {
  ViewStream views;
  CommandQueue commands;
};

/// Connects a world to its players and its watchers.
class CalabashMatch final : public SeatedMatch<ClientState> {
 public:
  static Seating seating_for(const Rules& rules) {
    return {.seats = rules.seats_of(Side::calabash) + rules.seats_of(Side::monsters),
            .watchers = 8,
            .bots = true};
  }

  CalabashMatch(Rules rules, Strengths strengths, std::uint64_t seed);
  CalabashMatch(const CalabashMatch&) = delete;
  CalabashMatch& operator=(const CalabashMatch&) = delete;

  /// It leads the Calabash side while that has no people.
  void add_model_player(ModelPlayer::Style style) { model_.emplace(rules_, Side::calabash, style, seed_); }

  bool input(Seat seat, Bytes message) override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  [[nodiscard]] int team_of(Seat seat) const override;
  [[nodiscard]] bool is_playing(Seat seat) const override;
  [[nodiscard]] bool has_begun() const override { return world_.begun(); }
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override;
  void report(nlohmann::json& object) const override;
  void keep_statistics() { statistics_ = begin_statistics(*world_.rules); }
  [[nodiscard]] MatchStatistics statistics() const override { return statistics_.value(); }

  /// For tests, which set up a situation.
  World& world() { return world_; }

 private:
  std::optional<Seat> choose_seat(const Entrant& entrant) override;
  [[nodiscard]] ClientState make_client(Seat /*seat*/) const override { return {}; }
  void on_join(Seat seat, const Entrant& entrant) override;
  void on_connect(Seat /*seat*/) override { apply_lineup(); }
  void on_disconnect(Seat /*seat*/) override { apply_lineup(); }
  void on_leave(Seat seat) override;
  void on_step() override;
  bool write_match_info(Seat seat, ClientState& client, Buffer& out) override;
  bool write_update(Seat seat, ClientState& client, Buffer& out) override;

  /// Nothing for a watcher.
  [[nodiscard]] std::optional<Side> side_at(Seat seat) const;
  void apply_lineup();
  /// True once the fight has begun.
  bool wait_for_players();
  void collect_orders(Side side, Orders& orders);

  Rules rules_;
  World world_;
  Strengths strengths_;
  std::uint64_t seed_;
  Buffer match_info_;
  Lineup lineup_;
  std::array<Squad, both_sides.size()> squads_;
  std::optional<ModelPlayer> model_;
  CommandQueue model_commands_;
  std::optional<MatchStatistics> statistics_;
};

}  // namespace parlor::calabash
