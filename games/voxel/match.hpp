#pragma once

#include <deque>
#include <map>

#include "engine/seated_match.hpp"
#include "engine/world_file.hpp"
#include "voxel/sim/client_state.hpp"
#include "voxel/sim/editor.hpp"

namespace parlor::voxel {

/// Connects a world to the people in it. It has no end, and is idle while nobody is connected.
/// A watcher has a `ClientState` and no `Player`.
class VoxelMatch final : public SeatedMatch<ClientState>, public WorldFileWriter {
 public:
  static constexpr Seating seating_for(const Rules& rules) {
    return {.seats = rules.max_players, .watchers = 8};
  }

  /// Without `open`, it is a new world of the setup's seed, kept in memory.
  VoxelMatch(const Rules& rules, const Blocks& blocks, const MatchSetup& setup, Services& services,
             StoreOpener open = {});

  bool input(Seat seat, Bytes message) override;
  [[nodiscard]] WorldFileWriter* world_file_writer() override { return this; }
  [[nodiscard]] bool has_unsaved_work() const override { return world_.saving() != Saving::done; }
  [[nodiscard]] bool cannot_save() const override { return world_.saving() == Saving::failing; }
  void allow_growth(bool allowed) override { may_grow_ = allowed; }
  void shut_down() override { world_.save_now(); }
  [[nodiscard]] std::optional<Duration> next_step() const override;
  [[nodiscard]] bool is_playing(Seat seat) const override { return players_.contains(seat); }
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override { return std::nullopt; }
  [[nodiscard]] std::uint64_t state_hash() const override { return hash_.value(); }

  [[nodiscard]] const World& world() const { return world_; }

 private:
  struct PendingEdit {
    Edit edit;
    Refusal refusal = Refusal::none;
    bool needs_ack = true;  ///< False once the connection that sent it is gone.
  };

  struct Player {
    Person person;
    PlayerData player_data;
    Editor editor;
    std::optional<PersonId> id;
    bool spawned = false;  ///< False while the world is still opening.
    std::deque<PendingEdit> pending;
    std::int64_t placed = 0;
    std::int64_t removed = 0;
  };

  std::optional<Seat> choose_seat(const Entrant& entrant) override;
  [[nodiscard]] ClientState make_client(Seat /*seat*/) const override { return {}; }
  void on_join(Seat seat, const Entrant& entrant) override;
  void on_connect(Seat seat) override { on_disconnect(seat); }
  void on_disconnect(Seat seat) override;
  void on_leave(Seat seat) override { players_.erase(seat); }
  void on_step() override;
  bool write_match_info(Seat seat, ClientState& client, Buffer& out) override;
  bool write_update(Seat seat, ClientState& client, Buffer& out) override;

  void on_world_loaded();
  void spawn(Player& player);
  void set_view(ClientState& client, const PlayerPosition& position) const;
  void handle_watcher(ClientState& client, const Request& request) const;
  void handle(Player& player, const PlayerPosition& position);
  void handle(Player& player, const PlayerData& player_data);
  void handle(Player& player, const Clock& clock);
  void handle(Player& player, const BuildPermission& permit);
  void handle(Player& player, const Edit& edit);
  /// Applies a player's edits in order, and stops at the first that has to wait.
  void apply_pending_edits(Player& player);
  [[nodiscard]] std::optional<Refusal> try_edit(Player& player, const Edit& edit);
  void apply(Player& player, const Edit& edit, std::span<const Change> changes);
  [[nodiscard]] Refusal check_space(const Edit& edit, std::span<const Change> changes) const;
  /// Whether a player is connected, or has left edits to make or to save.
  [[nodiscard]] bool is_in_use() const;
  [[nodiscard]] Status status_for(Seat seat) const;
  [[nodiscard]] std::optional<Update> next_update(Seat seat, ClientState& client);

  const Rules& rules_;
  std::optional<PersonId> owner_;
  World world_;
  SummaryCache summaries_;
  std::map<Seat, Player> players_;
  std::map<PersonId, bool> permits_;  ///< Who may build. Kept so that rejoining does not reset it.
  std::uint16_t next_seat_ = 0;
  std::uint32_t edits_made_ = 0;
  std::int64_t step_ = 0;
  std::int64_t last_bulk_step_ = -1;
  float clock_remainder_ = 0;
  bool may_grow_ = true;
  StateHash hash_;
};

}  // namespace parlor::voxel
