#include "voxel/client/model.hpp"

#include <map>

#include "voxel/client/meshing/mesher.hpp"
#include "voxel/client/meshing/vertices.hpp"

namespace parlor::voxel {

namespace {

/// The same mapping as the shader's.
Vec2 uv_of(const Quad& quad, const Corner& corner, const Blocks& blocks) {
  if (quad.face >= Face::first_sheet)
    return {static_cast<float>(corner.number & 1), corner.number < 2 ? 1.0F : 0.0F};
  const Axes axes = axes_of(static_cast<Side>(quad.face));
  Vec2 along{static_cast<float>(corner.at[axes.u]) / sixteenths,
             static_cast<float>(corner.at[axes.v]) / sixteenths};
  if (is_turned(quad, blocks)) std::swap(along.x, along.y);
  return {along.x, 1 - along.y};
}

void add(Model& model, const Quad& quad, Point offset, const Blocks& blocks) {
  for (const Corner& corner : corners_of(quad)) {
    const Point at = offset + Point::of(corner.at) * (1.0 / sixteenths);
    const Vec2 uv = uv_of(quad, corner, blocks);
    for (int axis = 0; axis < 3; ++axis) model.positions.push_back(static_cast<float>(at[axis]));
    model.uvs.insert(model.uvs.end(), {uv.x, uv.y});
  }
  model.textures.push_back(static_cast<std::uint16_t>(texture_of(quad, blocks)));
  model.faces.push_back(static_cast<std::uint8_t>(quad.face));
}

}  // namespace

Model model_of(const BlockBox& box, const Blocks& blocks, const BlockReader& read) {
  std::map<ChunkPos, Chunk> copy;
  box.for_each([&](BlockPos at) {
    if (const BlockId block = read(at); block != BlockId::air)
      copy[chunk_of(at - box.min)].set(voxel_of(at - box.min), block);
  });
  std::map<ChunkPos, std::shared_ptr<const PreparedChunk>> prepared;
  for (auto& [at, chunk] : copy) prepared[at] = std::make_shared<PreparedChunk>(std::move(chunk), blocks);

  Model model;
  const auto air = std::make_shared<const PreparedChunk>(Chunk(), blocks);
  const auto mesher = std::make_unique<Mesher>(blocks);
  for (const auto& entry : prepared) {
    const ChunkPos middle = entry.first;
    Neighbourhood around;
    BlockBox{}.grown(1).for_each([&](BlockPos step) {
      const auto found = prepared.find({middle.x + step.x, middle.y + step.y, middle.z + step.z});
      around(step.x, step.z)[1 + step.y] = found != prepared.end() ? found->second : air;
    });
    std::vector<Quad> quads;
    mesher->mesh(around, 1, nullptr, quads);
    for (const Quad& quad : quads) add(model, quad, Point::of(middle.corner()), blocks);
  }
  return model;
}

Model model_of(BlockId item, const Blocks& blocks) {
  Model model;
  for (int part = 0; part < (blocks[item].has(Trait::part) ? 2 : 1); ++part) {
    std::vector<Quad> quads;
    add_shape(blocks, Shading::of(blocks.with(item, Trait::part, part), 0), {}, {}, quads);
    for (const Quad& quad : quads) add(model, quad, Point::of({0, part, 0}), blocks);
  }
  return model;
}

}  // namespace parlor::voxel
