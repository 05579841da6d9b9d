// A visibility buffer, for browsers with no graphics card: it finds the nearest quad at each pixel, and
// shading comes afterwards, once a pixel. A browser's own software spends a microsecond on each triangle, and
// most quads of a landscape are smaller than a pixel, so what matters here is how quickly those are dealt
// with.
//
// Quads are rasterized in homogeneous coordinates (Olano and Greer, 1997), which needs no clipping. The four
// corners share one vector. The cross product of two corners is an edge: a linear function of the pixel that
// is positive inside the quad. The edges give each row's span, the inverse depth, and the place within the
// quad.

#pragma once

#include <vector>

#include "voxel/client/raster/batches.hpp"
#include "voxel/client/raster/lens.hpp"
#include "voxel/client/raster/texture.hpp"

namespace parlor::voxel {

/// A quad's four edges, from the one between its first two corners.
struct Edges {
  /// How far a pixel is from the first corner toward the fourth, in the first lane, and toward the second, in
  /// the last. `x` and `y` are in every lane.
  [[nodiscard]] Lanes place_at(Lanes x, Lanes y) const {
    const Lanes inside = per_x * x + per_y * y + at_origin;
    return inside / (inside + Lanes{inside[2], inside[3], inside[0], inside[1]});
  }

  Lanes per_x, per_y, at_origin;
};

/// A quad that has been nearest at some pixel.
struct DrawnQuad : Edges {
  const PackedQuad* quad = nullptr;
  /// A pixel covers this many texels at a depth of 1, and more as the cube of the depth.
  float texels_per_pixel = 0;
};

/// The nearest quad of some passes at each pixel, row after row.
struct QuadLayer {
  std::vector<float> inverse_depth;  ///< Zero where there is nothing.
  std::vector<std::int32_t> quad;  ///< An index into `Rasterizer::drawn`, or -1.
};

class Rasterizer {
 public:
  explicit Rasterizer(const Textures& textures) : textures_(textures) {}

  /// `Pass::unlit` is drawn only for columns whose middle is within `unlit_reach`.
  void draw(const ColumnBatches& columns, const Lens& lens, float unlit_reach);

  [[nodiscard]] const QuadLayer& opaque() const { return opaque_; }
  /// Only where it is in front of the rest.
  [[nodiscard]] const QuadLayer& water() const { return water_; }
  [[nodiscard]] const std::vector<DrawnQuad>& drawn() const { return drawn_; }

 private:
  /// A batch that may be in view, and where its column is from the eye.
  struct Job {
    const Batch* batch = nullptr;
    Lanes offset{};
    float distance = 0;
  };
  struct Corners {
    Lanes x, y, w;
  };

  void find_jobs(const ColumnBatches& columns, float unlit_reach);
  [[nodiscard]] bool is_in_view(Lanes min, Lanes max) const;
  void draw_batch(const Job& job, QuadLayer& layer);
  void draw_quad(const PackedQuad& quad, const Corners& corners, const Job& job, QuadLayer& layer);
  /// Looks up each pixel's texel. False if no pixel was drawn.
  bool draw_with_holes(const DrawnQuad& drawn, int bottom, int top, int level, QuadLayer& layer) const;
  /// Calls `fill(y, first x, last x)` for each row that the quad covers.
  void each_span(const DrawnQuad& quad, int bottom, int top, auto fill) const;

  const Textures& textures_;
  Lens lens_;
  Lanes to_x_{};  ///< Dotted with a vector from the eye, they give its pixel times its depth.
  Lanes to_y_{};
  std::vector<Job> jobs_;
  QuadLayer opaque_;
  QuadLayer water_;
  std::vector<DrawnQuad> drawn_;
};

}  // namespace parlor::voxel
