#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

/// Ann stands at the origin of flat land, and looks south.
class Pasting : public Together {
 protected:
  void copy_a_row() {
    ann.fill({-9, 0, -9}, {-8, 0, -9}, glass);
    ann.fill({-7, 0, -9}, {-7, 0, -9}, sand);
    ann->send_edit(BoxEdit{BoxEdit::Verb::copy, {-9, 0, -9}, {-7, 0, -9}});
  }
  void preview() {
    copy_a_row();
    run(5);
    ann->paste();
  }
  void look(float right, float up) {
    ann->look(right, up);
    run(1);
  }
  [[nodiscard]] BlockBox shown() const {
    return ann->paste_preview() != nullptr ? ann->paste_preview()->box() : BlockBox{};
  }

  const Page& ann = enter(1);
};

TEST_F(Pasting, TheFirstPressShowsWhereAndTheSecondPastesThere) {
  look(0, -20);
  preview();
  run(3);
  EXPECT_EQ(shown(), (BlockBox{{-1, 0, 4}, {1, 0, 4}}));
  EXPECT_EQ(ann.at({1, 0, 4}), BlockId::air);
  ann->turn_paste();
  EXPECT_EQ(shown(), (BlockBox{{0, 0, 4}, {0, 0, 6}}));
  ann->paste();
  run(3);
  EXPECT_EQ(ann->paste_preview(), nullptr);
  EXPECT_EQ((std::array{ann.at({0, 0, 4}), ann.at({0, 0, 5}), ann.at({0, 0, 6})}),
            (std::array{glass, glass, sand}));
}

TEST_F(Pasting, WithNothingInReachItRestsOnTheGround) {
  preview();
  for (int step = 0; step < 4; ++step) {
    look(50, 20);
    ASSERT_NE(ann->paste_preview(), nullptr);
    EXPECT_EQ(shown().min.y, 0);
  }
}

TEST_F(Pasting, ItLiesAgainstAWallAndNotInIt) {
  ann.fill({-3, 0, 6}, {3, 3, 6}, stone());
  preview();
  ann->turn_paste();
  EXPECT_EQ(shown(), (BlockBox{{0, 1, 3}, {0, 1, 5}}));
}

TEST_F(Pasting, OnceMovedByHandItStaysPutAndInTheWorld) {
  look(0, -20);
  preview();
  ann->move_paste(1, 2, 3);
  look(90, 0);
  EXPECT_EQ(shown(), (BlockBox{{-2, 2, 7}, {0, 2, 7}}));
  ann->move_paste(0, 0, 1);
  for (int turn = 0; turn < 4; ++turn) ann->turn_paste();
  EXPECT_EQ(shown(), (BlockBox{{-3, 2, 7}, {-1, 2, 7}}));
  ann->move_paste(0, 1000, 0);
  EXPECT_EQ(shown().max.y, world_top - 1);
  ann->cancel_paste();
  EXPECT_EQ(ann->paste_preview(), nullptr);
}

TEST_F(Pasting, ItWaitsForACopyThatTheHostHasYetToAnswer) {
  ann->paste();
  EXPECT_EQ(ann->take_frame_events().refusal, Refusal::nothing_copied);
  copy_a_row();
  ann->paste();
  run(5);
  EXPECT_EQ(shown().size(), (BlockPos{3, 1, 1}));
}

TEST_F(Pasting, TheClipboardComesBackAfterAReconnection) {
  preview();
  match->disconnect(ann.seat);
  match->connect(ann.seat);
  run(3);
  EXPECT_EQ(ann->clipboard().blocks, (std::vector{glass, glass, sand}));
}

}  // namespace
}  // namespace parlor::voxel
