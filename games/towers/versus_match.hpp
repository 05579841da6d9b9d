#pragma once

#include <optional>
#include <vector>

#include "engine/seated_match.hpp"
#include "towers/bots/bot.hpp"
#include "towers/client_state.hpp"
#include "towers/sim/contest.hpp"

namespace parlor::towers {

/// A contest of sides, each with one board that its players share. Bots play the seats that people leave.
class VersusMatch final : public SeatedMatch<ClientState> {
 public:
  /// The players are made up to whole teams, and to at least two.
  static Seating seating_for(int players, int team_size);

  /// `first_side` is how the bots of the first side send, for comparing plans.
  VersusMatch(Contest contest, Seating seating, Sending first_side, const MatchSetup& setup);
  VersusMatch(const VersusMatch&) = delete;
  VersusMatch& operator=(const VersusMatch&) = delete;

  [[nodiscard]] bool input(Seat seat, Bytes message) override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  [[nodiscard]] int team_of(Seat seat) const override;
  [[nodiscard]] bool is_playing(Seat seat) const override;
  [[nodiscard]] bool is_out(Seat seat) const override { return is_player(seat) && !is_playing(seat); }
  [[nodiscard]] bool has_begun() const override { return contest_.boards.front().waves_begun > 0; }
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override;
  void report(nlohmann::json& object) const override;
  [[nodiscard]] MatchStatistics statistics() const override;

  [[nodiscard]] const Contest& contest() const { return contest_; }

 private:
  std::optional<Seat> choose_seat(const Entrant& entrant) override;
  [[nodiscard]] ClientState make_client(Seat seat) const override;
  void on_join(Seat seat, const Entrant& entrant) override;
  void on_step() override;
  bool write_match_info(Seat seat, ClientState& client, Buffer& out) override;
  bool write_update(Seat seat, ClientState& client, Buffer& out) override;

  /// Of a player's seat.
  [[nodiscard]] Viewer viewer_at(Seat seat) const;
  [[nodiscard]] Overview overview_for(Seat seat, const ClientState& client);
  /// Hands a board's events to those who look at it, and to the recorder.
  void publish(std::size_t side);

  Contest contest_;
  std::size_t team_size_;
  std::vector<Bot> bots_;  ///< By seat.
  std::vector<std::vector<Event>> unrecorded_events_;
  std::optional<MatchStatistics> statistics_;  ///< Of the first side's board.
};

}  // namespace parlor::towers
