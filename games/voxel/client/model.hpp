#pragma once

#include <vector>

#include "voxel/shared/building.hpp"

namespace parlor::voxel {

/// Quads for an icon or a glTF file. Each has four corners, anticlockwise, in blocks from the lowest corner.
struct Model {
  std::vector<float> positions;
  std::vector<float> uvs;  ///< v grows downward, and both repeat.
  std::vector<std::uint16_t> textures;
  std::vector<std::uint8_t> faces;
};

/// As if there were only air round the box, which may be as large as `Rules::allows`.
Model model_of(const BlockBox& box, const Blocks& blocks, const BlockReader& read);
/// A door is shown whole.
Model model_of(BlockId item, const Blocks& blocks);

}  // namespace parlor::voxel
