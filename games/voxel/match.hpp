#pragma once

#include <deque>
#include <map>

#include "engine/game.hpp"
#include "engine/world_file.hpp"
#include "voxel/sim/client_state.hpp"
#include "voxel/sim/workbench.hpp"

namespace parlor::voxel {

/// Joins a world to the people in it. It has no end, and rests while nobody is connected.
class VoxelMatch final : public Match, public WorldFileWriter {
 public:
  /// Without `open`, it is a new world of the setup's seed, kept in memory.
  VoxelMatch(const Rules& rules, const Blocks& blocks, const MatchSetup& setup, Services& services,
             StoreOpener open = {});

  std::optional<Seat> join(const Entrant& entrant) override;
  void connect(Seat seat) override;
  void disconnect(Seat seat) override;
  void leave(Seat seat) override { players_.erase(seat); }
  bool input(Seat seat, Bytes message) override;
  [[nodiscard]] WorldFileWriter* world_file_writer() override { return this; }
  [[nodiscard]] bool has_unsaved_work() const override { return world_.saving() != Saving::done; }
  [[nodiscard]] bool cannot_save() const override { return world_.saving() == Saving::failing; }
  void allow_growth(bool allowed) override { may_grow_ = allowed; }
  void shut_down() override { world_.save_now(); }
  void step() override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  bool write_view(Seat seat, Buffer& out) override;
  [[nodiscard]] bool is_playing(Seat /*seat*/) const override { return true; }
  [[nodiscard]] Standing standing(Seat seat) const override;
  [[nodiscard]] std::optional<Outcome> outcome() const override { return std::nullopt; }
  [[nodiscard]] std::uint64_t state_hash() const override { return hash_.value(); }

  [[nodiscard]] const World& world() const { return world_; }

 private:
  struct Asked {
    Edit edit;
    Refusal refusal = Refusal::none;
    bool awaited = true;  ///< By the player's present screen.
  };

  struct Player {
    Person person;
    Belongings belongings;
    Workbench workbench;
    std::optional<PersonId> id;
    bool arrived =
        false;  ///< They have a place in the world, which may have been still opening when they joined.
    std::optional<ClientState> screen;
    std::deque<Asked> asked;
    std::int64_t placed = 0;
    std::int64_t removed = 0;
  };

  void on_world_loaded();
  void arrive(Player& player);
  void hear(Player& player, const PlayerPosition& player_position);
  void hear(Player& player, const Belongings& belongings);
  void hear(Player& player, const Clock& clock);
  void hear(Player& player, const Permit& permit);
  void hear(Player& player, const Edit& edit);
  /// Makes a player's edits in the order in which they were asked for, as far as their chunks are here.
  void work_for(Player& player);
  [[nodiscard]] std::optional<Refusal> try_edit(Player& player, const Edit& edit);
  [[nodiscard]] Refusal check_space(const Workbench& workbench, const Edit& edit) const;
  [[nodiscard]] Status status_for(const Player& player) const;
  [[nodiscard]] std::optional<Update> next_update(Player& player);

  const Rules& rules_;
  std::optional<PersonId> owner_;
  World world_;
  std::map<Seat, Player> players_;
  std::map<PersonId, bool> permits_;  ///< So that leaving and coming back does not undo one.
  std::uint16_t next_seat_ = 0;
  std::int64_t step_ = 0;
  std::int64_t worked_in_bulk_at_ = -1;
  float seconds_owed_ = 0;
  bool may_grow_ = true;
  StateHash hash_;
};

}  // namespace parlor::voxel
