#pragma once

#include <deque>

#include "dungeon/bots/bot.hpp"
#include "dungeon/bots/party_bot.hpp"
#include "dungeon/io/level_import.hpp"
#include "dungeon/sim/client_state.hpp"
#include "engine/seated_match.hpp"

namespace parlor::dungeon {

constexpr int record_version = 2;

/// One run, with a seat for each hero. A step carries out at most one order of each player's, and what the
/// bots then have to do.
class DungeonMatch final : public SeatedMatch<ClientState> {
 public:
  static Seating seating(const Options& options);

  DungeonMatch(SharedContent content, const MatchSetup& setup, Services& services);

  [[nodiscard]] bool input(Seat seat, Bytes message) override;
  void note_rank(PersonId person, int rank) override;

  [[nodiscard]] std::optional<Duration> next_step() const override;

  [[nodiscard]] bool is_playing(Seat seat) const override;
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override;
  void report(nlohmann::json& object) const override;
  [[nodiscard]] MatchStatistics statistics() const override;

 private:
  /// All that gives one hero their orders.
  struct Pilot {
    std::deque<Order> orders;
    AutoTravel auto_travel;
    PartyBot bot;
    bool is_idle = false;  ///< Its player kept friends waiting, and has given no order since.
    int kills_before = 0;
    int rank = 0;
  };

  std::optional<Seat> choose_seat(const Entrant& entrant) override;
  [[nodiscard]] ClientState make_client(Seat seat) const override;
  void on_connect(Seat seat) override;
  void on_disconnect(Seat seat) override;
  void on_leave(Seat seat) override { on_disconnect(seat); }
  void on_step() override;
  bool write_update(Seat seat, ClientState& client, Buffer& out) override;

  void begin();
  [[nodiscard]] bool is_running() const { return world_ && world_->progress.fate == Fate::playing; }
  [[nodiscard]] bool is_party() const { return pilots_.size() > 1; }
  [[nodiscard]] bool is_bots(std::size_t hero) const { return is_bot(static_cast<Seat>(hero)); }
  /// A party's run stands still while none of its players is there, and until one of them has made a move.
  [[nodiscard]] bool bots_may_play() const {
    return (!has_had_player() && !maker_) || (any_player_connected() && has_had_order_);
  }
  [[nodiscard]] std::size_t leader() const;
  [[nodiscard]] int kills_of(std::size_t hero) const;
  /// Whether a player has acted in this turn, and another has yet to.
  [[nodiscard]] bool is_kept_waiting() const;
  void note_controllers();

  void carry_out(const Order& order, std::size_t hero);
  // Each of these says whether it did anything.
  bool step_player(std::size_t hero);
  bool step_bot(std::size_t hero);
  bool step_bots();
  bool cover_for_idle_players(Duration elapsed);
  void save();

  SharedContent content_;
  Services& services_;
  Plan plan_;
  std::optional<PersonId> maker_;

  std::optional<PlayableMap> map_;  ///< An uploaded map, once a job has read it.
  std::optional<SavedGame> resumed_;  ///< Until it begins.
  std::optional<Error> failure_;

  std::optional<World> world_;
  std::vector<Pilot> pilots_;
  std::vector<Controller> controllers_;
  std::vector<TurnState> states_;  ///< As of the last step.
  Bot classic_bot_;
  bool has_had_order_ = false;
  bool bots_rest_ = false;  ///< None had anything to do in the last step.
  Duration waited_{};
  int tick_ = 0;
  std::optional<MatchStatistics> statistics_;
};

}  // namespace parlor::dungeon
