// The blocks that packs add. A world keeps each one that it has been played with, in a row of its own.
//
// A block of the kind `ruby`, based on the item "rock stone", has the title "ruby@rock stone" and the name
// "ruby@rock[type=stone]". So if a row is lost to damage, the name still says what the block was based on.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/looks.hpp"
#include "voxel/shared/blocks.hpp"

namespace parlor::voxel {

constexpr std::string_view blocks_group = "blocks";
constexpr std::size_t max_blocks_in_pack = 32;
/// Each has up to four textures, and a vertex has nine bits for one.
constexpr std::size_t max_blocks_in_world = 64;

/// What it leaves out is as in its base.
struct AddedBlock {
  std::string id;
  std::string base;  ///< The title of a built-in item.
  std::optional<int> glow;
  std::optional<Sound> sound;
  std::optional<bool> passable;

  [[nodiscard]] std::string title() const { return id + "@" + base; }
};

struct AddedBlocks {
  std::vector<AddedBlock> kinds;
  Looks looks;  ///< By title.
  Blocks blocks;  ///< The built-in ones, and then every pose of these.
};

/// Null stands for none.
using SharedBlocks = std::shared_ptr<const AddedBlocks>;

const Blocks& blocks_of(const SharedBlocks& added);

SharedBlocks add_blocks(std::vector<AddedBlock> kinds, Looks looks = {});
/// A world's blocks with a pack's, which replace those of the same titles. `looks` are the pack's, by id.
Expected<SharedBlocks> merge_blocks(const SharedBlocks& kept, const SharedBlocks& pack, const Looks& looks);

/// One JSON text for each kind.
std::vector<std::string> rows_of(const SharedBlocks& added);
/// Both are untrusted. A row that cannot be read is left out. `names` are all the world's blocks.
SharedBlocks blocks_in_rows(const std::vector<std::string>& rows, const std::vector<std::string>& names);

}  // namespace parlor::voxel
