// Converts a Tiled map to a level: walls from the "Walls" layer, and mobs and props from the named object
// layers. A flood fill from the spawn point then checks that the map can be won. See docs/dungeon-maps.md.

#pragma once

#include "dungeon/io/map_source.hpp"
#include "dungeon/io/tiled/map.hpp"
#include "dungeon/sim/level.hpp"
#include "engine/file_kind.hpp"

namespace parlor::dungeon {

struct PlayableMap {
  std::string title;
  SharedContent content;  ///< That of the rules that the map asks for.
  Level level;
  std::uint64_t fingerprint = 0;
};

struct ImportedMap {
  tiled::Map tiled;
  PlayableMap map;  ///< Unusable if there are problems.
  Findings findings;
};

/// The errors are those of a map that is unreadable as a whole.
using ImportResult = std::expected<ImportedMap, Errors>;

/// `path` is one of the source's maps. `usual` is the content for a map with no content file beside it.
ImportResult import_map(const MapSource& source, const std::string& path, const SharedContent& usual,
                        tiled::Rules rules);

}  // namespace parlor::dungeon
