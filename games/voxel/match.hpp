#pragma once

#include <deque>
#include <map>

#include "core/random.hpp"
#include "engine/seated_match.hpp"
#include "engine/world_file.hpp"
#include "voxel/sim/battle.hpp"
#include "voxel/sim/client_state.hpp"
#include "voxel/sim/editor.hpp"
#include "voxel/sim/water.hpp"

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
  void allow_growth(bool allowed) override;
  std::optional<Contest> take_contest() override { return std::exchange(contest_, std::nullopt); }
  void shut_down() override;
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
    Seat seat{};
    std::string name;
    std::optional<PersonId> person;
    bool leads = false;  ///< The room.
    Editor editor;
    RecordId id{};  ///< None while the world is still opening.
    Stance stance;
    std::uint32_t last_edit = 0;
    std::deque<PendingEdit> pending;
    bool awaits_job = false;  ///< Each has one at a time.
    std::int64_t placed = 0;
    std::int64_t removed = 0;
  };

  // match.cpp: seats, and the step.
  std::optional<Seat> choose_seat(const Entrant& entrant) override;
  [[nodiscard]] ClientState make_client(Seat /*seat*/) const override { return {}; }
  void on_join(Seat seat, const Entrant& entrant) override;
  void on_connect(Seat seat) override { on_disconnect(seat); }
  void on_disconnect(Seat seat) override;
  void on_leave(Seat seat) override;
  void on_step() override;
  void on_world_loaded();
  void spawn(Player& player);
  void set_view(ClientState& client, const PlayerPosition& position) const;
  void handle_watcher(ClientState& client, const Request& request) const;
  void flow_water();
  /// Whether a player is connected, or has left edits to make or to save.
  [[nodiscard]] bool is_in_use() const;
  Community& community() { return world_.info().community; }
  [[nodiscard]] const Community& community() const { return world_.info().community; }
  [[nodiscard]] WorldRole role_of(const Player& player) const { return community().role_of(player.id); }
  [[nodiscard]] bool may_build(const Player& player) const;

  // match_edits.cpp: changes to blocks.
  void handle(Player& player, const Edit& edit);
  /// Applies a player's edits in order, and stops at the first that has to wait.
  void apply_pending_edits(Player& player);
  [[nodiscard]] std::optional<Refusal> try_edit(Player& player, const Edit& edit);
  [[nodiscard]] std::optional<Refusal> load_chunks(std::span<const ChunkPos> chunks);
  [[nodiscard]] Refusal check_place(const Player& player, BlockPos at) const;
  /// It leaves out of an undo what may no longer be changed.
  [[nodiscard]] Refusal check_rights(const Player& player, const Edit& edit,
                                     std::vector<Change>& changes) const;
  [[nodiscard]] Refusal check_space(const Edit& edit, std::span<const Change> changes) const;
  [[nodiscard]] Refusal write_sign(const Player& player, const WriteSign& request);
  void apply(Player& player, const Edit& edit, std::span<const Change> changes);
  void publish(std::span<const Change> changes);

  // match_requests.cpp: all else that a player asks for.
  void handle(Player& player, const PlayerPosition& position);
  void handle(Player& player, const PlayerData& player_data);
  void handle(Player& player, const Clock& clock);
  void handle(Player& player, const SetRole& request);
  void handle(Player& player, const AddWaypoint& request);
  void handle(Player& player, const ClaimPlot& request);
  void handle(Player& player, const InviteToPlot& request);
  void handle(Player& player, const TakeSnapshot& request);
  void handle(Player& player, const RemoveRecord& request);
  void handle(Player& player, const AskHistory& request);
  void handle(Player& player, const PreviewRollback& request);
  void handle(Player& player, const LoadClip& request);
  void handle(Player& player, const SaveClip& request);
  /// Tells the player of a refusal, or else everybody of the change.
  void settle(const Player& player, Refusal refusal);
  void answer(const Player& player, Update update);
  /// False, and they are told, if they have one under way.
  bool begin_job(Player& player);
  /// Null if they have left meanwhile.
  Player* end_job(Seat seat);
  void save_clip(Seat seat, const SaveClip& request);

  // match_battle.cpp
  void handle(Player& player, const BattleAction& action);
  [[nodiscard]] Refusal start_battle(const Player& player, const BattleAction& action);
  void stop_battle();
  void step_battle();
  /// To where the battle has them now, or back into the world.
  void relocate(Player& player);
  void move_to(Player& player, const Stance& stance);
  [[nodiscard]] bool is_in_arena(BlockPos at) const { return arena_ && arena_->surroundings().contains(at); }
  /// Where they may build now in a battle.
  [[nodiscard]] std::optional<BlockBox> battle_plot_of(const Player& player) const;

  // match_views.cpp: what is sent.
  bool write_match_info(Seat seat, ClientState& client, Buffer& out) override;
  bool write_update(Seat seat, ClientState& client, Buffer& out) override;
  [[nodiscard]] Status status_for(Seat seat) const;
  [[nodiscard]] std::optional<Update> next_update(Seat seat, ClientState& client);
  [[nodiscard]] std::optional<Report> next_report(Seat seat, ClientState& client);

  const Rules& rules_;
  JobQueue& workers_;
  WorldFileAccess* file_;  ///< Null without a host.
  std::optional<PersonId> owner_;
  Random random_;
  World world_;
  Water water_;
  SummaryCache summaries_;
  std::map<Seat, Player> players_;
  std::vector<std::pair<Seat, SaveClip>> clips_waiting_;  ///< For their chunks.
  std::optional<Arena> arena_;
  std::optional<Battle> battle_;
  std::optional<Contest> contest_;
  int directory_revision_ = 0;  ///< Zero until the world has opened.
  int signs_revision_ = 0;
  std::pair<int, Report> directory_;  ///< As of that revision.
  std::uint16_t next_seat_ = 0;
  std::uint32_t edits_made_ = 0;
  std::int64_t step_ = 0;
  std::int64_t last_bulk_step_ = -1;
  float clock_remainder_ = 0;
  bool may_grow_ = true;
  StateHash hash_;
};

}  // namespace parlor::voxel
