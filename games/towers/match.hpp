#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/game.hpp"
#include "towers/bots/bot.hpp"
#include "towers/sim/world.hpp"

namespace parlor::towers {

/// Who plays while no person has joined, as under `parlor simulate`.
struct StandIn {
  IncomePlan income_plan;
  std::string only;  ///< See Bot.
  bool idle = false;
};

/// One defence of a castle. Once a person has joined, it runs only while a player's screen is attached.
class Siege final : public Match {
 public:
  static constexpr int most_watchers = 16;

  Siege(World world, const StandIn& stand_in, const MatchSetup& setup, Services& services);
  Siege(const Siege&) = delete;
  Siege& operator=(const Siege&) = delete;

  std::optional<Seat> join(const Entrant& entrant) override;
  void connect(Seat seat) override;
  void disconnect(Seat seat) override;
  void leave(Seat seat) override;
  [[nodiscard]] bool input(Seat seat, Bytes message) override;
  void shut_down() override;
  void step() override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  bool write_view(Seat seat, Buffer& out) override;
  [[nodiscard]] bool is_playing(Seat seat) const override;
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override;
  void report(nlohmann::json& object) const override;

  [[nodiscard]] const World& world() const { return world_; }

 private:
  struct ClientState {
    bool has_match_info = false;
    bool stale = true;
    std::vector<Event> news;
  };
  struct Occupant {
    std::optional<PlayerId> player;
    std::optional<ClientState> screen;
    std::optional<PersonId> person;
  };

  [[nodiscard]] std::optional<Seat> free_seat_for(const Entrant& entrant) const;
  void play_bot();
  void publish();
  void save();
  void finish();

  World world_;
  Services& services_;
  std::optional<PersonId> maker_;
  std::map<PersonId, Seat> last_seats_;
  std::optional<Bot> bot_;
  std::optional<Order> bot_wish_;
  bool attended_ = false;  ///< A person has played in it.
  bool worth_saving_ = false;  ///< A glance at a map leaves no save.
  std::map<Seat, Occupant> occupants_;
  std::vector<Event> unrecorded_;
};

}  // namespace parlor::towers
