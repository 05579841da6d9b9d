#include "voxel/client/raster/rasterizer.hpp"

#include <algorithm>
#include <cmath>

namespace parlor::voxel {

namespace {

/// A span is this much wider at each end, so that rounding leaves no pinholes between quads.
constexpr float overlap_px = 0.02F;
/// Nearer than this, the back of leaves and glass shows through their holes.
constexpr float two_sided_reach = 40;
/// As web/scene/blocks.glsl.ts lowers it.
constexpr float water_drop = 0.12F;

Lanes next_corner(Lanes lanes) { return Lanes{lanes[1], lanes[2], lanes[3], lanes[0]}; }

float opposite(Lanes edges) { return edges[0] + edges[2]; }

/// The greatest lane of each, in the first two lanes.
Lanes greatest_of(Lanes one, Lanes other) {
  const Lanes pairs =
      greater(Lanes{one[0], other[0], one[1], other[1]}, Lanes{one[2], other[2], one[3], other[3]});
  return greater(pairs, Lanes{pairs[2], pairs[3], pairs[2], pairs[3]});
}

struct PixelRange {
  int first = 0;
  int last = 0;
};

/// The pixels, of so many, that are at least the first lane of `bounds` and at most the second, negated.
PixelRange pixels_between(Lanes bounds, int count) {
  // Adding 1.5 * 2^23 leaves the nearest whole number in a float's lowest bits.
  constexpr float shift = 0x1.8p23F;
  const auto limit = static_cast<float>(count);
  const Lanes raised =
      lesser(greater(bounds + (0.5F - overlap_px), Lanes{0, 1 - limit}), Lanes{limit, 1}) + shift;
  const LaneMask whole = std::bit_cast<LaneMask>(raised) - std::bit_cast<std::int32_t>(shift);
  return {whole[0], -whole[1]};
}

}  // namespace

void Rasterizer::draw(const ColumnBatches& columns, const Lens& lens, float unlit_reach) {
  lens_ = lens;
  to_x_ = lens.right * lens.focal_length + lens.ahead * lens.centre_x();
  to_y_ = lens.up * lens.focal_length + lens.ahead * lens.centre_y();
  find_jobs(columns, unlit_reach);
  drawn_.clear();
  // A span is filled four pixels at a time, and may touch three after the last.
  const std::size_t size = static_cast<std::size_t>(lens.width) * lens.height + lane_count;
  opaque_.inverse_depth.assign(size, 0);
  opaque_.quad.assign(size, -1);
  for (const Job& job : jobs_) {
    if (job.batch->pass != Pass::water) draw_batch(job, opaque_);
  }
  water_.inverse_depth = opaque_.inverse_depth;
  water_.quad.assign(size, -1);
  for (const Job& job : jobs_) {
    if (job.batch->pass == Pass::water) draw_batch(job, water_);
  }
}

/// Nearest first, so that fewer pixels are written twice.
void Rasterizer::find_jobs(const ColumnBatches& columns, float unlit_reach) {
  jobs_.clear();
  for (const auto& [column, batches] : columns) {
    const auto from_eye = [&](int axis, int place) { return static_cast<float>(place - lens_.eye[axis]); };
    const Lanes offset{from_eye(0, column.x * chunk_side), from_eye(1, world_bottom),
                       from_eye(2, column.z * chunk_side)};
    const Lanes size{chunk_side, column_chunks * chunk_side, chunk_side};
    if (!is_in_view(offset, offset + size)) continue;
    const Lanes middle = (offset + size / 2) * Lanes{1, 0, 1};
    for (const Batch& batch : batches) {
      if (batch.pass == Pass::unlit && dot(middle, middle) > unlit_reach * unlit_reach) continue;
      const bool is_surface = batch.pass == Pass::water && batch.face == index(Side::up);
      const Lanes place = offset - Lanes{0, is_surface ? water_drop : 0, 0};
      const Lanes min = place + batch.min;
      const Lanes max = place + batch.max;
      const Lanes nearest = greater(min, lesser(max, Lanes{}));
      const float distance = std::sqrt(dot(nearest, nearest));
      const bool is_two_sided = batch.face >= index(Face::first_sheet) || batch.pass == Pass::water ||
                                (batch.pass == Pass::cutout && distance < two_sided_reach);
      const bool faces_away =
          !is_two_sided && (batch.face % 2 == 0 ? min[batch.face / 2] >= 0 : max[batch.face / 2] <= 0);
      if (!faces_away && is_in_view(min, max)) jobs_.push_back({&batch, place, distance});
    }
  }
  std::ranges::sort(jobs_, {}, &Job::distance);
}

bool Rasterizer::is_in_view(Lanes min, Lanes max) const {
  const auto reaches = [&](Lanes inward) { return dot(inward, inward > 0 ? max : min) >= 0; };
  return reaches(to_x_ + lens_.ahead) && reaches(lens_.ahead * static_cast<float>(lens_.width) - to_x_) &&
         reaches(to_y_ + lens_.ahead) && reaches(lens_.ahead * static_cast<float>(lens_.height) - to_y_);
}

[[gnu::always_inline]] inline void Rasterizer::each_span(const DrawnQuad& quad, int bottom, int top,
                                                         auto fill) const {
  // Each edge bounds x on one side. A level edge is given a slope so steep that it bounds y instead.
  constexpr float unbounded = -1e9F;
  const Lanes per_x = quad.per_x == 0 ? Lanes{} + 1e-12F : quad.per_x;
  const Lanes inverse = 1 / per_x;
  const LaneMask is_left = per_x > 0;
  for (int y = bottom; y <= top; ++y) {
    const Lanes negated = (quad.per_y * static_cast<float>(y) + quad.at_origin) * inverse;
    const auto [first, last] = pixels_between(
        greatest_of(is_left ? -negated : unbounded, is_left ? unbounded : negated), lens_.width);
    if (first <= last) fill(y, first, last);
  }
}

[[gnu::always_inline]] inline bool Rasterizer::draw_with_holes(const DrawnQuad& drawn, int bottom, int top,
                                                               int level, QuadLayer& layer) const {
  const auto id = static_cast<std::int32_t>(drawn_.size());
  float* const depths = layer.inverse_depth.data();
  std::int32_t* const ids = layer.quad.data();
  const Texture& texture = textures_[drawn.quad->texture()];
  const float per_x = opposite(drawn.per_x);
  const float per_y = opposite(drawn.per_y);
  const float at_origin = opposite(drawn.at_origin);
  bool has_won = false;
  const auto texels = drawn.quad->texels();
  each_span(drawn, bottom, top, [&](int row, int first, int last) {
    const auto down = static_cast<float>(row);
    for (int column = first, at = row * lens_.width + first; column <= last; ++column, ++at) {
      const auto across = static_cast<float>(column);
      const float depth = per_x * across + per_y * down + at_origin;
      if (depth <= depths[at]) continue;
      const Lanes place = drawn.place_at(everywhere(across), everywhere(down));
      const Lanes texel = texels[0] + (texels[1] - texels[0]) * place[3] + (texels[3] - texels[0]) * place[0];
      if (texture.at(texel, level)[3] < Texture::solid_alpha) continue;
      depths[at] = depth;
      ids[at] = id;
      has_won = true;
    }
  });
  return has_won;
}

[[gnu::always_inline]] inline void Rasterizer::draw_quad(const PackedQuad& quad, const Corners& corners,
                                                         const Job& job, QuadLayer& layer) {
  const auto& [x, y, w] = corners;
  PixelRange rows{0, lens_.height - 1};
  if (const unsigned behind = bits_of(w < 1e-3F); behind == 0) {
    const Lanes inverse = 1 / w;
    const auto within = [](Lanes places, int count) {
      return pixels_between(-greatest_of(-places, places), count);
    };
    rows = within(y * inverse, lens_.height);
    const PixelRange columns = within(x * inverse, lens_.width);
    if (((rows.last - rows.first) | (columns.last - columns.first)) < 0) return;
  } else if (!any(w > 0)) {
    return;
  }

  // Steps between corners lose less to rounding than the corners themselves.
  const Lanes step_x = next_corner(x) - x;
  const Lanes step_y = next_corner(y) - y;
  const Lanes step_w = next_corner(w) - w;
  DrawnQuad drawn{{y * step_w - w * step_y, w * step_x - x * step_w, x * step_y - y * step_x}, &quad};
  const float volume =
      drawn.per_x[0] * step_x[1] + drawn.per_y[0] * step_y[1] + drawn.at_origin[0] * step_w[1];
  const Pass pass = job.batch->pass;
  if (std::abs(volume) < 1e-6F || (volume < 0 && (pass == Pass::solid || pass == Pass::unlit))) return;
  // Scaled so that they are positive inside from either side, and two opposite ones add up to the inverse
  // depth.
  for (Lanes* part : {&drawn.per_x, &drawn.per_y, &drawn.at_origin}) *part *= 1 / volume;
  const float per_x = opposite(drawn.per_x);
  const float per_y = opposite(drawn.per_y);
  const float at_origin = opposite(drawn.at_origin);
  // The inverse depth changes faster the more the quad slants, and so do the texels that a pixel covers.
  const float focal = lens_.focal_length;
  const Lanes normal{per_x * focal, per_y * focal,
                     at_origin + per_x * lens_.centre_x() + per_y * lens_.centre_y()};
  drawn.texels_per_pixel = Texture::side * Texture::side / (focal * focal) * std::sqrt(dot(normal, normal));

  const float nearest = std::max(0.0F, -greatest_of(-w, -w)[0]);
  const int level = Texture::level_for(drawn.texels_per_pixel * nearest * nearest * nearest);
  if (pass == Pass::cutout && textures_[quad.texture()].has_holes(level)) {
    if (draw_with_holes(drawn, rows.first, rows.last, level, layer)) drawn_.push_back(drawn);
    return;
  }
  const auto id = static_cast<std::int32_t>(drawn_.size());
  float* const depths = layer.inverse_depth.data();
  std::int32_t* const ids = layer.quad.data();
  LaneMask has_won{};
  each_span(drawn, rows.first, rows.last, [&](int row, int first, int last) {
    const float at_start = per_y * static_cast<float>(row) + at_origin;
    for (int column = first, at = row * lens_.width + first; column <= last; column += 4, at += 4) {
      const LaneMask columns = LaneMask{0, 1, 2, 3} + column;
      const Lanes depth = per_x * __builtin_convertvector(columns, Lanes) + at_start;
      const auto before = load_lanes<Lanes>(depths + at);
      const LaneMask wins = (depth > before) & (columns <= last);
      store_lanes(depths + at, wins ? depth : before);
      store_lanes(ids + at, wins ? LaneMask{} + id : load_lanes<LaneMask>(ids + at));
      has_won |= wins;
    }
  });
  if (any(has_won)) drawn_.push_back(drawn);
}

void Rasterizer::draw_batch(const Job& job, QuadLayer& layer) {
  for (const PackedQuad& quad : job.batch->quads) {
    const Lanes x = quad.x() + job.offset[0];
    const Lanes y = quad.y() + job.offset[1];
    const Lanes z = quad.z() + job.offset[2];
    const auto along = [&](Lanes axis) { return x * axis[0] + y * axis[1] + z * axis[2]; };
    draw_quad(quad, {along(to_x_), along(to_y_), along(lens_.ahead)}, job, layer);
  }
}

}  // namespace parlor::voxel
