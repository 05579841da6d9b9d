#pragma once

#include <gtest/gtest.h>

#include <map>

#include "voxel/io/data.hpp"
#include "voxel/shared/building.hpp"

namespace parlor::voxel {

inline BlockId named(std::string_view name) {
  const auto found = all_blocks().find(name);
  EXPECT_TRUE(found) << name;
  return found.value_or(BlockId::air);
}

inline BlockId stone() { return named("rock[type=stone]"); }

/// A few blocks on a stone floor whose top is at y 0.
struct Yard {
  std::map<BlockPos, BlockId> blocks;
  BlockId floor = stone();
  BlockReader read = [this](BlockPos at) {
    const auto found = blocks.find(at);
    return found != blocks.end() ? found->second : at.y < 0 ? floor : BlockId::air;
  };

  void touch(const BlockAction& touch) {
    for (const auto& [at, block] : plan(touch, all_blocks(), read)) blocks[at] = block;
  }
  /// On the block below.
  void put(BlockPos at, std::string_view item, Facing looking = Facing::north) {
    touch({.verb = BlockAction::Verb::place,
           .target = at - BlockPos{0, 1, 0},
           .looking = looking,
           .item = named(item)});
  }
  [[nodiscard]] const std::string& name_at(BlockPos at) const { return all_blocks()[read(at)].name; }
};

}  // namespace parlor::voxel
