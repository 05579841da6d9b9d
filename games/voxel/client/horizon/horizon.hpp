// Chooses the tiles of far land: a quadtree that follows the player. A tile is split in four while the player
// is near it, and the leaves are wanted. They are ordered from the workers nearest first. Until a wanted tile
// is made, its parent or its children stay in its place, so moving never opens a hole.

#pragma once

#include <map>

#include "voxel/client/horizon/far_land.hpp"
#include "voxel/client/horizon/tile_maker.hpp"

namespace parlor::voxel {

enum class HorizonDetail : std::uint8_t { none, low, medium, high };

class Horizon {
 public:
  struct Viewer {
    ColumnPos centre;
    int view_distance = 0;  ///< Of real blocks, in chunks.
    HorizonDetail detail = HorizonDetail::none;

    friend bool operator==(const Viewer&, const Viewer&) = default;
  };

  Horizon() = default;
  Horizon(const Horizon&) = delete;
  Horizon& operator=(const Horizon&) = delete;

  /// Once a frame, with the columns that are drawn as real blocks. Returns whether `land` has changed.
  bool update(const Viewer& viewer, std::span<const ColumnPos> drawn);
  void receive(FarBuilds builds);

  /// A worker's next job. It is empty if there is nothing to do.
  std::vector<TileOrder> next_orders();
  /// Whether the tile is still wanted. It shows from the next update.
  bool finish(std::uint32_t id, FarTile tile);

  [[nodiscard]] const FarLand& land() const { return land_; }
  /// The ids of the tiles that are in `land`, and of all that are kept.
  [[nodiscard]] const std::vector<std::uint32_t>& shown() const { return shown_; }
  [[nodiscard]] std::vector<std::uint32_t> kept() const;
  /// How far from the player there is land all round, in blocks.
  [[nodiscard]] int radius() const { return radius_; }
  [[nodiscard]] int waiting() const;
  [[nodiscard]] std::size_t memory_bytes() const;
  /// Null if the cell with that block in it looks as generated.
  [[nodiscard]] const BuiltCell* built_at(int x, int z) const;

 private:
  struct Entry {
    std::optional<FarTile> tile;
    std::uint32_t id = 0;  ///< Of `tile`.
    std::uint32_t ordered = 0;  ///< The id that a worker is making, or zero.
    bool stale = true;
    bool wanted = false;
    bool shown = false;
  };

  [[nodiscard]] int distance_to(TilePos tile) const;
  [[nodiscard]] bool splits(TilePos tile) const;
  [[nodiscard]] std::vector<TilePos> roots() const;
  void want(TilePos tile);
  /// Adds what there is to show of a tile. Returns the distance to the nearest part that has nothing.
  int cover(TilePos tile, std::vector<Entry*>& out);
  void choose_shown();
  [[nodiscard]] FarBuilds builds_in(TilePos tile) const;

  Viewer viewer_;  ///< Its centre lags behind the player's.
  std::map<TilePos, Entry> entries_;
  std::map<ColumnPos, std::vector<BuiltCell>> builds_;
  FarLand land_;
  std::vector<std::uint32_t> shown_;
  std::uint32_t last_id_ = 0;
  int radius_ = 0;
  bool has_news_ = false;
};

}  // namespace parlor::voxel
