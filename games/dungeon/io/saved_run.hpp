// Resuming a saved run. It stores mobs and items by name, so it survives changes to the content.

#pragma once

#include "dungeon/io/run_format.hpp"

namespace parlor::dungeon {

/// Identifies a map or a save by its bytes. Never zero.
std::uint64_t fingerprint_of(Bytes bytes);

/// Nothing if the bytes are damaged, or of a later version.
std::optional<Progress> progress_in(Bytes saved);
enum class RunFit : std::uint8_t { none, other_size, other_walls, lacks_kinds, exact };

/// How well a map, as it is read now, matches the one that a run was saved on.
RunFit fit_of_run(Bytes saved, const Content& rules, const Level& map);
/// `map` is the level of the map whose fingerprint is given, or null with zero for a generated dungeon.
/// Nothing if the bytes are damaged, of a later version, or of a run somewhere else.
std::optional<World> resume_run(Bytes saved, const SharedContent& rules, std::uint64_t fingerprint,
                                const Level* map);

}  // namespace parlor::dungeon
