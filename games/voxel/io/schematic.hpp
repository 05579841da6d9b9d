// Builds in and out, as Minecraft's schematics. See docs/schematics.md. All of this runs on any thread.

#pragma once

#include <optional>
#include <string_view>

#include "core/bytes.hpp"
#include "engine/error.hpp"
#include "voxel/shared/messages.hpp"

namespace parlor::voxel {

struct Schematic;

struct ImportedClip {
  Clipboard clip;
  Errors remarks;  ///< They count the blocks that were replaced or left out.
};

/// Reads an untrusted .schem or .litematic, with all its air. It refuses one that is larger than `rules` let
/// a player paste, and throws nothing.
Expected<ImportedClip> read_clip(Bytes file, const Blocks& blocks, const Rules& rules);
/// A .schem, from which `read_clip` gives exactly the same blocks back.
Buffer write_schem(const Clipboard& clip, const Blocks& blocks, std::string_view name);

/// Why a schematic of that size cannot be pasted, if it cannot.
std::optional<Error> paste_refusal(BlockPos size, const Rules& rules);
/// Those that `read_clip` makes in a world with no pack.
Errors remarks_on(const Schematic& schematic);

}  // namespace parlor::voxel
