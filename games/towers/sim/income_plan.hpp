#pragma once

namespace parlor::towers {

/// How much the bot puts into income.
struct IncomePlan {
  int mines = 0;  ///< Each level of a mine counts as one.
  int guards_per_mine = 0;  ///< The other purchases that it makes before each.
};

}  // namespace parlor::towers
