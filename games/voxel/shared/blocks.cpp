#include "voxel/shared/blocks.hpp"

namespace parlor::voxel {

std::optional<BlockId> Blocks::find(std::string_view name) const {
  const auto found = std::ranges::find(all, name, &Block::name);
  return found == all.end() ? std::nullopt : std::optional(static_cast<BlockId>(found - all.begin()));
}

TextureId Blocks::texture(const std::string& name) {
  if (std::ranges::count(textures, name) == 0) textures.push_back(name);
  return static_cast<TextureId>(std::ranges::find(textures, name) - textures.begin());
}

BlockId Blocks::with(BlockId id, Trait trait, int value) const {
  const Block& block = (*this)[id];
  if (!block.has(trait) || block[trait] == value) return id;
  auto wanted = block.traits;
  wanted[index(trait)] = static_cast<std::uint8_t>(value);
  // An item's poses are mostly near each other in the list, so search outward.
  for (std::size_t distance = 1; distance < all.size(); ++distance) {
    for (const std::size_t place : {index(id) + distance, index(id) - distance}) {
      if (place < all.size() && all[place].item == block.item && all[place].traits == wanted)
        return static_cast<BlockId>(place);
    }
  }
  return id;
}

}  // namespace parlor::voxel
