#include <gtest/gtest.h>

#include "engine/local_services.hpp"
#include "paddles/game.hpp"
#include "paddles/io/save_format.hpp"

namespace parlor::paddles {
namespace {

TEST(Paddles, APointIsSavedAndAResumedMatchHasItsScoreAndGoal) {
  const auto game = make_game();
  LocalServices services;
  const auto first =
      game->start({Options::parse(game->options(), {{"points", "9"}}).value()}, services).value();
  while (!services.saved) first->step();
  const MatchSetup setup{.options = Options::parse(game->options(), {}).value(), .save = services.saved};
  const auto resumed = game->start(setup, services).value();
  const Seat seat = resumed->join({}).value();
  resumed->connect(seat);
  Buffer bytes;
  ASSERT_TRUE(resumed->write_view(seat, bytes));
  const fb::View& view = *fb::GetView(bytes.data());
  EXPECT_EQ(view.scores()->Get(0) + view.scores()->Get(1), 1);
  EXPECT_EQ(view.points_to_win(), 9);
  EXPECT_FALSE(read_save(Bytes(bytes).first(bytes.size() / 2)));
}

}  // namespace
}  // namespace parlor::paddles
