#include "voxel/client/raster/batches.hpp"

#include <algorithm>

#include "voxel/client/raster/lens.hpp"
#include "voxel/client/raster/texture.hpp"

namespace parlor::voxel {

std::array<Lanes, lane_count> PackedQuad::texels() const {
  const auto corner = [this](int bit) {
    return 0.002F + 0.996F * __builtin_convertvector(look >> bit & 1, Lanes);
  };
  const bool is_sheet = face() >= index(Face::first_sheet);
  Lanes u = is_sheet ? corner(26) : face() < 2 ? z() : x();
  Lanes v = is_sheet ? corner(27) : face() / 2 == 1 ? z() : y();
  if ((look[0] >> 28 & 1) != 0) std::swap(u, v);
  u *= Texture::side;
  v = (1 - v) * Texture::side;
  return {Lanes{u[0], v[0]}, Lanes{u[1], v[1]}, Lanes{u[2], v[2]}, Lanes{u[3], v[3]}};
}

void add_batches(Pass pass, std::span<const Vertex> vertices, std::vector<Batch>& out) {
  constexpr int faces = 8;
  constexpr int slab_height = 16;
  std::vector<Batch> batches(std::size_t{faces} * (column_chunks * chunk_side / slab_height + 1));
  for (; vertices.size() >= lane_count; vertices = vertices.subspan(lane_count)) {
    PackedQuad quad{};
    for (std::size_t i = 0; i < lane_count; ++i) {
      quad.place[i] = static_cast<std::int32_t>(vertices[i].place);
      quad.look[i] = static_cast<std::int32_t>(vertices[i].look);
    }
    const auto corner = [&](int i) { return Lanes{quad.x()[i], quad.y()[i], quad.z()[i]}; };
    Batch& batch = batches[static_cast<std::size_t>(corner(0)[1]) / slab_height * faces + quad.face()];
    if (batch.quads.empty()) batch = {pass, quad.face(), corner(0), corner(0)};
    // The first and third corners are opposite.
    batch.min = lesser(batch.min, lesser(corner(0), corner(2)));
    batch.max = greater(batch.max, greater(corner(0), corner(2)));
    batch.quads.push_back(quad);
  }
  for (Batch& batch : batches) {
    batch.quads.shrink_to_fit();
    if (!batch.quads.empty()) out.push_back(std::move(batch));
  }
}

}  // namespace parlor::voxel
