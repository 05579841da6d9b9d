#include "voxel/client/meshing/mesher.hpp"

#include <bit>
#include <utility>

namespace parlor::voxel {

namespace {

void for_each_bit(std::uint32_t bits, auto visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// A ring is which of the 3 x 3 blocks in front of a face are opaque, at bit 3v + u. These are the places in
/// it beside a corner: along u, along v, and diagonally.
constexpr std::array<int, 3> beside(int corner) {
  const int u = corner % 2 * 2;
  const int v = corner / 2 * 2;
  return {3 + u, 3 * v + 1, 3 * v + u};
}

/// With both of the others opaque, the diagonal one cannot be seen past.
constexpr std::array<bool, 3> blocked_beside(int corner, unsigned ring) {
  const auto has = [&](int i) { return (ring >> beside(corner)[i] & 1U) != 0; };
  return {has(0), has(1), has(2) || (has(0) && has(1))};
}

constexpr auto occlusion_by_ring = [] {
  std::array<std::uint8_t, 512> table{};
  for (unsigned ring = 0; ring < table.size(); ++ring) {
    for (int corner = 0; corner < 4; ++corner)
      table[ring] |=
          static_cast<std::uint8_t>(std::ranges::count(blocked_beside(corner, ring), true) << (2 * corner));
  }
  return table;
}();

constexpr BlockPos block_at(Axes axes, int slice, int u, int v) {
  BlockPos at;
  at[axes.normal] = slice;
  at[axes.u] = u;
  at[axes.v] = v;
  return at;
}

constexpr std::array<std::uint16_t, 3> origin_at(BlockPos block, BlockPos within) {
  const auto along = [&](int axis) {
    return static_cast<std::uint16_t>(sixteenths * block[axis] + within[axis]);
  };
  return {along(0), along(1), along(2)};
}

}  // namespace

void Mesher::mesh(const Neighbourhood& around, int level, const ChunkLight* light, std::vector<Quad>& out) {
  const PreparedChunk& middle = *around(0, 0)[level];
  if (middle.is_all(Form::empty)) return;
  chunk_ = &middle.blocks();
  light_ = light;
  out_ = &out;
  gather<Form::opaque>(around, level, opaque_);
  mesh_cubes<Form::opaque>(around, level);
  mesh_cubes<Form::leaves>(around, level);
  mesh_cubes<Form::glass>(around, level);
  mesh_cubes<Form::water>(around, level);
  if (!middle.may_have(Form::cross) && !middle.may_have(Form::boxes)) return;
  for (int y = 0; y < chunk_side; ++y) {
    for (int z = 0; z < chunk_side; ++z)
      for_each_bit(middle.row(y, z).shaped, [&](int x) { mesh_shape({x, y, z}); });
  }
}

template <Form Cube>
void Mesher::gather(const Neighbourhood& around, int level, Padded& out) const {
  for (int y = -1; y <= chunk_side; ++y) {
    const int there = level + (y >> 5);
    if (there < 0 || there >= column_chunks) {
      // Nobody looks at the world from beneath.
      out[y + 1].fill(there < 0 && Cube == Form::opaque ? ~std::uint64_t{0} : 0);
      continue;
    }
    const auto join = [&](int column, int first, int last) {
      const PreparedChunk& west = *around(-1, column)[there];
      const PreparedChunk& middle = *around(0, column)[there];
      const PreparedChunk& east = *around(1, column)[there];
      for (int z = first; z <= last; ++z) {
        const auto bits = [&](const PreparedChunk& chunk) -> std::uint64_t {
          return chunk.row(y & 31, z & 31).of<Cube>();
        };
        out[y + 1][z + 1] = bits(west) >> 31U | bits(middle) << 1U | bits(east) << 33U;
      }
    };
    join(-1, -1, -1);
    join(0, 0, chunk_side - 1);
    join(1, chunk_side, chunk_side);
  }
}

template <Form Cube>
void Mesher::mesh_cubes(const Neighbourhood& around, int level) {
  if (!around(0, 0)[level]->may_have(Cube)) return;
  if (Cube != Form::opaque) gather<Cube>(around, level, see_through_);
  find_faces(Cube == Form::opaque ? opaque_ : see_through_);
  constexpr bool occluded = Cube == Form::opaque || Cube == Form::leaves;
  merge_faces<Side::east>(occluded);
  merge_faces<Side::west>(occluded);
  merge_faces<Side::up>(occluded);
  merge_faces<Side::down>(occluded);
  merge_faces<Side::south>(occluded);
  merge_faces<Side::north>(occluded);
}

void Mesher::find_faces(const Padded& cubes) {
  for (int y = 0; y < chunk_side; ++y) {
    for (int z = 0; z < chunk_side; ++z) {
      const auto own = static_cast<std::uint32_t>(cubes[y + 1][z + 1] >> 1U);
      if (own == 0) continue;
      const auto visible = [&](Side toward) {
        const BlockPos next = BlockPos{1, y + 1, z + 1} + step_to(toward);
        return own & ~static_cast<std::uint32_t>((cubes[next.y][next.z] | opaque_[next.y][next.z]) >> next.x);
      };
      const auto add = [&](Side toward, int slice, int v, std::uint32_t bits) {
        faces_[index(toward)].rows[slice][v] |= bits;
        faces_[index(toward)].rows_in_use[slice] |= (bits != 0 ? 1U : 0U) << v;
      };
      const std::array all{visible(Side::east), visible(Side::west),  visible(Side::up),
                           visible(Side::down), visible(Side::south), visible(Side::north)};
      if ((all[0] | all[1] | all[2] | all[3] | all[4] | all[5]) == 0) continue;
      for_each_bit(all[0], [&](int x) { add(Side::east, x, y, 1U << z); });
      for_each_bit(all[1], [&](int x) { add(Side::west, x, y, 1U << z); });
      add(Side::up, y, z, all[2]);
      add(Side::down, y, z, all[3]);
      add(Side::south, z, y, all[4]);
      add(Side::north, z, y, all[5]);
    }
  }
}

template <Side Toward>
void Mesher::merge_faces(bool occluded) {
  constexpr Axes axes = axes_of(Toward);
  Faces& faces = faces_[index(Toward)];
  for (int slice = 0; slice < chunk_side; ++slice) {
    auto& rows = faces.rows[slice];
    const std::uint32_t in_use = std::exchange(faces.rows_in_use[slice], 0);
    // Which faces look like the one before them along u, and along v.
    std::array<std::uint32_t, chunk_side + 1> like_left;
    std::array<std::uint32_t, chunk_side + 1> like_below;
    for_each_bit(in_use, [&](int v) {
      Shading last;
      std::uint32_t left = 0;
      std::uint32_t below = 0;
      for_each_bit(rows[v], [&](int u) {
        const Shading shading = shading_of<Toward>(block_at(axes, slice, u, v), occluded);
        left |= (std::exchange(last, shading) == shading ? 1U : 0U) << u;
        below |= (shadings_[(v - 1) & 31][u] == shading ? 1U : 0U) << u;
        shadings_[v][u] = shading;
      });
      like_left[v] = left & rows[v] << 1U;
      like_below[v] = below;
      like_below[v + 1] = 0;
    });

    for_each_bit(in_use, [&](int v) {
      for (std::uint32_t left = std::exchange(rows[v], 0); left != 0;) {
        const int u = std::countr_zero(left);
        const int width = 1 + std::countr_one((like_left[v] & left) >> u >> 1U);
        const auto span = static_cast<std::uint32_t>(((std::uint64_t{1} << width) - 1) << u);
        left &= ~span;
        int top = v + 1;
        for (; (like_below[top] & span) == span; ++top) rows[top] &= ~span;
        const BlockPos within = block_at(axes, is_positive(Toward) ? sixteenths : 0, 0, 0);
        out_->push_back({shadings_[v][u], origin_at(block_at(axes, slice, u, v), within),
                         static_cast<std::uint16_t>(sixteenths * width),
                         static_cast<std::uint16_t>(sixteenths * (top - v)), static_cast<Face>(Toward)});
      }
    });
  }
}

template <Side Toward>
Shading Mesher::shading_of(BlockPos at, bool occluded) const {
  constexpr Axes axes = axes_of(Toward);
  const BlockPos front = at + step_to(Toward);
  unsigned ring = 0;
#pragma unroll
  for (int v = 0; v < 3; ++v) {
    const BlockPos first = front + block_at(axes, 0, -1, v - 1);
    if constexpr (axes.u == 0) {
      ring |= static_cast<unsigned>(opaque_[first.y + 1][first.z + 1] >> (first.x + 1) & 7U) << (3 * v);
    } else {
#pragma unroll
      for (int u = 0; u < 3; ++u) ring |= (is_opaque(first + BlockPos{0, 0, u}) ? 1U : 0U) << (3 * v + u);
    }
  }
  Shading shading = Shading::of(chunk_->at(voxel_of(at)), occluded ? occlusion_by_ring[ring] : 0);
  if (light_ == nullptr) return shading;

  // A corner's light is the mean of the four blocks that meet in front of it.
  const auto light_at = [&](int place) -> unsigned {
    return light_->levels[ChunkLight::place(front + block_at(axes, 0, place % 3 - 1, place / 3 - 1))];
  };
#pragma unroll
  for (int corner = 0; corner < 4; ++corner) {
    const auto blocked = blocked_beside(corner, ring);
    unsigned sum = light_at(4);
#pragma unroll
    for (int i = 0; i < 3; ++i) sum += blocked[i] ? light_at(4) : light_at(beside(corner)[i]);
    shading.set_light(corner, (sum & 0xFFU) / 2, (sum >> 8U) / 2);
  }
  return shading;
}

void Mesher::mesh_shape(BlockPos at) {
  Shading shading = Shading::of(chunk_->at(voxel_of(at)), 0);
  const unsigned level = light_ != nullptr ? light_->levels[ChunkLight::place(at)] : 0;
  for (int corner = 0; corner < 4; ++corner)
    shading.set_light(corner, 2 * (level & 0xFFU), 2 * (level >> 8U));
  std::bitset<6> covered;
  for (const Side toward : all_sides) covered[index(toward)] = is_opaque(at + step_to(toward));
  add_shape(blocks_, shading, at, covered, *out_);
}

void add_shape(const Blocks& blocks, Shading shading, BlockPos at, std::bitset<6> covered,
               std::vector<Quad>& out) {
  const Block& block = blocks[shading.block()];
  if (block.form == Form::cross) {
    for (const Face sheet : {Face::first_sheet, Face::second_sheet})
      out.push_back({shading, origin_at(at, {}), sixteenths, sixteenths, sheet});
    return;
  }
  for (std::size_t i = 0; i < block.boxes.size(); ++i) {
    const Cuboid& box = block.boxes[i];
    const BlockPos size = box.max - box.min;
    for (const Side toward : all_sides) {
      const Axes axes = axes_of(toward);
      BlockPos within = box.min;
      if (is_positive(toward)) within[axes.normal] = box.max[axes.normal];
      const bool flush = within[axes.normal] == (is_positive(toward) ? sixteenths : 0);
      if (flush && covered[index(toward)]) continue;
      out.push_back({shading, origin_at(at, within), static_cast<std::uint16_t>(size[axes.u]),
                     static_cast<std::uint16_t>(size[axes.v]), static_cast<Face>(toward),
                     static_cast<std::uint8_t>(i)});
    }
  }
}

}  // namespace parlor::voxel
