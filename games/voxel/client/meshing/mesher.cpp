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
      for_each_bit(middle.plane(Form::cross)[y][z] | middle.plane(Form::boxes)[y][z],
                   [&](int x) { mesh_shape({x, y, z}); });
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
      const auto rows = [&](int x) { return around(x, column)[there]->plane(Cube)[y & 31].data(); };
      const std::uint32_t* west = rows(-1);
      const std::uint32_t* middle = rows(0);
      const std::uint32_t* east = rows(1);
      std::uint64_t* joined = &out[y + 1][1 + chunk_side * column + first];
      for (int z = first; z <= last; ++z)
        joined[z - first] = west[z] >> 31U | std::uint64_t{middle[z]} << 1U | std::uint64_t{east[z]} << 33U;
    };
    join(-1, chunk_side - 1, chunk_side - 1);
    join(0, 0, chunk_side - 1);
    join(1, 0, 0);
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
  std::array<std::size_t, 6> counts{};
  for (int y = 0; y < chunk_side; ++y) {
    // The compiler does these several rows at a time.
    std::array<std::array<std::uint32_t, chunk_side>, 6> faces;
    std::array<std::uint32_t, 6> any{};
#pragma unroll
    for (const Side toward : all_sides) {
      const BlockPos next = BlockPos{1, y + 1, 1} + step_to(toward);
      for (int z = 0; z < chunk_side; ++z) {
        const std::uint64_t hidden = (cubes[next.y][next.z + z] | opaque_[next.y][next.z + z]) >> next.x;
        faces[index(toward)][z] = static_cast<std::uint32_t>(cubes[y + 1][z + 1] >> 1U & ~hidden);
        any[index(toward)] |= faces[index(toward)][z];
      }
    }
    for (std::size_t toward = 0; toward < faces.size(); ++toward) {
      for (int z = 0; z < chunk_side && any[toward] != 0; ++z) {
        face_rows_[toward].rows[counts[toward]] = {faces[toward][z],
                                                   static_cast<std::uint32_t>(voxel_of({0, y, z}))};
        counts[toward] += faces[toward][z] != 0 ? 1 : 0;
      }
    }
  }
  for (std::size_t toward = 0; toward < counts.size(); ++toward) face_rows_[toward].count = counts[toward];
}

std::size_t Mesher::list_faces(const FaceRows& found) {
  std::size_t count = 0;
  for (auto [faces, first_voxel] : std::span(found.rows).first(found.count)) {
    // Three at a time, whether or not there are so many.
    do {
#pragma unroll
      for (int i = 0; i < 3; ++i) {
        voxels_[count] = static_cast<std::uint16_t>(first_voxel + std::countr_zero(faces | 1U << 31U));
        count += faces != 0 ? 1 : 0;
        faces &= faces - 1;
      }
    } while (faces != 0);
  }
  return count;
}

template <Side Toward>
void Mesher::merge_faces(bool occluded) {
  constexpr Axes axes = axes_of(Toward);
  const std::span voxels = std::span(voxels_).first(list_faces(face_rows_[index(Toward)]));
  const std::span shadings(shadings_);
  std::array<Shading, chunk_side> before{};  // By slice.
  for (std::size_t i = 0; i < voxels.size(); ++i) {
    const BlockPos at = offset_of(voxels[i]);
    const int slice = at[axes.normal];
    const int u = at[axes.u];
    const Shading shading = shadings[i] = shading_of<Toward>(at, occluded);
    MergeRow& row = merge_rows_[slice][at[axes.v]];
    const std::uint32_t bit = 1U << u;
    row.unmerged |= bit;
    row.like_left |= std::exchange(before[slice], shading) == shading ? bit : 0;
    row.like_below |= std::exchange(latest_[slice][u], shading) == shading ? bit : 0;
  }

  for (std::size_t i = 0; i < voxels.size(); ++i) {
    const BlockPos at = offset_of(voxels[i]);
    const int u = at[axes.u];
    MergeRow* const row = &merge_rows_[at[axes.normal]][at[axes.v]];
    if ((row->unmerged >> u & 1U) == 0) continue;
    const int width = 1 + std::countr_one((row->like_left & row->unmerged) >> u >> 1U);
    const auto span = static_cast<std::uint32_t>(((std::uint64_t{1} << width) - 1) << u);
    MergeRow* top = row;
    do {
      // This leaves every row empty for the next side.
      *top = {top->unmerged & ~span, top->like_left & ~span, top->like_below & ~span};
    } while (((++top)->like_below & span) == span);
    // Constructed in place: a copy would stall on the stores of its fields.
    out_->emplace_back(shadings[i], origin_at(at, block_at(axes, is_positive(Toward) ? sixteenths : 0, 0, 0)),
                       static_cast<std::uint16_t>(sixteenths * width),
                       static_cast<std::uint16_t>(sixteenths * (top - row)), static_cast<Face>(Toward));
  }
}

template <Side Toward>
[[gnu::always_inline]] inline Shading Mesher::shading_of(BlockPos at, bool occluded) const {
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
  const std::size_t first = out_->size();
  add_shape(blocks_, shading, at, covered, *out_);
  if (is_flowing(blocks_[shading.block()])) trim_water_sides(at, first);
}

/// Leaves of each side only what stands above the water next to it. It does not look into other chunks.
void Mesher::trim_water_sides(BlockPos at, std::size_t first) {
  for (Quad& quad : std::span(*out_).subspan(first)) {
    const BlockPos next = at + step_to(static_cast<Side>(quad.face));
    if (next.y != at.y || chunk_of(next) != chunk_of(at)) continue;
    const Block& other = blocks_[chunk_->at(voxel_of(next))];
    const int hidden = other.form == Form::water ? std::min<int>(other.boxes[0].max.y, quad.height) : 0;
    quad.origin[1] += hidden;
    quad.height -= hidden;
  }
  const auto is_hidden = [](const Quad& quad) { return quad.height == 0; };
  out_->erase(std::remove_if(out_->begin() + static_cast<std::ptrdiff_t>(first), out_->end(), is_hidden),
              out_->end());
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
