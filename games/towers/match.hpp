#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/seated_match.hpp"
#include "towers/bots/bot.hpp"
#include "towers/client_state.hpp"
#include "towers/sim/world.hpp"

namespace parlor::towers {

/// For the bot that plays until a person joins, as under `parlor simulate`.
struct BotOptions {
  BuildPlan plan;
  bool idle = false;
};

/// A player's lasting upgrades. Null where they do not apply.
using UpgradeRule = std::function<Upgrades(const Progress&)>;

/// One defence of a castle. Once a person has joined, it runs only while a player is connected.
class TowersMatch final : public SeatedMatch<ClientState> {
 public:
  static constexpr Seating seating_for(Mode mode) {
    return {.seats = static_cast<int>(mode == Mode::classic ? classic_players : most_players),
            .watchers = 16};
  }

  TowersMatch(World world, const BotOptions& bot_options, const MatchSetup& setup, Services& services,
              UpgradeRule upgrade_rule = {});
  TowersMatch(const TowersMatch&) = delete;
  TowersMatch& operator=(const TowersMatch&) = delete;

  [[nodiscard]] bool input(Seat seat, Bytes message) override;
  void shut_down() override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  [[nodiscard]] bool is_playing(Seat seat) const override;
  [[nodiscard]] bool has_begun() const override { return world_.waves_begun > 0; }
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override;
  [[nodiscard]] std::uint64_t state_hash() const override;
  void report(nlohmann::json& object) const override;
  [[nodiscard]] MatchStatistics statistics() const override { return statistics_.value(); }

  [[nodiscard]] const World& world() const { return world_; }

 private:
  std::optional<Seat> choose_seat(const Entrant& entrant) override;
  [[nodiscard]] ClientState make_client(Seat /*seat*/) const override { return {}; }
  void on_join(Seat seat, const Entrant& entrant) override;
  void on_disconnect(Seat /*seat*/) override { save(); }
  void on_leave(Seat seat) override;
  void on_step() override;
  bool write_match_info(Seat seat, ClientState& client, Buffer& out) override;
  bool write_update(Seat seat, ClientState& client, Buffer& out) override;

  /// Nothing for a watcher.
  [[nodiscard]] std::optional<PlayerId> player_at(Seat seat) const;
  [[nodiscard]] Overview overview_for(Seat seat);
  void load_upgrades(Seat seat, std::optional<PersonId> person);
  void play_bot();
  /// Hands the world's events to every connection and to the recorder.
  void publish();
  void save();
  void finish();

  World world_;
  Services& services_;
  std::optional<PersonId> maker_;
  std::optional<Bot> bot_;
  UpgradeRule upgrade_rule_;
  bool worth_saving_ = false;  ///< False until a person has built a tower.
  std::vector<Event> unrecorded_events_;
  std::optional<MatchStatistics> statistics_;
};

}  // namespace parlor::towers
