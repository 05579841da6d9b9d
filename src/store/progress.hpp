#pragma once

#include "engine/campaign.hpp"
#include "engine/game.hpp"
#include "store/store.hpp"

namespace parlor {

/// The game must have a campaign.
inline Progress progress_of(Store& store, ProfileId profile, const Game& game) {
  const std::string id(game.id());
  Progress progress;
  for (const ScoreBoard& board : store.saves().scores(profile, id, 1))
    progress.stars[board.board] = board.stars;
  const auto chosen = store.documents().list(profile, id, std::string(game.campaign()->choices_kind()));
  if (!chosen.empty()) progress.choices = store.documents().content(chosen.front());
  return progress;
}

}  // namespace parlor
