// The exports for far land. web/horizon-client.ts calls those of the page, and web/worker.ts the rest.

#include "client/exports.hpp"

#include "voxel/client/current_session.hpp"
#include "voxel/client/horizon/overhead_map.hpp"
#include "voxel/client/horizon/tile_mesh.hpp"
#include "voxel_generated.h"

namespace parlor::voxel {

namespace {

struct TileWorker {
  explicit TileWorker(MatchInfo info) : blocks(std::move(info.blocks)), generator(info.landscape, blocks) {}

  Blocks blocks;
  Generator generator;
};

flatbuffers::FlatBufferBuilder builder;
std::optional<TileWorker> worker;
Buffer tile_job;
std::vector<MapCell> map_cells;

template <class T>
auto pack_words(const std::vector<T>& items) {
  return builder.CreateVector(reinterpret_cast<const std::uint32_t*>(items.data()),
                              items.size() * sizeof(T) / sizeof(std::uint32_t));
}

std::vector<FarBox> unpack_boxes(const flatbuffers::Vector<std::uint32_t>* words) {
  const std::span boxes(reinterpret_cast<const FarBox*>(words->data()),
                        words->size() * sizeof(std::uint32_t) / sizeof(FarBox));
  return {boxes.begin(), boxes.end()};
}

}  // namespace

/// Outputs an `fb::HorizonView`, or nothing if that has not changed or no meshes are drawn.
[[clang::export_name("updateHorizon")]] std::size_t export_update_horizon(HorizonDetail detail, bool meshes) {
  const MeshQueue& near = current_session().meshes();
  Horizon& horizon = current_session().horizon();
  if (!horizon.update({near.centre(), near.view_distance(), detail}, near.drawn_columns()) || !meshes)
    return 0;
  const NearMask& mask = horizon.land().mask;
  const fb::ColumnPlace corner(mask.corner.x, mask.corner.z);
  builder.Clear();
  builder.Finish(fb::CreateHorizonView(
      builder, builder.CreateVector(horizon.shown()), builder.CreateVector(horizon.kept()), &corner,
      builder.CreateVector(mask.drawn.data(), mask.drawn.size()), pack_words(mesh_seam(horizon.land()))));
  return wasm::output(finished_bytes(builder));
}

/// Outputs the next job for any worker, if there is one.
[[clang::export_name("nextTileJob")]] std::size_t export_next_tile_job() {
  tile_job.clear();
  if (const auto orders = current_session().horizon().next_orders(); !orders.empty())
    encode_orders(orders, tile_job);
  return wasm::output(tile_job);
}

/// The input is an `fb::HorizonTiles`. Returns a bit for each of its tiles that is still wanted.
[[clang::export_name("finishTileJob")]] unsigned export_finish_tile_job() {
  unsigned wanted = 0;
  unsigned bit = 1;
  for (const fb::HorizonTile* made : *flatbuffers::GetRoot<fb::HorizonTiles>(wasm::input().data())->tiles()) {
    const TilePos at = TilePos::holding({made->corner()->x(), made->corner()->z()}, made->level());
    FarTile tile{at, unpack_boxes(made->ground()), unpack_boxes(made->floating()), made->top()};
    if (current_session().horizon().finish(made->id(), std::move(tile))) wanted |= bit;
    bit <<= 1U;
  }
  return wanted;
}

/// Outputs `MapCell`s.
[[clang::export_name("map")]] std::size_t export_map(int x, int z, int side, int cell) {
  static_assert(sizeof(MapCell) == 2 * sizeof(std::uint16_t));
  Session& session = current_session();
  map_cells = overhead_map({x, z, side, cell}, session.horizon(), session.chunk_cache().generator(),
                           session.blocks());
  return wasm::output(
      {reinterpret_cast<const std::uint8_t*>(map_cells.data()), std::span(map_cells).size_bytes()});
}

// These run in a worker.

/// The input is the host's match info message.
[[clang::export_name("startTileWorker")]] void export_start_tile_worker() {
  worker.emplace(std::get<MatchInfo>(decode_update(wasm::input()).value()));
}

/// The input is a job. Outputs an `fb::HorizonTiles`.
[[clang::export_name("makeTiles")]] std::size_t export_make_tiles(bool meshes) {
  builder.Clear();
  const std::vector<TileOrder> orders = decode_orders(wasm::input()).value();
  std::vector<flatbuffers::Offset<fb::HorizonTile>> tiles;
  for (const TileOrder& order : orders) {
    const FarTile tile = make_tile(order, worker->generator, worker->blocks);
    const ChunkPos first = chunk_of(tile.at.corner());
    const fb::ColumnPlace corner(first.x, first.z);
    const bool is_wet =
        std::ranges::any_of(tile.ground, [](const FarBox& box) { return box.roof.has(FarLook::water); });
    tiles.push_back(fb::CreateHorizonTile(builder, order.id, &corner, tile.at.level, tile.at.side(), tile.top,
                                          is_wet, pack_words(tile.ground), pack_words(tile.floating),
                                          pack_words(meshes ? mesh_tile(tile) : FarMesh())));
  }
  builder.Finish(fb::CreateHorizonTilesDirect(builder, &tiles));
  return wasm::output(finished_bytes(builder));
}

}  // namespace parlor::voxel
