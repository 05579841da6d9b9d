// Shapes, hollowing, moving, stacking and mirroring, and clips in and out of a match.

#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

class BuildingTools : public Together {
 protected:
  using Verb = BoxEdit::Verb;

  [[nodiscard]] std::vector<BlockPos> places_of(BlockId block) const {
    std::vector<BlockPos> places;
    BlockBox{{-20, 0, -20}, {30, 20, 30}}.for_each([&](BlockPos at) {
      if (ann.at(at) == block) places.push_back(at);
    });
    return places;
  }
  std::size_t count_in(Shape shape, BlockPos from, BlockPos to) {
    ask(ann, BoxEdit{.from = from, .to = to, .block = glass, .shape = shape});
    const std::size_t count = places_of(glass).size();
    ask(ann, UndoRedo{});
    return count;
  }

  const Page& ann = enter(1);
};

TEST_F(BuildingTools, ShapesTouchEverySideOfTheirBox) {
  EXPECT_EQ(count_in(Shape::sphere, {2, 1, 2}, {4, 3, 4}), 19U);
  EXPECT_EQ(count_in(Shape::sphere, {2, 1, 2}, {6, 5, 6}), 81U);
  EXPECT_EQ(count_in(Shape::cylinder, {2, 1, 2}, {6, 3, 6}), 63U);
  EXPECT_EQ(count_in(Shape::walls, {6, 1, 2}, {2, 3, 5}), 42U);
  ask(ann, BoxEdit{.from = {6, 1, 2}, .to = {2, 3, 2}, .block = glass, .shape = Shape::line});
  EXPECT_EQ(places_of(glass), (std::vector<BlockPos>{{6, 1, 2}, {4, 2, 2}, {5, 2, 2}, {2, 3, 2}, {3, 3, 2}}));
}

TEST_F(BuildingTools, HollowLeavesAShellOfAnyShape) {
  ask(ann, BoxEdit{.from = {2, 1, 2}, .to = {6, 5, 6}, .block = glass, .shape = Shape::sphere});
  ask(ann, BoxEdit{.verb = Verb::hollow, .from = {2, 1, 2}, .to = {6, 5, 6}});
  EXPECT_EQ(places_of(glass).size(), 81U - 27);
  EXPECT_EQ(ann.at({4, 3, 4}), BlockId::air);
}

TEST_F(BuildingTools, AMoveMayOverlapItselfAndIsUndoneInOneStep) {
  ask(ann, BoxEdit{.from = {2, 0, 2}, .to = {4, 0, 2}, .block = glass});
  ask(ann, BoxEdit{.from = {2, 0, 2}, .to = {2, 0, 2}, .block = sand});
  ask(ann, BoxEdit{.verb = Verb::move,
                   .from = {2, 0, 2},
                   .to = {4, 0, 2},
                   .mirrored = true,
                   .destination = {3, 0, 2}});
  EXPECT_EQ(places_of(glass), (std::vector<BlockPos>{{3, 0, 2}, {4, 0, 2}}));
  EXPECT_EQ(places_of(sand), (std::vector<BlockPos>{{5, 0, 2}}));
  ask(ann, UndoRedo{});
  EXPECT_EQ(places_of(sand), (std::vector<BlockPos>{{2, 0, 2}}));
  EXPECT_EQ(
      ask(ann,
          BoxEdit{
              .verb = Verb::move, .from = {2, 0, 2}, .to = {2, 1, 2}, .destination = {0, world_top - 1, 0}}),
      Refusal::too_far);
}

TEST_F(BuildingTools, AStackRepeatsItsBoxWithinTheLimitOfOne) {
  ask(ann, BoxEdit{.from = {2, 0, 2}, .to = {2, 0, 2}, .block = sand});
  BoxEdit stack{.verb = Verb::stack, .from = {2, 0, 2}, .to = {6, 0, 2}, .direction = Side::west, .count = 2};
  ask(ann, stack);
  EXPECT_EQ(places_of(sand), (std::vector<BlockPos>{{-8, 0, 2}, {-3, 0, 2}, {2, 0, 2}}));
  stack.count = 60;
  EXPECT_EQ(ask(ann, stack), Refusal::too_large);
}

TEST_F(BuildingTools, MirroringExchangesLeftAndRightAsThePlayerSeesThem) {
  ask(ann, BoxEdit{.from = {-9, 0, -9}, .to = {-9, 0, -9}, .block = sand});
  ask(ann, BoxEdit{.verb = Verb::copy, .from = {-9, 0, -9}, .to = {-7, 0, -8}});
  const auto paste = [&](int turns, bool mirrors) {
    ann->paste();
    for (int turn = 0; turn < turns; ++turn) ann->turn_paste();
    if (mirrors) ann->mirror_paste();
    const BlockBox box = ann->paste_preview()->box();
    ann->paste();
    run(4);
    BlockPos found;
    box.for_each([&](BlockPos at) { found = ann.at(at) == sand ? at : found; });
    ask(ann, UndoRedo{});
    return std::pair(found - box.min, box.size());
  };
  ann->look(0, -30);
  for (const int across : {0, 2}) {
    for (int turns = 0; turns < 4; ++turns) {
      auto [place, size] = paste(turns, false);
      place[across] = size[across] - 1 - place[across];
      EXPECT_EQ(paste(turns, true).first, place) << across << " " << turns;
    }
    ann->look(90, 0);
  }
}

TEST_F(BuildingTools, ABoxIsSavedAsAClipAndThatIsPreviewedPastedAndUndone) {
  ask(ann, BoxEdit{.from = {2, 0, 2}, .to = {4, 1, 2}, .block = glass});
  ask(ann, SaveClip{{{2, 0, 2}, {4, 1, 2}}, "Pane"});
  const auto& content = *ann.told(&fb::Report::file)->content();
  disk.documents["pane"] = {content.begin(), content.end()};
  disk.documents["junk"] = {1, 2, 3};
  ask(ann, UndoRedo{});

  ann->load_clip("junk");
  run(4);
  EXPECT_TRUE(ann.told(&fb::Report::clip)->failed());
  EXPECT_EQ(ann->paste_preview(), nullptr);
  ann->look(0, -30);
  ann->load_clip("pane");
  run(4);
  ASSERT_NE(ann->paste_preview(), nullptr);
  ann->paste();
  run(4);
  EXPECT_EQ(places_of(glass).size(), 6U);
  ask(ann, UndoRedo{});
  EXPECT_TRUE(places_of(glass).empty());
}

}  // namespace
}  // namespace parlor::voxel
