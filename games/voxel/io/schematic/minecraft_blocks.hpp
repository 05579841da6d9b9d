// Maps between Minecraft's block states and the built-in blocks, by data/minecraft.toml.

#pragma once

#include <string>
#include <string_view>

#include "voxel/shared/blocks.hpp"

namespace parlor::voxel::minecraft {

struct Mapped {
  BlockId block{};
  bool is_stand_in = false;  ///< We lack the block. This is the nearest, which may be air.
};

/// `state` is any text, such as "minecraft:oak_log[axis=y]".
Mapped block_of(std::string_view state);
/// Always a state that Minecraft has. If it lacks the block, `block_of` gives another back.
const std::string& state_of(BlockId built_in);

/// A state's name, without "minecraft:" and its properties.
std::string_view name_in(std::string_view state);

}  // namespace parlor::voxel::minecraft
