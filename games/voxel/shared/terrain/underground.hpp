#pragma once

#include "voxel/shared/terrain/geography.hpp"

namespace parlor::voxel {

/// The highest y that a cave may take, by z and then x within a column.
using CaveCeilings = std::array<std::int16_t, std::size_t{chunk_side} * chunk_side>;

/// Those of version 1.
CaveCeilings ceilings_under(const HeightMap& surface);

/// Caves and ores. A tunnel runs where two fields of noise are both near zero; a cavern is where a third is
/// high.
class Underground {
 public:
  explicit Underground(std::uint32_t seed);

  void carve(ChunkDraft& draft, const CaveCeilings& ceilings, int highest) const;
  void seed_ores(ChunkDraft& draft) const;
  /// Conservative: it may be true of solid ground.
  [[nodiscard]] bool may_be_hollow(BlockPos block) const;

 private:
  Underground(std::uint32_t seed, Random random);
  /// The two fields of tunnels, and how far a cavern's is above its threshold.
  [[nodiscard]] Lanes sample(BlockPos block) const;

  std::uint32_t seed_;
  Noise first_;
  Noise second_;
  Noise caverns_;
  Noise roughness_;
};

}  // namespace parlor::voxel
