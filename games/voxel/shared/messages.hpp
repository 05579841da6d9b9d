// What the host tells a page, and a page its workers. message_codec.cpp packs these, and the requests.

#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/bytes.hpp"
#include "voxel/shared/chunk.hpp"
#include "voxel/shared/far_builds.hpp"
#include "voxel/shared/requests.hpp"

namespace parlor::voxel {

struct MatchInfo {
  Blocks blocks;
  Rules rules;
  Landscape landscape;
  Stance stance;  ///< For a watcher, where a guest would spawn.
  PlayerData player_data;
  std::uint16_t seat = 0;
  bool watching = false;
};

struct PlacedChunk {
  ChunkPos at;
  Chunk chunk;
};

/// Columns that the page now knows all about. Those chunks of them that are not here are as generated.
struct ChunkUpdate {
  std::vector<ColumnPos> unloaded;
  std::vector<ColumnPos> loaded;
  std::vector<PlacedChunk> chunks;
};

struct Change {
  BlockPos at;
  BlockId block{};

  friend bool operator==(const Change&, const Change&) = default;
};

enum class Refusal : std::uint8_t {
  none,
  visitor,
  too_far,
  too_large,
  too_fast,
  nothing_copied,
  damaged,
  world_full,
  out_of_space,
  cannot_save,
  in_plot,
  outside_own_plot,  ///< In a Build Battle.
  not_allowed,
  too_many,
  plot_too_large,
  plots_overlap,
  too_few_builders,
  changed_since  ///< An undo or a redo has left some of its blocks, which somebody else has changed.
};

struct Changes {
  std::vector<Change> blocks;
  std::vector<PlacedChunk> chunks;
  int edits_done = 0;  ///< How many more of this page's own the host has dealt with, one way or another.
  Refusal refusal = Refusal::none;
};

struct Person {
  std::uint16_t seat = 0;
  std::string name;
  Stance stance;
  bool builds = false;
  std::uint32_t last_edit = 0;  ///< Higher for whoever built or dug later. Zero if they have not.
  RecordId id{};
  WorldRole role{};

  friend bool operator==(const Person&, const Person&) = default;
};

enum class Saving : std::uint8_t { done, under_way, failing };

struct Status {
  Clock clock;
  std::vector<Person> people;
  bool guests_build = false;
  Saving saving = Saving::done;
  bool can_undo = false;
  bool can_redo = false;

  friend bool operator==(const Status&, const Status&) = default;
};

/// In place of a `Status` in which only some people's places differ.
struct Movements {
  struct Moved {
    std::uint16_t seat = 0;
    Stance stance;
    std::uint32_t last_edit = 0;
  };
  std::vector<Moved> people;
};

/// The host moves the player.
struct Relocation {
  Stance stance;
};

/// An `fb::Report`, which the page's panels show as it is.
struct Report {
  Buffer table;
};

/// What a player has copied. The host pastes it, and their page previews it.
struct Clipboard {
  BlockPos size;
  std::vector<BlockId> blocks;  ///< In the order of `BlockBox::for_each`. Empty if nothing has been copied.

  [[nodiscard]] BlockPos size_after(int turns) const {
    return turns % 2 == 0 ? size : BlockPos{size.z, size.y, size.x};
  }
  [[nodiscard]] BlockBox box_at(BlockPos corner, int turns) const {
    return {corner, corner + size_after(turns) - BlockPos{1, 1, 1}};
  }
};

/// The world cannot be opened, and why.
struct LoadError {
  std::string why;  ///< As JSON: see engine/error_json.hpp.
};

using Update = std::variant<MatchInfo, ChunkUpdate, Changes, Status, LoadError, Clipboard, Movements,
                            Relocation, Report, FarBuilds>;

// To a worker, after the `MatchInfo`.

/// A column to light and mesh, with all that differs from generated ground in it and the eight round it.
struct MeshJob {
  ColumnPos column;
  bool with_unlit = false;
  std::vector<PlacedChunk> chunks;
  std::vector<Change> changes;
};

void encode(const Request& request, Buffer& out);
void encode(const Update& update, Buffer& out);
void encode(const MeshJob& job, Buffer& out);

/// Safe on any bytes. Every place in it is in the world, and every block one of `blocks`.
std::optional<Request> decode_request(Bytes message, const Blocks& blocks);
/// These two do not check that the blocks exist, since the host or the page itself sent them.
std::optional<Update> decode_update(Bytes message);
std::optional<MeshJob> decode_job(Bytes message);

}  // namespace parlor::voxel
