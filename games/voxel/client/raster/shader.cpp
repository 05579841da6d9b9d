#include "voxel/client/raster/shader.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace parlor::voxel {

namespace {

/// These are in blocks, as web/scene/atmosphere.ts and water.glsl.ts have them.
constexpr float half_haze = 4200;
constexpr float ripple_reach = 110;

float smoothstep(float from, float to, float value) {
  const float share = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
  return share * share * (3 - 2 * share);
}

Lanes normalized(Lanes vector) { return vector * (1 / std::sqrt(dot(vector, vector))); }

/// A parabola for each half of the wave, which is close enough for ripples.
Lanes sines(Lanes radians) {
  constexpr float whole_turns = 4096;  // So that truncation rounds down.
  const Lanes turns = radians * (std::numbers::inv_pi_v<float> / 2) + whole_turns;
  const Lanes phase =
      1 - 2 * (turns - __builtin_convertvector(__builtin_convertvector(turns, LaneMask), Lanes));
  return 4 * phase * (1 - greater(phase, -phase));
}

/// A word for each colour, with a byte for each of its lanes.
LaneMask packed(const std::array<Lanes, lane_count>& colours) {
  const auto channel = [&](int lane) {
    const Lanes shares{colours[0][lane], colours[1][lane], colours[2][lane], colours[3][lane]};
    // Adding 2^23 leaves the nearest whole number in a float's lowest bits.
    const Lanes raised = lesser(greater(shares, Lanes{}), Lanes{} + 1) * 255 + 0x1p23F;
    return std::bit_cast<LaneMask>(raised) & 255;
  };
  return channel(0) | channel(1) << 8 | channel(2) << 16;
}

}  // namespace

void Shader::compute_face_lights() {
  constexpr Lanes lamp_light{1.25F, 0.94F, 0.58F};
  constexpr Lanes cave_light{0.07F, 0.075F, 0.095F};
  for (std::size_t face = 0; face < face_lights_.size(); ++face) {
    Lanes normal{0, 0.8F, 0};
    if (face < index(Face::first_sheet)) {
      normal = Lanes{};
      normal[face / 2] = face % 2 == 0 ? 1 : -1;
    }
    const float toward_sun = std::max(dot(normal, air_.sun[1] > -0.1F ? air_.sun : -air_.sun), 0.0F);
    const float slant = 0.84F + 0.16F * normal[1] - 0.05F * std::abs(normal[0]);
    for (std::size_t level = 0; level < face_lights_[face].size(); ++level) {
      const float sky = static_cast<float>(level) / Shading::full_light;
      const Lanes outdoors = air_.sky_light * (slant * sky * (0.4F + 0.6F * sky)) +
                             air_.sun_light * (toward_sun * smoothstep(0.8F, 1, sky));
      face_lights_[face][level] = {cave_light * (1 - sky) + outdoors,
                                   lamp_light * slant * greater(1 - outdoors, Lanes{})};
    }
  }
}

[[gnu::noinline]] void Shader::add_surface(const DrawnQuad& drawn) {
  const PackedQuad& quad = *drawn.quad;
  const LaneMask sky = quad.look >> 16 & 31;
  const Lanes level = __builtin_convertvector(quad.look >> 21 & 31, Lanes) * (1.0F / Shading::full_light);
  const Lanes lamps = level * (0.25F + 0.75F * level);
  const Lanes open = 1 - 0.16F * __builtin_convertvector(quad.look >> 14 & 3, Lanes);
  const bool glows = (quad.look[0] >> 29 & 1) != 0;
  const auto light_at = [&](int corner) {
    const FaceLight& light = face_lights_[quad.face()][sky[corner]];
    return glows ? Lanes{} + 1.08F : (light.unlamped + light.lamp * lamps[corner]) * open[corner];
  };
  const std::array lights{light_at(0), light_at(1), light_at(2), light_at(3)};
  const auto texels = quad.texels();
  surfaces_.push_back({drawn, texels[0], texels[1] - texels[0], texels[3] - texels[0], lights[0],
                       lights[1] - lights[0], lights[3] - lights[0],
                       lights[0] - lights[1] + lights[2] - lights[3], &textures_[quad.texture()],
                       drawn.texels_per_pixel, quad.face() == index(Side::up)});
}

inline const Shader::Surface& Shader::surface_of(std::span<const DrawnQuad> drawn, std::int32_t id) {
  if (surface_numbers_[id] < 0) {
    surface_numbers_[id] = static_cast<std::int32_t>(surfaces_.size());
    add_surface(drawn[id]);
  }
  return surfaces_[surface_numbers_[id]];
}

