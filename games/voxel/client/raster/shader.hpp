// Colours what the rasterizer found. It does what web/scene/blocks.glsl.ts and horizon.glsl.ts do on a
// graphics card, and they must be changed together. The sway of plants, shadows and reflections of land are
// left out.

#pragma once

#include <span>
#include <vector>

#include "voxel/client/raster/panorama.hpp"
#include "voxel/client/raster/rasterizer.hpp"

namespace parlor::voxel {

/// The uniforms of web/scene/atmosphere.ts.
struct Atmosphere {
  Lanes sun{}, zenith{}, horizon{}, glow{}, sky_light{}, sun_light{}, murk{};
  float murkiness = 0;
  float fog_end = 1;
  float time = 0;
};

struct Pixel {
  std::uint32_t colour = 0;  ///< Red is the lowest byte.
  float inverse_depth = 0;  ///< Zero for the sky, which has no colour here.
};

class Shader {
 public:
  explicit Shader(const Textures& textures) : textures_(textures) {}

  /// Any `far` land is behind all that was found. The result is valid until the next call.
  std::span<const Pixel> shade(const Rasterizer& found, const Lens& lens, const Atmosphere& air,
                               Panorama* far = nullptr);

 private:
  /// All that a quad's pixels need, in one place. What varies is given at the first corner, and then by how
  /// it changes toward the second and the fourth.
  struct Surface {
    Edges edges;
    Lanes texel, texel_across, texel_up;
    Lanes light, light_across, light_up, light_twist;
    const Texture* texture = nullptr;
    float texels_per_pixel = 0;
    bool faces_up = false;
  };
  /// The light on a face that is under some amount of sky, and what a full lamp adds to it.
  struct FaceLight {
    Lanes unlamped;
    Lanes lamp;
  };
  /// What is worked out once for four pixels in a row, since it changes too slowly to show a step.
  struct Ray {
    Lanes direction;  ///< Of length 1.
    Lanes sky;
    float length_per_depth = 0;  ///< Height counts for less, as it does in fog.
  };
  struct Sample {
    Lanes texel;
    Lanes light;
    const Texture* texture = nullptr;
    int level = 0;
  };

  void compute_face_lights();
  void add_surface(const DrawnQuad& drawn);
  /// It is valid until the next call.
  const Surface& surface_of(std::span<const DrawnQuad> drawn, std::int32_t id);
  static Sample sample(const Surface& surface, Lanes x, Lanes y, float depth);
  [[nodiscard]] Lanes water_colour(const Sample& water, bool faces_up, const Ray& ray, float depth) const;
  [[nodiscard]] Lanes with_reflection(Lanes water, Lanes mirrored, float open, const Ray& ray) const;
  [[nodiscard]] Lanes far_colour(const FarHit& hit, const Ray& ray) const;
  [[nodiscard]] Lanes sky_colour(Lanes direction) const;
  [[nodiscard]] Lanes fog_at(const Ray& ray, Lanes depths) const;
  /// Four pixels of a row, from `at`.
  void shade_four(const Rasterizer& found, int at, Lanes pixel, const Ray& ray, const Panorama::Hits& far);

  const Textures& textures_;
  Atmosphere air_;
  std::array<std::array<FaceLight, Shading::full_light + 2>, 8> face_lights_{};  ///< By face and sky light.
  std::vector<Surface> surfaces_;  ///< In the order in which pixels have needed them.
  std::vector<std::int32_t> surface_numbers_;  ///< By drawn quad, or -1.
  std::vector<Pixel> pixels_;
};

}  // namespace parlor::voxel
