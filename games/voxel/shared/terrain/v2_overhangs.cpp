// Overhangs. The faces of cliffs are found in the height map, and a distance transform tells how far behind
// one each site is. Rock there is removed wherever 3D noise is greater than that distance. The top blocks
// stay, as a lip, so the height map is still true from above; a thin wall that is hollowed from both sides
// becomes an arch. Nothing is removed at or under the level of the sea.

#include "voxel/shared/terrain/v2_overhangs.hpp"

#include "voxel/shared/terrain/geography.hpp"

namespace parlor::voxel::v2 {

namespace {

constexpr int least_cliff = 7;
constexpr int deepest = 6;
constexpr int lip = 2;

/// The nearest face of a cliff.
struct Face {
  std::int16_t depth = deepest;
  std::int16_t foot = 0;
  std::int16_t brink = 0;
};

class FaceMap {
 public:
  explicit FaceMap(const SiteMap& sites) {
    bool found = false;
    each_within(deepest, [&](int x, int z) {
      const std::int16_t brink = sites(x, z).height;
      const std::int16_t foot =
          std::max<std::int16_t>(sea_level, std::min({sites(x - 1, z).height, sites(x + 1, z).height,
                                                      sites(x, z - 1).height, sites(x, z + 1).height}));
      if (brink - foot < least_cliff) return;
      (*this)(x, z) = {0, foot, brink};
      found = true;
    });
    for (std::int16_t depth = 1; depth < deepest && found; ++depth) spread(depth);
  }

  Face& operator()(int x, int z) {
    return faces_[(z + SiteMap::margin) * SiteMap::side + x + SiteMap::margin];
  }

 private:
  static void each_within(int margin, auto visit) {
    for (int z = -margin; z < chunk_side + margin; ++z) {
      for (int x = -margin; x < chunk_side + margin; ++x) visit(x, z);
    }
  }

  void spread(std::int16_t depth) {
    each_within(deepest - depth, [&](int x, int z) {
      Face& face = (*this)(x, z);
      if (face.depth < depth) return;
      for (const Face& next : {(*this)(x - 1, z), (*this)(x + 1, z), (*this)(x, z - 1), (*this)(x, z + 1)}) {
        if (next.depth == depth - 1) face = {depth, next.foot, next.brink};
      }
    });
  }

  std::array<Face, std::size_t{SiteMap::side} * SiteMap::side> faces_;
};

/// The highest ground a little way off. A spire has none as high as itself, and so is not cut through.
int backing_of(const SiteMap& sites, int x, int z) {
  constexpr int far = SiteMap::margin;
  return std::max({sites(x - far, z).height, sites(x + far, z).height, sites(x, z - far).height,
                   sites(x, z + far).height});
}

}  // namespace

Overhangs::Overhangs(const SiteMap& sites, const Noise& hollows) : hollows_(hollows) {
  FaceMap faces(sites);
  for (int z = 0; z < chunk_side; ++z) {
    for (int x = 0; x < chunk_side; ++x) {
      const Face face = faces(x, z);
      if (face.depth == deepest) continue;
      const int highest = std::min<int>({sites(x, z).height, face.brink, backing_of(sites, x, z)}) - lip - 1;
      if (highest > face.foot) strips_.push_back({x, z, face.depth, face.foot + 1, highest});
    }
  }
}

void Overhangs::carve(ChunkDraft& draft) const {
  constexpr int step = 4;
  for (const auto [x, z, depth, lowest, highest] : strips_) {
    const int from = std::max(lowest, draft.corner.y);
    const int to = std::min(highest, draft.corner.y + chunk_side - 1);
    if (from > to) continue;
    const auto noise_at = [&](int y) {
      return hollows_.at(draft.corner.x + x, y * 3 / 2, draft.corner.z + z);
    };
    float above = noise_at(from - from % step);
    float below = above;
    for (int y = from; y <= to; ++y) {
      if (y == from || y % step == 0) below = std::exchange(above, noise_at(y - y % step + step));
      const float noise = below + (above - below) * (static_cast<float>(y % step) / step);
      // A hollow is rounded toward its roof and its floor.
      const int room = std::min(highest - y + 1, 2 * (y - lowest) + 1) + (highest - y) / 3;
      if (depth < room && static_cast<float>(depth) < 1.2F + 5.5F * noise)
        draft.voxels[voxel_of({x, y, z})] = Material::air;
    }
  }
}

}  // namespace parlor::voxel::v2
