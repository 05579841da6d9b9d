#pragma once

#include <deque>
#include <map>

#include "dungeon/bots/bot.hpp"
#include "dungeon/io/level_import.hpp"
#include "dungeon/sim/client_state.hpp"
#include "engine/game.hpp"

namespace parlor::dungeon {

constexpr int record_version = 1;

/// One run. A step carries out one order: the player's, the guide's or, where nobody has come, the bot's.
class Run final : public Match {
 public:
  static constexpr int most_watchers = 8;

  Run(SharedContent content, const MatchSetup& setup, Services& services);

  std::optional<Seat> join(const Entrant& entrant) override;
  void connect(Seat seat) override;
  void disconnect(Seat seat) override;
  void leave(Seat seat) override;
  [[nodiscard]] bool input(Seat seat, Bytes message) override;
  void note_rank(PersonId person, int rank) override;

  void step() override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  bool write_view(Seat seat, Buffer& out) override;

  [[nodiscard]] bool is_playing(Seat seat) const override;
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override;
  void report(nlohmann::json& object) const override;

 private:
  void begin();
  [[nodiscard]] bool is_on() const { return world_ && world_->progress.fate == Fate::playing; }
  [[nodiscard]] bool has_order() const { return !orders_.empty() || guide_.is_leading() || bot_; }
  std::optional<Order> next_order();
  void save();

  SharedContent content_;
  Services& services_;
  Plan plan_;
  std::optional<PersonId> maker_;

  std::optional<PlayableMap> map_;  ///< An uploaded map, once a job has read it.
  std::optional<SavedGame> resumed_;  ///< Until it begins.
  std::string failure_;

  std::optional<World> world_;
  std::deque<Order> orders_;
  Guide guide_;
  std::optional<Bot> bot_;
  int tick_ = 0;
  int kills_before_ = 0;
  int place_ = 0;

  std::map<Seat, std::optional<ClientState>> screens_;  ///< Empty while a seat's screen is away.
};

}  // namespace parlor::dungeon
