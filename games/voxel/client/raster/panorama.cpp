#include "voxel/client/raster/panorama.hpp"

#include <algorithm>
#include <cmath>

namespace parlor::voxel {

namespace {

/// The strips are kept until the eye has moved this far, which is a small part of a pixel.
constexpr double still_within = 0.03;
constexpr int finest_resolution = 576;

Lanes magnitudes(Lanes lanes) { return greater(lanes, -lanes); }

/// One bearing's hits, from straight down to straight up. What is drawn first is nearest, and stays.
class Strip {
 public:
  Strip(std::span<FarHit> hits, float eye_height) : hits_(hits), eye_height_(eye_height) {}

  /// Whether nothing so high can show between two distances.
  [[nodiscard]] bool hides(int top, float from, float to) const {
    const float rise = static_cast<float>(top) - eye_height_;
    return rise <= slope_ * (rise > 0 ? from : to);
  }

  /// The ray enters the box by `side` at the distance `from`, and leaves it at `to`.
  void add_ground(const FarBox& box, Side side, float from, float to, bool at_seam) {
    if (box.empty() || hides(box.top, from, to)) return;
    if (at_seam) raise(row_of(box.bottom, from), box.wall.unlit(), side, from);
    // The real blocks may end a row short of this wall, by rounding. Seen from above, the roof takes that
    // row.
    const int overlap = at_seam && static_cast<float>(box.top) < eye_height_ ? 1 : 0;
    raise(row_of(box.top, from) - overlap, at_seam ? box.wall.drained() : box.wall, side, from);
    raise(row_of(box.top, to), box.roof, Side::up, (from + to) / 2);
    const float rise = static_cast<float>(box.top) - eye_height_;
    slope_ = rise / (rise > 0 ? from : to);
  }

  void add_floating(const FarBox& box, Side side, float from, float to) {
    if (box.empty() || hides(box.top, from, to)) return;
    const int bottom = row_of(box.bottom, from);
    const int top = row_of(box.top, from);
    fill(row_of(box.bottom, to), bottom, box.wall, Side::down, (from + to) / 2);
    fill(bottom, top, box.wall, side, from);
    fill(top, row_of(box.top, to), box.roof, Side::up, (from + to) / 2);
  }

 private:
  /// The first row that is above a point.
  [[nodiscard]] int row_of(int y, float distance) const {
    const float rise = static_cast<float>(y) - eye_height_;
    const float half = static_cast<float>(hits_.size()) / 2;
    return static_cast<int>((rise / (std::abs(rise) + distance) + 1) * half + 0.499F);
  }

  void fill(int first, int end, FarLook look, Side side, float distance) {
    const FarHit hit{look, static_cast<std::uint16_t>(8 * distance + 1), side};
    for (int row = std::max(first, filled_); row < end; ++row) {
      if (hits_[row].eighths == 0) hits_[row] = hit;
    }
  }

  void raise(int end, FarLook look, Side side, float distance) {
    fill(filled_, end, look, side, distance);
    filled_ = std::max(filled_, end);
  }

  std::span<FarHit> hits_;
  float eye_height_;
  int filled_ = 0;  ///< The rows below this are ground.
  float slope_ = -1e6F;  ///< Of the line from the eye that grazes the ground so far.
};

/// A level ray's way through a grid whose squares may change size from step to step.
class GridWalk {
 public:
  GridWalk(const std::array<double, 3>& eye, float x, float z)
      : across_(eye[0], x, Side::west, Side::east), along_(eye[2], z, Side::north, Side::south) {}

  [[nodiscard]] int x() const { return across_.block; }
  [[nodiscard]] int z() const { return along_.block; }
  [[nodiscard]] float distance() const { return distance_; }
  /// By which it entered the square that it is in.
  [[nodiscard]] Side side() const { return side_; }

  /// Leaves the square of this size that it is in. The size is a power of two.
  void step(int size) {
    const float to_x = across_.distance_out(size);
    const float to_z = along_.distance_out(size);
    distance_ = std::max(distance_, std::min(to_x, to_z));
    if (to_x < to_z) {
      side_ = across_.leave(size);
      along_.follow(size, distance_);
    } else {
      side_ = along_.leave(size);
      across_.follow(size, distance_);
    }
  }

 private:
  struct Axis {
    Axis(double eye, float way, Side entered_forward, Side entered_backward)
        : block(static_cast<int>(std::floor(eye))),
          origin(block),
          fraction(static_cast<float>(eye - block)),
          direction(way),
          inverse(1 / way),
          forward(way > 0 ? 1 : 0),
          entered(way > 0 ? entered_forward : entered_backward) {}

