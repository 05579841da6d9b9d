// A replay is cut into segments of a few seconds. Each begins with a keyframe, and ends at the tick at which
// the next begins, so a player needs only one of them for any moment.

#pragma once

#include <optional>
#include <vector>

#include "core/bytes.hpp"

namespace parlor {

struct Record {
  int tick = 0;
  Bytes content;
};

void append_record(Buffer& segment, const Record& record);

/// Each content is a view of the segment, as aligned as that is, up to 8 bytes. Nothing unless there is at
/// least one record, and their ticks rise.
std::optional<std::vector<Record>> split_segment(Bytes segment);

}  // namespace parlor
