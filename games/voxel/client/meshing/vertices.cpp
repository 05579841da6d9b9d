#include "voxel/client/meshing/vertices.hpp"

namespace parlor::voxel {

namespace {

bool is_sheet(const Quad& quad) { return quad.face >= Face::first_sheet; }

Pass pass_of(const Quad& quad, const Block& block) {
  if (block.form == Form::water) return Pass::water;
  if (block.form != Form::opaque) return Pass::cutout;
  return quad.shading.is_dark() ? Pass::unlit : Pass::solid;
}

}  // namespace

std::array<Corner, 4> corners_of(const Quad& quad) {
  BlockPos origin{quad.origin[0], quad.origin[1], quad.origin[2]};
  BlockPos across;
  BlockPos up{0, quad.height, 0};
  bool mirrored = false;
  if (is_sheet(quad)) {
    constexpr int inset = 2;
    constexpr int length = sixteenths - 2 * inset;
    const bool second = quad.face == Face::second_sheet;
    origin = origin + BlockPos{inset, 0, second ? inset + length : inset};
    across = {length, 0, second ? -length : length};
  } else {
    const auto side = static_cast<Side>(quad.face);
    up = {};
    across[axes_of(side).u] = quad.width;
    up[axes_of(side).v] = quad.height;
    mirrored = side == Side::east || side == Side::up || side == Side::north;
  }
  std::array<Corner, 4> corners{
      {{origin, 0}, {origin + across, 1}, {origin + across + up, 3}, {origin + up, 2}}};
  if (mirrored) std::swap(corners[1], corners[3]);
  return corners;
}

TextureId texture_of(const Quad& quad, const Blocks& blocks) {
  return blocks[quad.shading.block()].boxes[quad.box].textures[is_sheet(quad) ? 0 : index(quad.face)];
}

bool is_turned(const Quad& quad, const Blocks& blocks) {
  return !is_sheet(quad) &&
         blocks[quad.shading.block()][Trait::axis] == axes_of(static_cast<Side>(quad.face)).u;
}

void add_vertices(const Quad& quad, int level, const Blocks& blocks, ColumnMesh& mesh) {
  const Block& block = blocks[quad.shading.block()];
  const Shading shading = quad.shading;
  auto corners = corners_of(quad);
  // Choose the diagonal that avoids a single dark corner, or its ambient occlusion smears across the quad.
  if (shading.occlusion(0) + shading.occlusion(3) > shading.occlusion(1) + shading.occlusion(2))
    std::ranges::rotate(corners, corners.begin() + 1);

  const auto bit = [](bool set, unsigned place) { return set ? 1U << place : 0U; };
  const auto place =
      static_cast<std::uint32_t>(index(texture_of(quad, blocks)) << 20U | index(quad.face) << 29U);
  const std::uint32_t look = bit(is_turned(quad, blocks), 28) | bit(block.glow > 0, 29);
  for (const auto& [at, number] : corners) {
    const auto y = static_cast<std::uint32_t>(at.y + level * chunk_side * sixteenths);
    mesh[index(pass_of(quad, block))].push_back(
        {place | static_cast<std::uint32_t>(at.x | at.z << 10),
         look | y | shading.occlusion(number) << 14U | shading.light(number) << 16U |
             static_cast<std::uint32_t>(number) << 26U | bit(is_sheet(quad) && number >= 2, 30)});
  }
}

}  // namespace parlor::voxel
