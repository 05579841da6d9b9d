// The software rasterizer, against rays that are followed through the blocks themselves.

#include <cmath>

#include "core/random.hpp"
#include "voxel/client/meshing/mesher.hpp"
#include "voxel/client/raster/shader.hpp"
#include "voxel/tests/staging.hpp"

namespace parlor::voxel {
namespace {

/// One chunk at the origin, in full daylight, and its picture.
class Studio {
 public:
  /// Every texture has the same four quarters: red and green above, and blue and `last` below.
  explicit Studio(std::array<std::uint8_t, 4> last = {255, 255, 255, 255}) {
    Buffer pixels;
    const std::array<std::array<std::uint8_t, 4>, 4> quarters{
        {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, last}};
    for (int i = 0; i < Texture::side * Texture::side; ++i)
      std::ranges::copy(quarters[i / 128 * 2 + i % 16 / 8], std::back_inserter(pixels));
    textures_.assign(512, Texture(pixels));
  }

  void set(BlockPos at, BlockId block) { chunk_.set(voxel_of(at), block); }
  [[nodiscard]] bool is_solid(BlockPos at) const {
    return chunk_of(at) == ChunkPos{} && chunk_.at(voxel_of(at)) != BlockId::air;
  }

  void aim(std::array<double, 3> eye, float yaw, float pitch) {
    const Lanes level{std::sin(yaw), 0, -std::cos(yaw)};
    lens = {.width = 61,
            .height = 40,
            .eye = eye,
            .right = {std::cos(yaw), 0, std::sin(yaw)},
            .up = Lanes{0, std::cos(pitch)} - level * std::sin(pitch),
            .ahead = Lanes{0, std::sin(pitch)} + level * std::cos(pitch),
            .focal_length = 30};
  }

  void mesh() {
    constexpr int level = ChunkPos{}.level();
    Neighbourhood around;
    around.columns.fill(prepare({}, all_blocks()));
    around(0, 0)[level] = std::make_shared<PreparedChunk>(chunk_, all_blocks());
    std::vector<Quad> quads;
    std::make_unique<Mesher>(all_blocks())->mesh(around, level, nullptr, quads);
    ColumnMesh parts;
    for (Quad& quad : quads) {
      for (int corner = 0; corner < 4; ++corner) quad.shading.set_light(corner, Shading::full_light, 0);
      add_vertices(quad, level, all_blocks(), parts);
    }
    for (std::size_t pass = 0; pass < parts.size(); ++pass)
      add_batches(static_cast<Pass>(pass), parts[pass], columns_[{}]);
  }

  std::span<const Pixel> shoot() {
    rasterizer_.draw(columns_, lens, 100);
    return shader_.shade(rasterizer_, lens, {.sun = {0, 1}, .sky_light = {1, 1, 1}, .fog_end = 1e6});
  }

  /// Which of red, green and blue are bright at a pixel.
  std::string colour_at(int x, int y) {
    const Pixel pixel = shoot()[y * lens.width + x];
    std::string bright = pixel.inverse_depth > 0 ? "" : "sky";
    for (unsigned channel = 0; channel < 3; ++channel) {
      if ((pixel.colour >> (8 * channel) & 255U) > 100) bright += "rgb"[channel];
    }
    return bright;
  }

  /// Zero if the ray meets nothing.
  [[nodiscard]] double inverse_depth_along(Lanes ray) const {
    for (double depth = 1e-9; depth < 100;) {
      BlockPos cell;
      double next = 1e9;
      for (int axis = 0; axis < 3; ++axis) {
        cell[axis] = static_cast<int>(std::floor(lens.eye[axis] + ray[axis] * depth));
        if (ray[axis] != 0)
          next = std::min(next, (cell[axis] + (ray[axis] > 0 ? 1 : 0) - lens.eye[axis]) / ray[axis]);
      }
      if (is_solid(cell)) return 1 / depth;
      depth = next + 1e-7;
    }
    return 0;
  }

  Lens lens;

 private:
  Chunk chunk_;
  Textures textures_;
  ColumnBatches columns_;
  Rasterizer rasterizer_{textures_};
  Shader shader_{textures_};
};

TEST(Raster, EachPixelHasTheDepthAtWhichItsRayMeetsABlock) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Studio studio;
    for (int box = 0; box < 40; ++box) {
      const BlockPos corner{random.between(0, 24), random.between(0, 24), random.between(0, 24)};
      const BlockPos size{random.between(0, 7), random.between(0, 3), random.between(0, 7)};
      BlockBox{corner, corner + size}.for_each([&, rock = stone()](BlockPos at) { studio.set(at, rock); });
    }
    studio.mesh();
    BlockPos cell;
    do cell = {random.between(8, 24), random.between(8, 24), random.between(8, 24)};
    while (studio.is_solid(cell));
    // The first looks along an axis, with edges that are exactly level.
    const auto turn = [&](float most) { return seed == 0 ? 0 : random.between(-most, most); };
    studio.aim({cell.x + 0.31, cell.y + 0.57, cell.z + 0.43}, turn(3), turn(1.5F));

    const std::span pixels = studio.shoot();
    int hits = 0;
    for (int at = 0; at < std::ssize(pixels); ++at) {
      const int row = at / studio.lens.width;
      // A pixel on a silhouette may belong to either side.
      const auto agrees = [&](float across) {
        const double wanted = studio.inverse_depth_along(
            studio.lens.ray(static_cast<float>(at % studio.lens.width) + across, static_cast<float>(row)));
        return std::abs(pixels[at].inverse_depth - wanted) <= 0.02 * wanted;
      };
      ASSERT_TRUE(agrees(0) || agrees(-0.03F) || agrees(0.03F) || agrees(-0.01F) || agrees(0.01F))
          << "seed " << seed << ", pixel " << at;
      hits += pixels[at].inverse_depth > 0 ? 1 : 0;
    }
    EXPECT_GT(hits, 100) << "seed " << seed;
  }
}

TEST(Raster, ATextureStandsUprightOnAFace) {
  Studio studio;
  studio.set({5, 5, 5}, stone());
  studio.mesh();
  studio.aim({5.5, 5.5, 7}, 0, 0);
  EXPECT_EQ(studio.colour_at(22, 28), "r");
  EXPECT_EQ(studio.colour_at(38, 28), "g");
  EXPECT_EQ(studio.colour_at(22, 12), "b");
  EXPECT_EQ(studio.colour_at(38, 12), "rgb");
  EXPECT_EQ(studio.colour_at(3, 20), "sky");
}

TEST(Raster, TheSkyShowsThroughAHoleInGlass) {
  Studio studio({0, 0, 0, 0});
  studio.set({5, 5, 5}, named("glass"));
  studio.mesh();
  studio.aim({5.5, 5.5, 7}, 0, 0);
  EXPECT_EQ(studio.colour_at(26, 24), "r");
  EXPECT_EQ(studio.colour_at(34, 16), "sky");
}

}  // namespace
}  // namespace parlor::voxel
