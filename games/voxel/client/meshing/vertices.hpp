#pragma once

#include <array>
#include <vector>

#include "voxel/client/meshing/quad.hpp"

namespace parlor::voxel {

/// What web/scene/blocks.glsl.ts reads. From the lowest bit:
///   place  x 10, z 10, texture 9, face 3
///   look   y 14, occlusion 2, sky light 5, lamp light 5, corner 2, texture turned 1, glows 1, sways 1
/// Coordinates are in sixteenths from the corner of the column.
struct Vertex {
  std::uint32_t place = 0;
  std::uint32_t look = 0;
};

/// A column is drawn in these parts. `unlit` is what no light reaches, which can be seen only from close by.
enum class Pass : std::uint8_t { solid, cutout, water, unlit };

/// Four vertices a quad, anticlockwise. The first and third share its diagonal.
using ColumnMesh = std::array<std::vector<Vertex>, 4>;

struct Corner {
  BlockPos at;  ///< In sixteenths.
  int number = 0;  ///< As in `Shading`.
};

/// Anticlockwise, seen from the front.
std::array<Corner, 4> corners_of(const Quad& quad);
TextureId texture_of(const Quad& quad, const Blocks& blocks);
/// Whether the texture lies on its side, as the bark of a fallen log does.
bool is_turned(const Quad& quad, const Blocks& blocks);

void add_vertices(const Quad& quad, int level, const Blocks& blocks, ColumnMesh& mesh);

}  // namespace parlor::voxel
