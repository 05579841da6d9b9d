#include "cli/games.hpp"

#include "calabash/game.hpp"
#include "dungeon/game.hpp"
#include "royale/game.hpp"
#include "towers/game.hpp"
#include "voxel/game.hpp"

namespace parlor {

Games all_games() {
  Games games;
  games.push_back(royale::make_game());
  games.push_back(voxel::make_game());
  games.push_back(calabash::make_game());
  games.push_back(dungeon::make_game());
  games.push_back(towers::make_game());
  return games;
}

}  // namespace parlor
