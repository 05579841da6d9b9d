#include "voxel/client/horizon/tile_mesh.hpp"

#include <utility>

namespace parlor::voxel {

namespace {

/// What shows of one side of a box. For the top or the bottom, only that height matters.
struct FarFace {
  int bottom = 0;
  int top = 0;
  FarLook look;
  bool lowered = false;

  friend bool operator==(const FarFace&, const FarFace&) = default;
};

/// A side of the box from `corner`, which is `width` along x and `depth` along z.
void add_face(FarMesh& mesh, Side side, BlockPos corner, int width, int depth, const FarFace& face) {
  if (face.top <= face.bottom) return;
  const int normal = axis_of(side);
  const BlockPos size{width, face.top - face.bottom, depth};
  corner.y = face.bottom - world_bottom;
  if (is_positive(side)) corner[normal] += size[normal];
  const int u = normal == 0 ? 2 : 0;
  const int v = normal == 1 ? 2 : 1;
  BlockPos across;
  BlockPos up;
  across[u] = size[u];
  up[v] = size[v];
  if (side == Side::east || side == Side::up || side == Side::north) std::swap(across, up);
  const auto rest = static_cast<std::uint32_t>(index(side) << 28U) | (face.lowered ? 1U << 31U : 0);
  for (const BlockPos at : {corner, corner + across, corner + across + up, corner + up}) {
    const int place = at.x / summary_cell | at.z / summary_cell << 9 | at.y << 18;
    mesh.push_back({static_cast<std::uint32_t>(place) | rest, face.look});
  }
}

/// `face_of(box, next)` is given each box and the one that `side` faces. Equal faces in a row are merged.
void add_sides(FarMesh& mesh, TilePos at, const std::vector<FarBox>& boxes, Side side, auto face_of) {
  if (boxes.empty()) return;
  const BlockPos step = step_to(side);
  const bool along_z = axis_of(side) == 0;
  const auto face_at = [&](int row, int along) {
    const int x = along_z ? row : along;
    const int z = along_z ? along : row;
    const bool is_inside =
        std::min(x + step.x, z + step.z) >= 0 && std::max(x + step.x, z + step.z) < tile_cells;
    const FarBox& box = boxes[z * tile_cells + x];
    if (box.empty()) return FarFace{};
    return face_of(box, is_inside ? boxes[(z + step.z) * tile_cells + x + step.x] : FarBox{});
  };
  const int cell = at.cell();
  for (int row = 0; row < tile_cells; ++row) {
    for (int first = 0, end = 0; first < tile_cells; first = end) {
      const FarFace face = face_at(row, first);
      for (end = first + 1; end * cell % chunk_side != 0 && face_at(row, end) == face;) ++end;
      const int length = (end - first) * cell;
      if (along_z) {
        add_face(mesh, side, {row * cell, 0, first * cell}, cell, length, face);
      } else {
        add_face(mesh, side, {first * cell, 0, row * cell}, length, cell, face);
      }
    }
  }
}

bool is_wet(const FarBox& box) { return box.roof.has(FarLook::water); }

/// The walls of one column that face a column of real blocks.
void add_seam(FarMesh& mesh, const FarTile& tile, ColumnPos column, Side side, ColumnPos mask_corner) {
  const int cell = tile.at.cell();
  const int normal = axis_of(side);
  for (int along = 0; along < chunk_side; along += cell) {
    BlockPos within;
    within[normal] = is_positive(side) ? chunk_side - cell : 0;
    within[2 - normal] = along;
    const BlockPos block = chunk_at(column, 0).corner() + within;
    const BlockPos corner = block - chunk_at(mask_corner, 0).corner();
    const int place = cell_of(tile.at, block.x, block.z);
    if (!tile.ground.empty()) {
      // Real water lies in front of the wall of far water, which is therefore only its bed.
      const FarBox& box = tile.ground[place];
      add_face(mesh, side, corner, cell, cell, {box.bottom, box.top, box.wall.drained(), is_wet(box)});
      add_face(mesh, side, corner, cell, cell, {world_bottom, box.bottom, box.wall.unlit(), is_wet(box)});
    }
    if (!tile.floating.empty()) {
      const FarBox& box = tile.floating[place];
      add_face(mesh, side, corner, cell, cell, {box.bottom, box.top, box.wall, is_wet(box)});
    }
  }
}

}  // namespace

FarMesh mesh_tile(const FarTile& tile) {
  FarMesh mesh;
  const auto roof = [](const FarBox& box, const FarBox& /*same*/) {
    return FarFace{box.top - 1, box.top, box.roof, is_wet(box)};
  };
  add_sides(mesh, tile.at, tile.ground, Side::up, roof);
  add_sides(mesh, tile.at, tile.floating, Side::up, roof);
  add_sides(mesh, tile.at, tile.floating, Side::down, [](const FarBox& box, const FarBox& /*same*/) {
    return FarFace{box.bottom, box.bottom + 1, box.wall, is_wet(box)};
  });
  for (const Side side : compass) {
    add_sides(mesh, tile.at, tile.ground, side, [](const FarBox& box, const FarBox& next) {
      // The surface of water is a little lower than its box.
      const bool shows = box.top > next.top || (box.top == next.top && is_wet(next) && !is_wet(box));
      return shows ? FarFace{next.top - (is_wet(next) ? 1 : 0), box.top, box.wall, is_wet(box)} : FarFace{};
    });
    add_sides(mesh, tile.at, tile.floating, side, [](const FarBox& box, const FarBox& next) {
      const bool is_hidden = next.bottom <= box.bottom && next.top >= box.top;
      return is_hidden ? FarFace{} : FarFace{box.bottom, box.top, box.wall, is_wet(box)};
    });
  }
  return mesh;
}

FarMesh mesh_seam(const FarLand& land) {
  FarMesh mesh;
  for (int place = 0; place < NearMask::side * NearMask::side; ++place) {
    const ColumnPos column = land.mask.corner + ColumnPos{place % NearMask::side, place / NearMask::side};
    const FarTile* tile = land.tile_at(column);
    if (tile == nullptr || land.mask.has(column)) continue;
    for (const Side side : compass) {
      if (land.mask.has(column + ColumnPos{step_to(side).x, step_to(side).z}))
        add_seam(mesh, *tile, column, side, land.mask.corner);
    }
  }
  return mesh;
}

}  // namespace parlor::voxel
