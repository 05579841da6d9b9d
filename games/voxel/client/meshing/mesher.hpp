// Binary greedy meshing, which turns a chunk into quads. First, face culling: a cube's face shows unless the
// next block is opaque or of the same form, and since a row of blocks is one word, that is one AND-NOT for 32
// faces. Second, each visible face gets its shading: ambient occlusion and smooth light at each corner, from
// the blocks in front of it. Third, faces with equal shading are merged into rectangles: a run is extended
// along u as far as it goes, and then along v while the whole run matches. Blocks that are not cubes are
// meshed one at a time.
//
// Most rows have a face or two, so loops over slices, rows and faces would spend their time on mispredicted
// exits. Each step instead runs down one flat list, in the order of the chunk's voxels, which for every side
// has u and v rising within a slice.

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

  static constexpr std::size_t row_count = std::size_t{chunk_side} * chunk_side;

  /// The rows along x that have faces toward one side. One more than those may be written.
  struct FaceRows {
    struct Row {
      std::uint32_t faces;
      std::uint32_t first_voxel;
    };
    std::array<Row, row_count + 1> rows;
    std::size_t count = 0;
  };
  /// A row along u, with a bit for each face.
  struct MergeRow {
    std::uint32_t unmerged = 0;
    std::uint32_t like_left = 0;  ///< It looks like the face before it along u, if there is one.
    std::uint32_t like_below = 0;  ///< The same along v.
  };

  template <Form Cube>
  void gather(const Neighbourhood& around, int level, Padded& out) const;
  template <Form Cube>
  void mesh_cubes(const Neighbourhood& around, int level);
  void find_faces(const Padded& cubes);
  /// Fills `voxels_`, and returns how many they are.
  std::size_t list_faces(const FaceRows& found);
  template <Side Toward>
  void merge_faces(bool occluded);
  template <Side Toward>
  [[nodiscard]] Shading shading_of(BlockPos at, bool occluded) const;
  void mesh_shape(BlockPos at);
  void trim_water_sides(BlockPos at, std::size_t first);
  [[nodiscard]] bool is_opaque(BlockPos at) const {
    return (opaque_[at.y + 1][at.z + 1] >> (at.x + 1) & 1U) != 0;
  }

  const Blocks& blocks_;
  const Chunk* chunk_ = nullptr;
  const ChunkLight* light_ = nullptr;
  std::vector<Quad>* out_ = nullptr;
  Padded opaque_{};
  Padded see_through_{};
  std::array<FaceRows, 6> face_rows_{};
  // The rest are for one side at a time. No more than half of the voxels have a face toward it.
  std::array<std::uint16_t, chunk_volume / 2 + 4> voxels_{};
  std::vector<Shading> shadings_ = std::vector<Shading>(chunk_volume / 2);
  std::array<std::array<MergeRow, chunk_side + 1>, chunk_side> merge_rows_{};  ///< By slice and v.
  std::array<std::array<Shading, chunk_side>, chunk_side> latest_{};  ///< By slice and u.
};

}  // namespace parlor::voxel
