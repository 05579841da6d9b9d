// Binary greedy meshing, which turns a chunk into quads. First, face culling: a cube's face shows unless the
// next block is opaque or of the same form, and since a row of blocks is one word, that is one AND-NOT for 32
// faces. Second, each visible face gets its shading: ambient occlusion and smooth light at each corner, from
// the blocks in front of it. Third, slice by slice, faces with equal shading are merged into rectangles: a
// run is extended along u as far as it goes, and then along v while the whole run matches. Blocks that are
// not cubes are meshed one at a time.

#pragma once

#include <bitset>
#include <vector>

#include "voxel/client/meshing/light.hpp"
#include "voxel/client/meshing/quad.hpp"

namespace parlor::voxel {

/// The quads of one block by itself, less those that lie flat against a side that is `covered`.
void add_shape(const Blocks& blocks, Shading shading, BlockPos at, std::bitset<6> covered,
               std::vector<Quad>& out);

class Mesher {
 public:
  explicit Mesher(const Blocks& blocks) : blocks_(blocks) {}

  /// Appends the quads of one chunk of the middle column. Without `light`, they have none.
  void mesh(const Neighbourhood& around, int level, const ChunkLight* light, std::vector<Quad>& out);

 private:
  static constexpr int side = chunk_side + 2;
  /// A chunk's rows and those next to it, by y and z. All three coordinates are from -1.
  using Padded = std::array<std::array<std::uint64_t, side>, side>;

  /// The faces toward one side: a bit for each u, by slice and v.
  struct Faces {
    std::array<std::array<std::uint32_t, chunk_side>, chunk_side> rows{};
    std::array<std::uint32_t, chunk_side> rows_in_use{};
  };

  template <Form Cube>
  void gather(const Neighbourhood& around, int level, Padded& out) const;
  template <Form Cube>
  void mesh_cubes(const Neighbourhood& around, int level);
  void find_faces(const Padded& cubes);
  template <Side Toward>
  void merge_faces(bool occluded);
  template <Side Toward>
  [[nodiscard]] Shading shading_of(BlockPos at, bool occluded) const;
  void mesh_shape(BlockPos at);
  [[nodiscard]] bool is_opaque(BlockPos at) const {
    return (opaque_[at.y + 1][at.z + 1] >> (at.x + 1) & 1U) != 0;
  }

  const Blocks& blocks_;
  const Chunk* chunk_ = nullptr;
  const ChunkLight* light_ = nullptr;
  std::vector<Quad>* out_ = nullptr;
  Padded opaque_{};
  Padded see_through_{};
  std::array<Faces, 6> faces_;  ///< Merging leaves them empty again.
  std::array<std::array<Shading, chunk_side>, chunk_side> shadings_{};
};

}  // namespace parlor::voxel
