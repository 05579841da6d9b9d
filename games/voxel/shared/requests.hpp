// What a page asks of the host.

#pragma once

#include <optional>
#include <string>
#include <variant>

#include "voxel/shared/settings.hpp"

namespace parlor::voxel {

/// Of a player, a waypoint, a sign, a plot or a snapshot. A world never gives the same one out twice.
enum class RecordId : std::uint32_t { none };

enum class WorldRole : std::uint8_t { visitor, builder, moderator, owner };

/// Anybody may teleport anywhere, so there is nothing to gain by lying here, and the host does not run
/// movement. A watcher sends what their camera looks at.
struct PlayerPosition {
  Stance stance;
  int view_distance = 0;
};

struct BlockAction {
  enum class Verb : std::uint8_t { remove, place, use };

  Verb verb = Verb::remove;
  BlockPos target;
  Side side = Side::up;
  bool upper_half = false;  ///< Of the side that was touched.
  Facing looking = Facing::south;
  BlockId item{};
};

/// The part of its box that a fill covers.
enum class Shape : std::uint8_t { box, line, sphere, cylinder, walls };

struct BoxEdit {
  enum class Verb : std::uint8_t { fill, replace, copy, paste, move, stack, hollow };
  static constexpr int max_count = 64;

  Verb verb = Verb::fill;
  BlockPos from;  ///< For a paste, where the lowest corner goes.
  BlockPos to;
  BlockId block{};
  BlockId replaced{};
  Facing looking = Facing::north;  ///< For a fill or a replacement.
  int turns = 0;  ///< For a paste or a move: quarter turns to the right, from 0 to 3.
  bool mirrored = false;  ///< East for west, before it is turned.
  Shape shape = Shape::box;
  BlockPos destination;  ///< For a move, where the lowest corner goes.
  Side direction = Side::up;  ///< For a stack, as is the next.
  int count = 1;
};

struct UndoRedo {
  bool redo = false;
};

/// Makes the rollback that was last previewed.
struct ApplyRollback {};

struct WriteSign {
  BlockPos at;
  std::string text;
};

/// With nobody named, it is for every builder and visitor, and for those who come from now on.
struct SetRole {
  RecordId player{};
  WorldRole role{};
};

/// Where the player stands.
struct AddWaypoint {
  std::string name;
};

struct ClaimPlot {
  BlockBox area;
};

struct InviteToPlot {
  RecordId plot{};
  RecordId player{};
  bool invited = false;
};

struct TakeSnapshot {
  std::string name;
};

/// A waypoint, a plot or a snapshot.
struct RemoveRecord {
  RecordId id{};
};

struct AskHistory {
  BlockPos at;
};

struct PreviewRollback {
  RecordId snapshot{};  ///< If there is one, the world goes back to it, and only `area` counts beside it.
  RecordId player{};  ///< Everybody, if there is none.
  std::optional<BlockBox> area;
  int from_seconds_ago = 0;  ///< Zero for all of the history.
  int to_seconds_ago = 0;
};

/// Puts a stored schematic on the clipboard.
struct LoadClip {
  std::string document;
};

/// Asks for a box as a schematic file.
struct SaveClip {
  BlockBox box;
  std::string name;
};

struct BattleAction {
  enum class Verb : std::uint8_t { start, stop, join, leave, finish, vote, visit, keep };

  Verb verb = Verb::start;
  int number = 0;  ///< The minutes to build for, the stars of a vote, or which build to visit or keep.
  std::string text;  ///< A theme, or empty for one of the game's. For a build that is kept, its name.
};

/// These are made in the order in which they come, and each is answered.
using Edit = std::variant<BlockAction, BoxEdit, UndoRedo, ApplyRollback, WriteSign>;
using Request = std::variant<PlayerPosition, PlayerData, Clock, SetRole, BlockAction, BoxEdit, UndoRedo,
                             ApplyRollback, WriteSign, AddWaypoint, ClaimPlot, InviteToPlot, TakeSnapshot,
                             RemoveRecord, AskHistory, PreviewRollback, LoadClip, SaveClip, BattleAction>;

}  // namespace parlor::voxel