    [[nodiscard]] int border(int size) const { return (block & -size) + forward * size; }
    [[nodiscard]] float distance_out(int size) const {
      return (static_cast<float>(border(size) - origin) - fraction) * inverse;
    }
    Side leave(int size) {
      block = border(size) + forward - 1;
      return entered;
    }
    void follow(int size, float distance) {
      const int reached = origin + static_cast<int>(std::floor(fraction + direction * distance));
      block = std::min(std::max(reached, block & -size), block | (size - 1));
    }

    int block;
    int origin;
    float fraction;
    float direction;
    float inverse;
    int forward;
    Side entered;
  };

  Axis across_;
  Axis along_;
  float distance_ = 0.01F;
  Side side_ = Side::up;
};

}  // namespace

void Panorama::aim(const FarLand& land, const Lens& lens, float reach) {
  // Never a power of two, at which neighbouring strips would share a set of the cache.
  const int resolution =
      std::min(static_cast<int>(lens.focal_length * 1.1F) / 64 * 64, finest_resolution) + 36;
  const auto has_moved = [&](int axis) { return std::abs(lens.eye[axis] - eye_[axis]) > still_within; };
  lens_ = lens;
  if (&land == land_ && land.revision == revision_ && resolution == resolution_ && reach <= reach_ &&
      !has_moved(0) && !has_moved(1) && !has_moved(2))
    return;
  land_ = &land;
  eye_ = lens.eye;
  revision_ = land.revision;
  reach_ = std::min<float>(std::ceil(reach / 64) * 64, horizon_reach);
  resolution_ = resolution;
  starts_.assign(std::size_t{4} * resolution, -1);
  hits_.clear();
}

int Panorama::march(int bearing) {
  const std::size_t start = hits_.size();
  hits_.resize(start + std::size_t{2} * resolution_);
  Strip strip(std::span(hits_).subspan(start), static_cast<float>(eye_[1]));
  // The middle of a strip is never along an axis.
  const float turn = (static_cast<float>(bearing) + 0.5F) / static_cast<float>(resolution_);
  const float x = turn < 2 ? turn - 1 : 3 - turn;
  const float z = (1 - std::abs(x)) * (turn < 2 ? 1.0F : -1.0F);
  const float length = std::sqrt(x * x + z * z);

  bool at_seam = false;
  for (GridWalk walk(eye_, x / length, z / length); walk.distance() < reach_;) {
    const ColumnPos column{walk.x() >> 5, walk.z() >> 5};
    const FarTile* tile = land_->tile_at(column);
    const float from = walk.distance();
    const bool is_near = land_->mask.has(column);
    if (is_near || tile == nullptr) {
      walk.step(chunk_side);
    } else if (strip.hides(tile->top, from, from + 1.5F * static_cast<float>(tile->at.side()))) {
      walk.step(tile->at.side());
    } else {
      const int cell = cell_of(tile->at, walk.x(), walk.z());
      const Side side = walk.side();
      walk.step(tile->at.cell());
      if (!tile->floating.empty()) strip.add_floating(tile->floating[cell], side, from, walk.distance());
      if (!tile->ground.empty()) strip.add_ground(tile->ground[cell], side, from, walk.distance(), at_seam);
    }
    at_seam = is_near;
  }
  return starts_[bearing] = static_cast<int>(start);
}

Panorama::Hits Panorama::look(float x, float y) {
  const Lanes first = lens_.ray(x, y);
  const Lanes steps = Lanes{0, 1, 2, 3} / lens_.focal_length;
  const Lanes east = first[0] + lens_.right[0] * steps;
  const Lanes up = first[1] + lens_.right[1] * steps;
  const Lanes south = first[2] + lens_.right[2] * steps;
  const Lanes squares = east * east + south * south + 1e-12F;
  const Lanes level{std::sqrt(squares[0]), std::sqrt(squares[1]), std::sqrt(squares[2]),
                    std::sqrt(squares[3])};
  const Lanes sideways = east / (magnitudes(east) + magnitudes(south) + 1e-12F);
  const float scale = static_cast<float>(resolution_) - 0.001F;
  const auto bearings = __builtin_convertvector((south > 0 ? 1 + sideways : 3 - sideways) * scale, LaneMask);
  const auto rows = __builtin_convertvector((up / (magnitudes(up) + level) + 1) * scale, LaneMask);

  Hits found;
  LaneMask eighths{};
  for (std::size_t i = 0; i < lane_count; ++i) {
    const int start = starts_[bearings[i]] >= 0 ? starts_[bearings[i]] : march(bearings[i]);
    found.hits[i] = hits_[start + rows[i]];
    eighths[i] = found.hits[i].eighths;
  }
  found.depths = __builtin_convertvector(eighths, Lanes) / (8 * level);
  return found;
}

}  // namespace parlor::voxel