[[gnu::always_inline]] inline Shader::Sample Shader::sample(const Surface& surface, Lanes x, Lanes y,
                                                            float depth) {
  // A span reaches a little outside its quad.
  const Lanes place = lesser(greater(Lanes{} + 1e-4F, surface.edges.place_at(x, y)), Lanes{} + 0.9999F);
  const float across = place[3];
  const float up = place[0];
  return {
      surface.texel + surface.texel_across * across + surface.texel_up * up,
      surface.light + surface.light_across * across + (surface.light_up + surface.light_twist * across) * up,
      surface.texture, Texture::level_for(surface.texels_per_pixel * depth * depth * depth)};
}

inline Lanes Shader::sky_colour(Lanes direction) const {
  float to_sun = std::max(dot(direction, air_.sun), 0.0F);
  float low = 1 - std::max(direction[1], 0.0F);
  low *= low;
  to_sun *= to_sun;
  const Lanes open = mix(air_.zenith, air_.horizon, low * low * 0.7F + low * 0.3F) +
                     air_.glow * (to_sun * to_sun * (0.25F + 0.6F * low));
  return mix(open, air_.murk, air_.murkiness);
}

inline Lanes Shader::fog_at(const Ray& ray, Lanes depths) const {
  const Lanes distance = depths * ray.length_per_depth;
  const Lanes share = distance * (1 / air_.fog_end);
  const float edge_begins = 0.72F - 0.6F * air_.murkiness;
  const Lanes edge = lesser(greater((share - edge_begins) / (1 - edge_begins), Lanes{}), Lanes{} + 1);
  const Lanes haze = greater(distance / (distance + half_haze), 0.3F * lesser(share * share, Lanes{} + 1));
  return haze + (1 - haze) * edge * edge * (3 - 2 * edge);
}

/// `water` is its lit colour, and `open` how far it is under the open sky.
inline Lanes Shader::with_reflection(Lanes water, Lanes mirrored, float open, const Ray& ray) const {
  float grazing = (1 + ray.direction[1]) * (1 + ray.direction[1]);
  grazing *= grazing * open;
  Lanes reflection = sky_colour(mirrored);
  reflection[3] = 1;
  // Close to the 220th power, and nothing where that is under 1/255.
  float glint = std::max(0.0F, 1 - 27.5F * (1 - dot(mirrored, air_.sun)));
  for (int i = 0; i < 3; ++i) glint *= glint;
  return mix(water, reflection, 0.7F * grazing) + air_.sun_light * (2.2F * open * glint);
}

/// With its alpha in the last lane.
inline Lanes Shader::water_colour(const Sample& water, bool faces_up, const Ray& ray, float depth) const {
  const float time = air_.time;
  const Lanes texel =
      water.texture->at(water.texel + Lanes{0.1F, 0.05F} * (Texture::side * time), water.level);
  Lanes colour = texel * water.light;
  colour[3] = texel[3];
  if (!faces_up || ray.direction[1] >= 0) return colour;

  // The waves repeat every 32 blocks, as a column's coordinates do.
  const Lanes phase = water.texel * (0.19635F / Texture::side);
  const Lanes waves = sines(Lanes{5, 3, -11, 9} * phase[0] + Lanes{2, -7, 8, 13} * phase[1] +
                            Lanes{1.1F, 1.5F, -1.9F, -1.3F} * time);
  const float calm = 45 * (1 + depth * depth / (ripple_reach * ripple_reach));
  const Lanes normal = Lanes{waves[0] + waves[2], calm, waves[1] + waves[3]} / calm;
  const Lanes mirrored = ray.direction - normal * (2 * dot(ray.direction, normal) / dot(normal, normal));
  return with_reflection(colour, mirrored, std::min(1.0F, 3 * water.light[2]), ray);
}

inline Lanes Shader::far_colour(const FarHit& hit, const Ray& ray) const {
  const FarLook look = hit.look;
  const bool is_water = look.has(FarLook::water);
  const auto& lights = face_lights_[index(is_water ? Side::up : hit.side)];
  const Lanes light =
      look.has(FarLook::glows) ? Lanes{} + 1.08F : lights[std::size_t{2} * look.sky()].unlamped;
  const Lanes base = textures_[look.base()].mean();
  const Lanes over = textures_[look.over()].mean();
  if (is_water) {
    const Lanes daylight = lights[Shading::full_light].unlamped;
    Lanes water = over * daylight;
    water[3] = over[3];
    const Lanes mirrored = ray.direction * Lanes{1, -1, 1};
    water = with_reflection(water, mirrored, ray.direction[1] < 0 ? std::min(1.0F, 3 * daylight[2]) : 0, ray);
    return mix(base * light, water, water[3]);
  }
  const Lanes texel = mix(base, over, static_cast<float>(look.share()) / FarLook::full);
  // Glass is mostly holes, which would make it black.
  const float solid = std::min(1.0F, texel[3] / 0.7F + 0.01F);
  return texel * light * ((1 - 0.05F * static_cast<float>(look.occlusion())) / solid);
}

