// The exports by which a page with no graphics card has its terrain drawn. See web/scene/software-terrain.ts.

#include <optional>

#include "client/exports.hpp"
#include "voxel/client/current_session.hpp"
#include "voxel/client/raster/shader.hpp"
#include "voxel_generated.h"

namespace parlor::voxel {

namespace {

struct SoftwareTerrain {
  Textures textures;
  ColumnBatches columns;
  Rasterizer rasterizer{textures};
  Panorama panorama;
  Shader shader{textures};
};

std::optional<SoftwareTerrain> terrain;

Lanes lanes_of(const fb::Place* place) {
  return Lanes{static_cast<float>(place->x()), static_cast<float>(place->y()),
               static_cast<float>(place->z())};
}

}  // namespace

/// The input is every texture. It begins with no columns.
[[clang::export_name("startRaster")]] void export_start_raster() {
  terrain.emplace();
  for (Bytes rest = wasm::input(); rest.size() >= Texture::bytes; rest = rest.subspan(Texture::bytes))
    terrain->textures.emplace_back(rest);
}

/// The input is an `fb::ColumnMesh`.
[[clang::export_name("showColumn")]] void export_show_column() {
  const auto& mesh = *flatbuffers::GetRoot<fb::ColumnMesh>(wasm::input().data());
  std::vector<Batch>& batches = terrain->columns[{mesh.at()->x(), mesh.at()->z()}];
  batches.clear();
  const auto add = [&](Pass pass, const flatbuffers::Vector<std::uint32_t>* words) {
    add_batches(pass, {reinterpret_cast<const Vertex*>(words->data()), words->size() / 2}, batches);
  };
  add(Pass::solid, mesh.solid());
  add(Pass::cutout, mesh.cutout());
  add(Pass::water, mesh.water());
  add(Pass::unlit, mesh.unlit());
}

[[clang::export_name("dropColumn")]] void export_drop_column(int x, int z) { terrain->columns.erase({x, z}); }

/// The input is an `fb::RasterView`. Outputs a `Pixel` for each of its pixels.
[[clang::export_name("rasterize")]] std::size_t export_rasterize() {
  const auto& view = *flatbuffers::GetRoot<fb::RasterView>(wasm::input().data());
  const Lens lens{.width = view.width(),
                  .height = view.height(),
                  .eye = {view.eye()->x(), view.eye()->y(), view.eye()->z()},
                  .right = lanes_of(view.right()),
                  .up = lanes_of(view.up()),
                  .ahead = lanes_of(view.ahead()),
                  .focal_length = view.focal_length()};
  const Atmosphere air{.sun = lanes_of(view.sun()),
                       .zenith = lanes_of(view.zenith()),
                       .horizon = lanes_of(view.horizon()),
                       .glow = lanes_of(view.glow()),
                       .sky_light = lanes_of(view.sky_light()),
                       .sun_light = lanes_of(view.sun_light()),
                       .murk = lanes_of(view.murk()),
                       .murkiness = view.murkiness(),
                       .fog_end = view.fog_end(),
                       .time = view.time()};
  terrain->rasterizer.draw(terrain->columns, lens, view.unlit_reach());
  const Horizon& horizon = current_session().horizon();
  const bool sees_far = horizon.radius() > 0 && view.sees_far();
  if (sees_far) terrain->panorama.aim(horizon.land(), lens, air.fog_end);
  const std::span pixels =
      terrain->shader.shade(terrain->rasterizer, lens, air, sees_far ? &terrain->panorama : nullptr);
  return wasm::output({reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size_bytes()});
}

/// How many quads the last picture drew.
[[clang::export_name("quadsDrawn")]] std::size_t export_quads_drawn() {
  return terrain->rasterizer.drawn().size();
}

}  // namespace parlor::voxel
