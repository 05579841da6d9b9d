#include <set>
#include <tuple>

#include "voxel/client/horizon/overhead_map.hpp"
#include "voxel/client/horizon/tile_mesh.hpp"
#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

constexpr int promised_reach = 4096;

/// Does the next job, as a worker would. False if there is none.
bool do_job(Horizon& horizon, const Generator& generator) {
  Buffer job;
  encode_orders(horizon.next_orders(), job);
  const std::vector<TileOrder> orders = decode_orders(job).value();
  for (const TileOrder& order : orders) horizon.finish(order.id, make_tile(order, generator, all_blocks()));
  return !orders.empty();
}

void make_all(Horizon& horizon, const Horizon::Viewer& viewer, const Generator& generator) {
  for (horizon.update(viewer, {}); do_job(horizon, generator);) horizon.update(viewer, {});
}

int holes_round(const FarLand& land, ColumnPos centre) {
  constexpr int range = promised_reach / chunk_side;
  int holes = 0;
  BlockBox{{-range, 0, -range}, {range, 0, range}}.for_each([&](BlockPos step) {
    const ColumnPos column = centre + ColumnPos{step.x, step.z};
    holes += in_range(column, centre, range) && land.tile_at(column) == nullptr ? 1 : 0;
  });
  return holes;
}

const FarBox& ground_at(const FarLand& land, int x, int z) {
  const FarTile& tile = *land.tile_at(chunk_of({x, 0, z}).column());
  return tile.ground.at(cell_of(tile.at, x, z));
}

TEST(FarLandTiles, Reach4096BlocksAndFlyingOpensNoHole) {
  const Generator generator({.land = Land::flat}, all_blocks());
  Horizon horizon;
  Horizon::Viewer viewer{{-30'000'000, 17}, 8, HorizonDetail::low};
  EXPECT_GT(holes_round(horizon.land(), viewer.centre), 0);
  make_all(horizon, viewer, generator);
  for (int step = 0; step < 24; ++step) {
    viewer.centre = viewer.centre + ColumnPos{1, step % 2};
    for (int job = 0; job < 3; ++job) do_job(horizon, generator);
    horizon.update(viewer, {});
    ASSERT_EQ(holes_round(horizon.land(), viewer.centre), 0) << step;
    EXPECT_GE(horizon.radius(), promised_reach);
  }
  make_all(horizon, viewer, generator);
  EXPECT_EQ(horizon.land().tile_at(viewer.centre + ColumnPos{9, 0})->at.level, 0);
  EXPECT_EQ(horizon.land().tile_at(viewer.centre + ColumnPos{120, 0})->at.level, coarsest_level);
}

/// Each block-high piece of a wall, four blocks wide: its side, and its least corner.
using WallPieces = std::set<std::tuple<Side, int, int, int>>;

void add_walls(WallPieces& walls, const FarMesh& mesh, BlockPos corner) {
  for (std::size_t first = 0; first < mesh.size(); first += 4) {
    const Side side = mesh[first].side();
    if (axis_of(side) == 1) continue;
    const BlockPos least = corner + mesh[first].at();
    const BlockPos most = corner + mesh[first + 2].at();
    for (int x = least.x; x < std::max(most.x, least.x + 1); x += summary_cell) {
      for (int z = least.z; z < std::max(most.z, least.z + 1); z += summary_cell) {
        for (int y = std::max(least.y, sea_level); y < most.y; ++y) walls.emplace(side, x, y, z);
      }
    }
  }
}

