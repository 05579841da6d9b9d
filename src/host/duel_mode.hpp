#pragma once

#include "host/game_selection.hpp"
#include "host/matchmaking.hpp"

namespace parlor {

/// A tournament or a queue is played one against one, so it takes a game's `mode=duel` if it has that.
inline void prefer_duels(GameSelection& selection, Format format) {
  if ((!is_tournament(format) && format != Format::queue) || selection.seating().seats <= 2) return;
  OptionValues values = selection.options.values();
  values["mode"] = "duel";
  auto options = Options::parse(selection.game->options(), values);
  if (options && selection.game->seating(*options).seats == 2) selection.options = std::move(*options);
}

}  // namespace parlor
