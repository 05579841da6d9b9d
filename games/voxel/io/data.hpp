// Reads the files in data/.

#pragma once

#include <string_view>

#include "engine/error.hpp"
#include "engine/rules_file.hpp"
#include "voxel/io/added_blocks.hpp"
#include "voxel/shared/settings.hpp"

namespace parlor::voxel {

/// What a rules file says.
struct Rulebook {
  Rules rules;
  SharedBlocks added;
};

std::expected<Rulebook, Errors> read_rules(const RulesFile& file);
const Rules& default_rules();

/// The blocks with these ids are the desktop Cybrion's states of the same numbers.
constexpr std::size_t desktop_blocks = 321;
/// How many built-in blocks there were when packs could first add their own. Others have followed them since.
constexpr std::size_t original_blocks = 584;
/// The built-in ones.
const Blocks& all_blocks();
/// Of those that an inventory shows.
const std::vector<std::string>& item_titles();
/// The first opaque cube that has the block's texture on its sides.
std::optional<BlockId> cube_like(const Block& block, const Blocks& blocks);

}  // namespace parlor::voxel
