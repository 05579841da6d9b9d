#pragma once

#include <span>

#include "voxel/client/horizon/tile.hpp"

namespace parlor::voxel {

/// The columns round the player that are drawn as real blocks. Far land is left out there.
struct NearMask {
  /// The longest view is 17 columns each way.
  static constexpr int side = 48;

  ColumnPos corner;
  std::array<std::uint8_t, std::size_t{side} * side> drawn{};  ///< x runs fastest.

  static NearMask of(ColumnPos centre, std::span<const ColumnPos> columns) {
    NearMask mask{centre + ColumnPos{-side / 2, -side / 2}};
    for (const ColumnPos column : columns) {
      if (const int place = mask.place_of(column); place >= 0) mask.drawn[place] = 1;
    }
    return mask;
  }

  [[nodiscard]] bool has(ColumnPos column) const {
    const int place = place_of(column);
    return place >= 0 && drawn[place] != 0;
  }
  friend bool operator==(const NearMask&, const NearMask&) = default;

 private:
  [[nodiscard]] int place_of(ColumnPos column) const {
    const int x = column.x - corner.x;
    const int z = column.z - corner.z;
    return x >= 0 && x < side && z >= 0 && z < side ? z * side + x : -1;
  }
};

/// What is drawn of the horizon: tiles that do not overlap, in a grid that finds them by place.
class FarLand {
 public:
  NearMask mask;
  /// Rises whenever anything here changes.
  std::uint32_t revision = 0;

  /// It then has no tiles, and room for all that reach the horizon from that column.
  void reset(ColumnPos centre) {
    const TilePos middle = TilePos::holding(centre, 0);
    corner_ = {0, middle.x - side / 2, middle.z - side / 2};
    grid_.assign(std::size_t{side} * side, nullptr);
  }

  /// It must stay where it is until the next `reset`.
  void add(const FarTile& tile) {
    const int across = 1 << tile.at.level;
    for (int i = 0; i < across * across; ++i) {
      const int place = place_of({0, tile.at.x * across + i % across, tile.at.z * across + i / across});
      if (place >= 0) grid_[place] = &tile;
    }
  }

  /// Null if there is none.
  [[nodiscard]] const FarTile* tile_at(ColumnPos column) const {
    const int place = place_of(TilePos::holding(column, 0));
    return place >= 0 && !grid_.empty() ? grid_[place] : nullptr;
  }

 private:
  /// In the finest tiles.
  static constexpr int side = 2 * (horizon_reach / TilePos{}.side() + 4);

  [[nodiscard]] int place_of(TilePos finest) const {
    const int x = finest.x - corner_.x;
    const int z = finest.z - corner_.z;
    return x >= 0 && x < side && z >= 0 && z < side ? z * side + x : -1;
  }

  TilePos corner_;
  std::vector<const FarTile*> grid_;
};

/// Which of a tile's cells a block is in.
constexpr int cell_of(TilePos tile, int x, int z) {
  const int shift = tile.level + 2;
  return (z >> shift & (tile_cells - 1)) * tile_cells + (x >> shift & (tile_cells - 1));
}

}  // namespace parlor::voxel
