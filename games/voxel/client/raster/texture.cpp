#include "voxel/client/raster/texture.hpp"

namespace parlor::voxel {

Texture::Texture(Bytes pixels) : texels_() {
  for (std::size_t i = 0; i < bytes; ++i)
    texels_[i / lane_count][i % lane_count] = static_cast<float>(pixels[i]) / 255;
  for (int level = 1; level < levels; ++level) {
    const int width = side >> level;
    for (int i = 0; i < width * width; ++i) {
      const Lanes* finer = &texels_[first_of_level[level - 1] + i / width * 4 * width + i % width * 2];
      const Lanes* below = finer + 2 * static_cast<std::ptrdiff_t>(width);
      texels_[first_of_level[level] + i] = (finer[0] + finer[1] + below[0] + below[1]) / 4;
    }
  }
  for (int level = 0; level < levels; ++level) {
    has_holes_[level] =
        std::any_of(texels_.begin() + first_of_level[level], texels_.begin() + first_of_level[level + 1],
                    [](Lanes texel) { return texel[3] < solid_alpha; });
  }
}

}  // namespace parlor::voxel