TEST(FarLandTiles, HaveAWallAtEveryStepAlsoBetweenLevelsAndAtTheSeam) {
  const Generator generator({.seed = 12}, all_blocks());
  const ColumnPos first = chunk_of(generator.spawn().feet.block()).column();
  const TilePos coarse = TilePos::holding(first, 1);
  const std::array tiles{make_tile({.at = coarse}, generator, all_blocks()),
                         make_tile({.at = {0, 2 * coarse.x + 2, 2 * coarse.z}}, generator, all_blocks())};
  FarLand land;
  land.reset(first);
  WallPieces walls;
  for (const FarTile& tile : tiles) {
    land.add(tile);
    add_walls(walls, mesh_tile(tile), tile.at.corner());
  }
  const ColumnPos real = chunk_of(tiles[1].at.corner()).column() + ColumnPos{1, 1};
  land.mask = NearMask::of(real, std::array{real});
  add_walls(walls, mesh_seam(land), {land.mask.corner.x * chunk_side, 0, land.mask.corner.z * chunk_side});

  int steps = 0;
  for (int i = 0; i < 3 * tile_cells * tile_cells; ++i) {
    const BlockPos at =
        coarse.corner() + BlockPos{i / tile_cells * summary_cell, 0, i % tile_cells * summary_cell};
    for (const Side side : compass) {
      const BlockPos next = at + BlockPos{step_to(side).x * summary_cell, 0, step_to(side).z * summary_cell};
      if (land.mask.has(chunk_of(at).column()) || land.tile_at(chunk_of(next).column()) == nullptr) continue;
      // Real blocks may be of any height.
      const int low =
          land.mask.has(chunk_of(next).column()) ? sea_level : ground_at(land, next.x, next.z).top;
      const BlockPos face = is_positive(side) ? next : at;
      for (int y = std::max(low, sea_level); y < ground_at(land, at.x, at.z).top; ++y, ++steps)
        ASSERT_TRUE(walls.contains({side, face.x, y, face.z})) << at.x << " " << y << " " << at.z;
    }
  }
  EXPECT_GT(steps, 1000);
}

TEST(FarLandTiles, AreAsHighAsTheRealBlocksThatTheyMeetInEitherGenerator) {
  for (const Landscape landscape : {Landscape{.version = 1, .seed = 7}, Landscape{.seed = 7}}) {
    const Generator generator(landscape, all_blocks());
    const ColumnPos column = chunk_of(generator.spawn().feet.block()).column();
    const Column real = generator.column(column);
    const FarTile tile = make_tile({.at = TilePos::holding(column, 0)}, generator, all_blocks());
    std::vector<int> differences;
    for (int i = 0; i < summary_side * summary_side; ++i) {
      BlockPos at{column.x * chunk_side + i % summary_side * summary_cell + 2, world_top - 1,
                  column.z * chunk_side + i / summary_side * summary_cell + 2};
      const auto block = [&] { return real[chunk_of(at).level()].at(voxel_of(at)); };
      while (all_blocks()[block()].form != Form::opaque && all_blocks()[block()].form != Form::water) --at.y;
      differences.push_back(std::abs(at.y + 1 - tile.ground[cell_of(tile.at, at.x, at.z)].top));
    }
    std::ranges::sort(differences);
    EXPECT_LE(differences[differences.size() / 2], 1) << "the median, since trees are not in the same places";
  }
}

class FarBuildsSeen : public Together {
 protected:
  static constexpr BlockPos far{3008, 0, -1984};

  /// The top of the far land there, for a page at the origin.
  int top_seen_by(const Page& page, BlockPos at) {
    run(4 * steps_a_second);
    make_all(page->horizon(), {{}, 8, HorizonDetail::low}, page->chunk_cache().generator());
    return ground_at(page->horizon().land(), at.x, at.z).top;
  }
  static MapCell mapped(const Page& page, BlockPos at) {
    return overhead_map({at.x, at.z, 1}, page->horizon(), page->chunk_cache().generator(), all_blocks())
        .at(0);
  }
};

TEST_F(FarBuildsSeen, ALargeOneShowsFromAfarAndOnTheMapUntilItIsUndone) {
  const Page& ann = enter(1);
  const Page& bob = enter(2);
  const TextureId grass = mapped(bob, far).texture;
  ann->teleport(far.x - 2, 0, far.z);
  run(4);
  ann.fill(far, far + BlockPos{31, 59, 31}, sand);
  EXPECT_EQ(top_seen_by(bob, far), 60);
  EXPECT_EQ(top_seen_by(bob, far + BlockPos{32, 0, 0}), 0);
  EXPECT_EQ(mapped(bob, far).texture, all_blocks()[sand].boxes[0].textures[index(Side::up)]);
  EXPECT_EQ(bob.chunks_received, 0U);

  ann->send_edit(UndoRedo{});
  EXPECT_EQ(top_seen_by(bob, far), 0);
  EXPECT_EQ(mapped(bob, far).texture, grass);

  ann->send_edit(UndoRedo{.redo = true});
  run(2 * steps_a_second);
  restart();
  EXPECT_EQ(top_seen_by(enter(2), far), 60);
}

}  // namespace
}  // namespace parlor::voxel
