// Chooses which of the maps in an upload is played.

#pragma once

#include "dungeon/io/level_import.hpp"

namespace parlor::dungeon {

/// The best of the source's maps. It fails only if that is unreadable as a whole.
ImportResult import_best_map(const Expected<MapSource>& source, const SharedContent& usual);

/// The map of a stored upload. `saved_run` is the run that is to go on there, or empty.
Expected<PlayableMap> playable_map(Bytes upload, const SharedContent& usual, Bytes saved_run = {});

}  // namespace parlor::dungeon
