// The shapes of landmarks. Each is a function from a place in its plan to the stack of blocks there, so a
// chunk builds only its own part. Decay is a field of noise that sets how high the masonry still stands.

#include "voxel/shared/terrain/geography.hpp"
#include "voxel/shared/terrain/v2_landmarks.hpp"

namespace parlor::voxel::v2 {

namespace {

class LandmarkBuilder {
 public:
  LandmarkBuilder(ChunkDraft& draft, const Landmark& landmark)
      : draft_(draft),
        landmark_(landmark),
        random_(landmark.seed),
        decay_(random_, 11),
        size_(random_.between(0, 8)) {}

  void build_at(BlockPos place, int ground) {
    place_ = place;
    ground_ = ground - landmark_.origin.y;
    const BlockPos offset = place - landmark_.origin;
    u_ = landmark_.turned ? offset.z : offset.x;
    v_ = landmark_.turned ? offset.x : offset.z;
    switch (landmark_.kind) {
      case Landmark::Kind::tower: return tower();
      case Landmark::Kind::wall: return wall();
      case Landmark::Kind::temple: return temple();
      case Landmark::Kind::hut: return hut();
      case Landmark::Kind::pyramid: return pyramid();
      case Landmark::Kind::stone_circle: return stone_circle();
      case Landmark::Kind::arch: return arch();
    }
  }

 private:
  /// Heights count from the floor. Air is never put where it could let water out.
  void put(int rise, Material material) {
    const int y = landmark_.origin.y + rise;
    Material* there = draft_.find({place_.x, y, place_.z});
    if (there != nullptr && (material != Material::air || y > sea_level)) *there = material;
  }

  void fill(int from, int to, Material material) {
    for (int rise = from; rise <= to; ++rise) put(rise, material);
  }

  [[nodiscard]] std::uint32_t luck(int rise) const { return hash_place(landmark_.seed, u_, rise, v_); }

  /// From 0 where the building is whole to 1 where it has fallen.
  [[nodiscard]] float decay(int u, int v) const { return ramp(decay_.at(u, v), -0.15F, 0.9F); }

  /// What is left here of a wall that was so high.
  [[nodiscard]] int standing(int height, float most_lost) const {
    const int lost = floor_to_int(static_cast<float>(height) * most_lost * decay(u_, v_));
    return height - lost - (lost > 0 ? static_cast<int>(luck(0) % 2) : 0);
  }

  void masonry(int from, int to) {
    const bool in_desert = landmark_.site.biome == Biome::desert;
    for (int rise = from; rise <= to; ++rise) {
      const auto roll = static_cast<int>(luck(rise) % 16);
      const Material weathered = roll < 7 - (rise - ground_) / 3 ? Material::mossy_brick
                                 : roll > 13                     ? Material::cobblestone
                                                                 : Material::stone_brick;
      put(rise, in_desert ? Material::sandstone : weathered);
    }
  }

  /// Masonry from under the ground up to a level floor, with the earth over it dug away.
  void foundation(int top) {
    masonry(std::min(ground_ - 1, top), top);
    fill(top + 1, ground_, Material::air);
  }

  void rubble() {
    if (luck(1) % 9 == 0 && decay(u_, v_) > 0.1F) masonry(ground_, ground_ + 1);
  }

  void tower() {
    const int area = u_ * u_ + v_ * v_;
    const int height = 18 + size_;
    if (area > 26) return rubble();
    foundation(0);
    if (area == 0) put(0, Material::amber_lamp);
    if (area > 15) {
      const int top = standing(height + ((u_ + v_) % 2 == 0 ? 2 : 1), 0.6F);
      masonry(1, top);
      for (int sill = 7; sill + 2 < top && (u_ == 0 || v_ == 0); sill += 6)
        fill(sill, sill + 1, Material::air);
      if (u_ > 0 && std::abs(v_) <= 1) fill(1, v_ == 0 ? 4 : 3, Material::air);
    } else if (area > 4) {
      // A stair winds up the inside of the wall, twelve steps to a turn.
      const int step =
          Angle::of({static_cast<float>(u_), static_cast<float>(v_)}).units * 12 / Angle::full_turn;
      for (int rise = step; rise < standing(height, 0.6F) - 2; rise += 12) put(rise, Material::cobblestone);
    }
  }

  /// It follows the ground, with a gate in the middle and a turret at each end.
  void wall() {
    const int along = std::abs(u_);
    const int across = std::abs(v_);
    const bool is_turret = along >= 22 || (along >= 3 && along <= 5);
    if (across > (is_turret ? 2 : 1)) return rubble();
    const bool is_merlon = across == (is_turret ? 2 : 1) && along % 2 == 0;
    if (along <= 5) {
      masonry(ground_ - 1, (is_turret ? 10 : 8) + (is_merlon ? 1 : 0));
      if (along <= 2) fill(ground_ + 1, along == 2 ? 4 : 5, Material::air);
      return;
    }
    masonry(ground_ - 1,
            ground_ + standing((is_turret ? 10 : 6) + (is_merlon ? 1 : 0), is_turret ? 0.5F : 1));
  }