[[gnu::always_inline]] inline void Shader::shade_four(const Rasterizer& found, int at, Lanes pixel,
                                                      const Ray& ray, const Panorama::Hits& far) {
  std::array colours{ray.sky, ray.sky, ray.sky, ray.sky};
  if (any(far.depths > 0)) {
    const Lanes fog = fog_at(ray, far.depths);
    Lanes colour{};
    for (std::size_t i = 0; i < lane_count; ++i) {
      const FarHit& hit = far.hits[i];
      if (hit.eighths == 0) continue;
      const bool is_same = i > 0 && far.hits[i - 1].eighths != 0 && far.hits[i - 1].look == hit.look &&
                           far.hits[i - 1].side == hit.side;
      if (!is_same) colour = far_colour(hit, ray);
      colours[i] = mix(colour, ray.sky, fog[i]);
    }
  }
  const auto paint = [&](const QuadLayer& layer, auto blend) {
    const auto ids = load_lanes<LaneMask>(&layer.quad[at]);
    if (!any(ids >= 0)) return;
    const Lanes depths = 1 / load_lanes<Lanes>(&layer.inverse_depth[at]);
    const Lanes fog = fog_at(ray, depths);
    const Lanes xs = Lanes{0, 1, 2, 3} + pixel[0];
#pragma unroll
    for (std::size_t i = 0; i < lane_count; ++i) {
      if (ids[i] < 0) continue;
      const Surface& surface = surface_of(found.drawn(), ids[i]);
      colours[i] =
          blend(colours[i], surface, sample(surface, everywhere(xs[i]), everywhere(pixel[1]), depths[i]),
                fog[i], depths[i]);
    }
  };
  paint(found.opaque(),
        [&](Lanes /*behind*/, const Surface& /*surface*/, const Sample& block, float fog, float /*depth*/) {
          return mix(block.texture->at(block.texel, block.level) * block.light, ray.sky, fog);
        });
  paint(found.water(),
        [&](Lanes behind, const Surface& surface, const Sample& water, float fog, float depth) {
          const Lanes wet = mix(water_colour(water, surface.faces_up, ray, depth), ray.sky, fog);
          return mix(behind, wet, wet[3]);
        });
  // Players and outlines are drawn afterwards, and show through water.
  const auto solid = load_lanes<Lanes>(&found.opaque().inverse_depth[at]);
  const auto wet = load_lanes<Lanes>(&found.water().inverse_depth[at]);
  const Lanes distant = far.depths > 0 ? 1 / far.depths : Lanes{};
  const auto depths = std::bit_cast<LaneMask>(solid > 0 ? solid : wet > 0 ? wet : distant);
  const LaneMask words = packed(colours);
  store_lanes(&pixels_[at], LaneMask{words[0], depths[0], words[1], depths[1]});
  store_lanes(&pixels_[at + 2], LaneMask{words[2], depths[2], words[3], depths[3]});
}

std::span<const Pixel> Shader::shade(const Rasterizer& found, const Lens& lens, const Atmosphere& air,
                                     Panorama* far) {
  air_ = air;
  compute_face_lights();
  surfaces_.clear();
  surface_numbers_.assign(found.drawn().size(), -1);
  // The end of a row may run into the next, which is shaded afterwards.
  const std::size_t size = static_cast<std::size_t>(lens.width) * lens.height;
  pixels_.resize(size + lane_count);
  const Lanes fog_shape{1, 0.3F + 0.7F * air.murkiness, 1};
  for (int y = 0; y < lens.height; ++y) {
    for (int x = 0, at = y * lens.width; x < lens.width; x += 4, at += 4) {
      const Lanes pixel{static_cast<float>(x), static_cast<float>(y)};
      const bool has_gap = any(load_lanes<Lanes>(&found.opaque().inverse_depth[at]) == 0);
      const Panorama::Hits behind =
          far != nullptr && has_gap ? far->look(pixel[0], pixel[1]) : Panorama::Hits{};
      if (!any(load_lanes<Lanes>(&found.water().inverse_depth[at]) + behind.depths > 0)) {
        store_lanes(&pixels_[at], Lanes{});
        store_lanes(&pixels_[at + 2], Lanes{});
        continue;
      }
      const Lanes toward = lens.ray(pixel[0] + 1.5F, pixel[1]);
      Ray ray{normalized(toward), {}, std::sqrt(dot(toward * fog_shape, toward * fog_shape))};
      ray.sky = sky_colour(ray.direction);
      ray.sky[3] = 1;
      shade_four(found, at, pixel, ray, behind);
    }
  }
  return std::span(pixels_).first(size);
}

}  // namespace parlor::voxel
