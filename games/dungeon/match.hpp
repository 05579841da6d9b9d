#pragma once

#include <deque>

#include "dungeon/bots/bot.hpp"
#include "dungeon/io/level_import.hpp"
#include "dungeon/sim/client_state.hpp"
#include "engine/seated_match.hpp"

namespace parlor::dungeon {

constexpr int record_version = 1;

/// One run. A step carries out one order: the player's, the guide's or, with no player, the bot's.
class DungeonMatch final : public SeatedMatch<ClientState> {
 public:
  static constexpr Seating seating{.seats = 1, .watchers = 8};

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
  static constexpr Seat player{0};

  std::optional<Seat> choose_seat(const Entrant& entrant) override;
  [[nodiscard]] ClientState make_client(Seat seat) const override;
  void on_disconnect(Seat seat) override;
  void on_leave(Seat seat) override { on_disconnect(seat); }
  void on_step() override;
  bool write_update(Seat seat, ClientState& client, Buffer& out) override;

  void begin();
  [[nodiscard]] bool is_running() const { return world_ && world_->progress.fate == Fate::playing; }
  [[nodiscard]] bool has_order() const {
    return !orders_.empty() || auto_travel_.is_leading() || is_bot(player);
  }
  std::optional<Order> next_order();
  void save();

  SharedContent content_;
  Services& services_;
  Plan plan_;
  std::optional<PersonId> maker_;

  std::optional<PlayableMap> map_;  ///< An uploaded map, once a job has read it.
  std::optional<SavedGame> resumed_;  ///< Until it begins.
  std::optional<Error> failure_;

  std::optional<World> world_;
  std::deque<Order> orders_;
  AutoTravel auto_travel_;
  Bot bot_;
  int tick_ = 0;
  int kills_before_ = 0;
  int rank_ = 0;
  std::optional<MatchStatistics> statistics_;
};

}  // namespace parlor::dungeon