  /// Steps, a ring of pillars, beams where two neighbours still stand, and an altar.
  void temple() {
    constexpr int floor = 2;
    constexpr int beam = floor + 8;
    const int along = std::abs(u_);
    const int across = std::abs(v_);
    const int inset = std::min(12 - along, 9 - across);
    foundation(std::min(inset, floor));
    if (inset >= floor && luck(2) % 5 != 0) put(floor, Material::marble);
    if (along <= 1 && across <= 1) put(floor + 1, Material::marble);
    if (along + across == 0) put(floor + 2, Material::sea_lamp);
    if (inset != 3) return;
    const auto stands = [&](int u, int v) { return decay(u, v) < 0.4F; };
    const int u = floor_divide(u_, 3) * 3;
    const int v = floor_divide(v_, 3) * 3;
    if (u == u_ && v == v_)
      fill(floor + 1, stands(u, v) ? beam : floor + 1 + static_cast<int>(luck(3) % 5), Material::marble);
    if (!stands(u, v) || !stands(u == u_ ? u : u + 3, v == v_ ? v : v + 3)) return;
    put(beam, Material::marble);
    // Each end has a gable.
    if (along == 9) fill(beam, beam + 1 + (6 - across) / 2, Material::marble);
  }

  void hut() {
    const int along = std::abs(u_);
    const int across = std::abs(v_);
    const int roof = 7 - across;
    const bool is_whole = decay(u_, 0) < 0.45F;
    if (along <= 4 && across <= 3) {
      foundation(0);
      put(0, Material::spruce_plank);
    }
    if (along == 4 && across == 3) {
      fill(1, 3, Material::spruce_log);
    } else if ((along == 4 && across < 3) || (across == 3 && along < 4)) {
      const int top = is_whole ? roof - 1 : standing(3, 0.7F);
      fill(1, top, Material::oak_plank);
      put(1, Material::cobblestone);
      if (along == 2 && top > 2) put(2, Material::air);
      if (u_ == 0 && v_ > 0) fill(1, 2, Material::air);
    }
    if (u_ == -4 && v_ == 0)
      fill(1, 9, Material::cobblestone);
    else if (along <= 4 && is_whole)
      fill(roof - (across == 4 ? 0 : 1), roof, Material::spruce_plank);
  }

  /// Tiers with a stair up each side, a shrine on top, and a passage to a lit chamber.
  void pyramid() {
    const int far = std::max(std::abs(u_), std::abs(v_));
    const int near = std::min(std::abs(u_), std::abs(v_));
    const int tier = std::min(12, near <= 1 ? 15 - far : (16 - far) / 3 * 3);
    foundation(far > 4 && near > 1 ? standing(tier, 0.3F) : tier);
    if (far == 2 && near == 2) masonry(13, 15);
    if (far <= 2) masonry(16, far <= 1 ? 17 : 16);
    if (far <= 3) fill(1, 4, Material::air);
    if (u_ > 0 && v_ == 3) fill(1, 2, Material::air);
    if (far == 0) put(0, Material::amber_lamp);
  }

  void stone_circle() {
    const int far = std::max(std::abs(u_), std::abs(v_));
    const int near = std::min(std::abs(u_), std::abs(v_));
    if (far <= 1 && v_ == 0) fill(ground_, ground_ + 1, Material::basalt);
    if (far == 6 && near >= 5) fill(ground_ - 1, ground_ + standing(4, 0.8F), Material::stone);
    if (far < 8 || near > 2) return;
    // A pair of stones with a lintel faces each way.
    const bool is_whole = decay(u_ / 8 * 8, v_ / 8 * 8) < 0.5F;
    if (near == 2) fill(ground_ - 1, is_whole ? 6 : ground_ + standing(4, 0.6F), Material::stone);
    if (is_whole) put(7, Material::stone);
  }

  /// Half a ring, thicker toward its feet, with its surface moved by 3D noise.
  void arch() {
    const auto radius = static_cast<float>(12 + size_);
    const auto along = static_cast<float>(u_);
    const float across = static_cast<float>(v_) + 2 * decay_.at(u_ / 3, 40);
    const Material rock = landmark_.site.rock;
    for (int rise = ground_; rise <= Landmark::tallest; ++rise) {
      const float up = static_cast<float>(std::max(rise - 4, 0)) * 0.8F;
      const float off = std::sqrt(along * along + up * up) - radius;
      const float distance = std::sqrt(off * off + 0.8F * across * across);
      const float thickness = 5.6F - 2.4F * std::min(1.0F, up / radius);
      if (distance < thickness + 2 && distance < thickness + 1.3F * decay_.at(u_, 2 * rise, v_))
        put(rise, rock == strata ? stratum_at(landmark_.origin.y + rise) : rock);
    }
  }

  ChunkDraft& draft_;
  const Landmark& landmark_;
  Random random_;
  Noise decay_;
  int size_;
  BlockPos place_;
  int ground_ = 0;
  /// The place in the plan: along its length, and across.
  int u_ = 0;
  int v_ = 0;
};

}  // namespace

void build(ChunkDraft& draft, const SiteMap& sites, const Landmark& landmark) {
  if (draft.corner.y > landmark.origin.y + Landmark::tallest) return;
  const BlockPos from = landmark.origin - landmark.reach() - draft.corner;
  const BlockPos to = landmark.origin + landmark.reach() - draft.corner;
  LandmarkBuilder builder(draft, landmark);
  for (int z = std::max(from.z, 0); z <= std::min(to.z, chunk_side - 1); ++z) {
    for (int x = std::max(from.x, 0); x <= std::min(to.x, chunk_side - 1); ++x) {
      const int ground = sites(x, z).height;
      if (draft.corner.y + chunk_side >= std::min(ground, landmark.origin.y))
        builder.build_at(draft.corner + BlockPos{x, 0, z}, ground);
    }
  }
}

}  // namespace parlor::voxel::v2
