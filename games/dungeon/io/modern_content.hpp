#pragma once

#include "dungeon/io/content_parts.hpp"

namespace parlor::dungeon {

/// Classic's content with the tables under `modern` added. `themes` are those that Classic's were read from.
Content read_modern(const ContentValue& modern, Content classic, PartReader parts,
                    const std::vector<ContentValue>& themes);

}  // namespace parlor::dungeon
