#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

class SharedUndo : public Together {
 protected:
  Refusal send(const Page& page, const Edit& edit) {
    page->send_edit(edit);
    run(3);
    return page->take_frame_events().refusal;
  }
  void put(const Page& page, BlockPos at, BlockId item) {
    page.put(at, item);
    run(3);
  }

  const Page& ann = enter(1);
  const Page& bob = enter(2);
  BlockPos spot{2, 0, 2};
  BlockId door = named("door[type=oak,face=south,open=false,part=lower]");
  UndoRedo undo;
  UndoRedo redo{.redo = true};
};

TEST_F(SharedUndo, AFriendsBlockOfTheSameKindStaysAndThePlayerIsTold) {
  send(ann, BoxEdit{BoxEdit::Verb::fill, spot, {3, 0, 2}, glass});
  send(bob, BlockAction{.target = spot});
  put(bob, spot, glass);
  EXPECT_EQ(send(ann, undo), Refusal::changed_since);
  EXPECT_EQ(ann.at(spot), glass);
  EXPECT_EQ(ann.at({3, 0, 2}), BlockId::air);
}

TEST_F(SharedUndo, ABlockIsYoursAgainOnceTheFriendHasUndoneTheirChange) {
  put(ann, spot, glass);
  send(bob, BlockAction{.target = spot});
  put(bob, spot, glass);
  for (const UndoRedo request : {undo, undo, redo, undo}) EXPECT_EQ(send(bob, request), Refusal::none);
  EXPECT_EQ(send(ann, undo), Refusal::none);
  EXPECT_EQ(ann.at(spot), BlockId::air);
}

TEST_F(SharedUndo, RedoDoesNotDigWhereAFriendHasBuiltTheSameBlockAgain) {
  put(bob, spot, glass);
  send(ann, BlockAction{.target = spot});
  send(ann, undo);
  send(bob, BlockAction{.target = spot});
  put(bob, spot, glass);
  EXPECT_EQ(send(ann, redo), Refusal::changed_since);
  EXPECT_EQ(ann.at(spot), glass);
  EXPECT_FALSE(ann->status().can_undo);
}

TEST_F(SharedUndo, OpeningYourDoorOrJoiningYourFenceDoesNotMakeItAFriends) {
  const BlockId fence = named("fence[type=oak,east=0,north=0,west=0,south=0]");
  put(ann, spot, door);
  put(ann, {0, 0, 4}, fence);
  send(bob, BlockAction{BlockAction::Verb::use, spot});
  put(bob, {1, 0, 4}, fence);
  for (int step = 0; step < 2; ++step) EXPECT_EQ(send(ann, undo), Refusal::none);
  for (const BlockPos at : {spot, BlockPos{2, 1, 2}, BlockPos{0, 0, 4}}) EXPECT_EQ(ann.at(at), BlockId::air);
  EXPECT_EQ(ann.at({1, 0, 4}), fence) << "it has parted from the one that is gone";
}

TEST_F(SharedUndo, HalfADoorIsNotBroughtBack) {
  put(ann, spot, door);
  send(ann, BlockAction{.target = spot});
  put(bob, spot, glass);
  send(ann, undo);
  EXPECT_EQ(ann.at(spot), glass);
  EXPECT_EQ(ann.at({2, 1, 2}), BlockId::air);
}

}  // namespace
}  // namespace parlor::voxel
