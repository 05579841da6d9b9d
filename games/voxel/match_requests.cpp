// What a player asks for besides edits: their own place, the world's records, its history, and clips.

#include <utility>

#include "voxel/io/schematic.hpp"
#include "voxel/match.hpp"
#include "voxel/sim/box_edits.hpp"
#include "voxel/sim/reports.hpp"

namespace parlor::voxel {

void VoxelMatch::settle(const Player& player, Refusal refusal) {
  if (refusal == Refusal::none) ++directory_revision_;
  if (ClientState* client = client_at(player.seat)) client->refuse(refusal);
}

void VoxelMatch::answer(const Player& player, Update update) {
  ClientState* client = client_at(player.seat);
  if (client == nullptr) return;
  // A page that asks and never reads holds only a few.
  constexpr std::size_t max_answers = 8;
  if (client->answers.size() == max_answers) client->answers.pop_front();
  client->answers.push_back(std::move(update));
}

bool VoxelMatch::begin_job(Player& player) {
  if (player.awaits_job) settle(player, Refusal::too_fast);
  return !std::exchange(player.awaits_job, true);
}

VoxelMatch::Player* VoxelMatch::end_job(Seat seat) {
  if (!is_playing(seat)) return nullptr;
  players_.at(seat).awaits_job = false;
  return &players_.at(seat);
}

void VoxelMatch::handle(Player& player, const PlayerPosition& position) {
  player.stance = position.stance;
  set_view(*client_at(player.seat), position);
  // The arena will be gone when they next come.
  if (is_in_arena(position.stance.feet.block())) return;
  community().players.at(player.id).stance = position.stance;
  if (role_of(player) == WorldRole::owner) world_.info().stance = position.stance;
}

void VoxelMatch::handle(Player& player, const PlayerData& player_data) {
  community().players.at(player.id).player_data = player_data;
  if (role_of(player) == WorldRole::owner) world_.info().player_data = player_data;
}

void VoxelMatch::handle(Player& player, const Clock& clock) {
  if (role_of(player) >= WorldRole::builder) world_.info().clock = clock;
}

void VoxelMatch::handle(Player& player, const SetRole& request) {
  const Refusal refusal = community().set_role(player.id, request);
  if (refusal == Refusal::none && request.player == RecordId::none)
    world_.info().guests_build = request.role == WorldRole::builder;
  settle(player, refusal);
}

void VoxelMatch::handle(Player& player, const AddWaypoint& request) {
  // From a slab, it is the block above.
  const BlockPos at = nearest_block(player.stance.feet + Point{0, 0.99, 0});
  settle(player, community().add_waypoint(player.id, request.name, at));
}

void VoxelMatch::handle(Player& player, const ClaimPlot& request) {
  settle(player, community().claim_plot(player.id, request.area, rules_));
}

void VoxelMatch::handle(Player& player, const InviteToPlot& request) {
  settle(player, community().invite(player.id, request));
}

void VoxelMatch::handle(Player& player, const TakeSnapshot& request) {
  if (!may_grow_ || cannot_save())
    return settle(player, may_grow_ ? Refusal::cannot_save : Refusal::out_of_space);
  settle(player, community().take_snapshot(player.id, request.name, world_.now()));
}

void VoxelMatch::handle(Player& player, const RemoveRecord& request) {
  settle(player, community().remove(player.id, request.id));
}

void VoxelMatch::handle(Player& player, const AskHistory& request) {
  if (!begin_job(player)) return;
  using Events = std::vector<BlockEvent>;
  world_.ask_history<Events>(
      [request](WorldHistory& history, const Generator& /*generator*/) {
        return events_at(request.at, history);
      },
      [this, seat = player.seat, request](const Expected<Events>& events) {
        if (const Player* asker = end_job(seat))
          events ? answer(*asker, history_report(request.at, *events, world_.blocks()))
                 : settle(*asker, Refusal::cannot_save);
      });
}

void VoxelMatch::handle(Player& player, const PreviewRollback& request) {
  const bool is_known =
      request.snapshot == RecordId::none || community().snapshots.contains(request.snapshot);
  if (role_of(player) < WorldRole::moderator || !is_known) return settle(player, Refusal::not_allowed);
  if (!begin_job(player)) return;
  // The host keeps the game, and so its blocks, for as long as a job runs.
  const auto work = [request, &blocks = world_.blocks()](WorldHistory& history, const Generator& generator) {
    return plan_rollback(request, history, generator, blocks);
  };
  world_.ask_history<RollbackPlan>(work, [this, seat = player.seat](Expected<RollbackPlan> plan) {
    Player* asker = end_job(seat);
    if (asker == nullptr) return;
    if (!plan) return settle(*asker, Refusal::cannot_save);
    answer(*asker, rollback_report(*plan, asker->stance.feet.block()));
    asker->editor.rollback = std::move(*plan);
  });
}

void VoxelMatch::handle(Player& player, const LoadClip& request) {
  if (role_of(player) == WorldRole::visitor) return settle(player, Refusal::visitor);
  if (file_ == nullptr || !begin_job(player)) return;
  const auto on_read = [this, seat = player.seat](Expected<ImportedClip> read) {
    Player* asker = end_job(seat);
    if (asker == nullptr) return;
    answer(*asker, read ? clip_report(read->remarks, false) : clip_report({read.error()}, true));
    if (read) asker->editor.set_clipboard(std::move(read->clip));
  };
  file_->read_document(request.document, "schematic", [this, on_read](Expected<Buffer> file) {
    if (!file) return on_read(std::unexpected(file.error()));
    const auto work = [file = std::move(*file), &blocks = world_.blocks(), &rules = rules_] {
      return read_clip(file, blocks, rules);
    };
    workers_.run<ImportedClip>(work, on_read);
  });
}

void VoxelMatch::handle(Player& player, const SaveClip& request) {
  if (!rules_.allows(request.box)) return settle(player, Refusal::too_large);
  if (role_of(player) == WorldRole::visitor && !is_in_arena(request.box.min))
    return settle(player, Refusal::visitor);
  if (file_ != nullptr && begin_job(player)) save_clip(player.seat, request);
}

void VoxelMatch::save_clip(Seat seat, const SaveClip& request) {
  std::vector<ChunkPos> chunks;
  request.box.grown(box_margin).for_each_chunk([&](ChunkPos at) { chunks.push_back(at); });
  const auto loaded = load_chunks(chunks);
  if (!loaded) return void(clips_waiting_.emplace_back(seat, request));
  const std::string name = plain_text(request.name, Community::name_length);
  const auto on_written = [this, seat, name](const Expected<Buffer>& file) {
    if (const Player* asker = end_job(seat))
      file ? answer(*asker, file_report(name, *file)) : settle(*asker, Refusal::damaged);
  };
  if (loaded != Refusal::none) return on_written(std::unexpected(Error{}));
  const auto work = [clip = copy_of(request.box, world_.blocks(), world_.reader()), &blocks = world_.blocks(),
                     name] { return write_schem(clip, blocks, name); };
  run_job<Buffer>(workers_, work, on_written);
}

}  // namespace parlor::voxel
