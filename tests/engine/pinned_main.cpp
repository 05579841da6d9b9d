// `pinned.wasm GAME LINE...` plays lines of that game's tests/pinned.txt. For each it prints the line that it
// got, and then the line that it should have.

#include <cstdio>

#include "cli/games.hpp"
#include "engine/pinned.hpp"
#include "paddles/game.hpp"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape): a throw traps, as it should.
  parlor::Games games = parlor::all_games();
  games.push_back(parlor::paddles::make_game());
  const parlor::Game& game = *parlor::find_game(games, arguments[1]);
  for (int i = 2; i < count; ++i) {
    std::puts(parlor::play_pinned(game, arguments[i]).c_str());
    std::puts(parlor::as_pinned_here(arguments[i]).c_str());
  }
}
