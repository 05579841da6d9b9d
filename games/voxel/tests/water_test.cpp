#include "core/random.hpp"
#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

class Flowing : public Together {
 protected:
  static int level_at(const Page& page, BlockPos at) { return all_blocks()[page.at(at)].level; }
  static int wet_cells(const Page& page, const BlockBox& box) {
    int count = 0;
    box.for_each([&](BlockPos at) { count += level_at(page, at) > 0 ? 1 : 0; });
    return count;
  }
  void come_to_rest() {
    run(4);
    for (int steps = 0; !match->world().info().unsettled.empty(); ++steps) {
      ASSERT_LT(steps, 2000);
      run(1);
    }
    run(2);
  }

  /// What people have built, with the flowing water that it makes, found by going over every cell until none
  /// changes.
  [[nodiscard]] std::map<BlockPos, BlockId> flooded(std::map<BlockPos, BlockId> built,
                                                    const BlockBox& box) const {
    std::map<BlockPos, int> levels;
    const auto block = [&](BlockPos at) {
      return built.contains(at) ? built[at] : at.y < 0 ? stone() : BlockId::air;
    };
    const auto is_solid = [&](BlockPos at) { return block(at) != BlockId::air && block(at) != water; };
    for (bool changed = true; std::exchange(changed, false);) {
      box.for_each([&](BlockPos at) {
        if (block(at) != BlockId::air) return;
        const BlockPos above = at + BlockPos{0, 1, 0};
        int level = block(above) == water || levels[above] > 0 ? 8 : 0;
        for (const Side side : compass) {
          const BlockPos next = at + step_to(side);
          if (block(next) == water) level = std::max(level, 7);
          if (is_solid(next - BlockPos{0, 1, 0})) level = std::max(level, levels[next] - 1);
        }
        changed = std::exchange(levels[at], level) != level || changed;
      });
    }
    for (const auto& [at, level] : levels) {
      if (level > 0) built[at] = named("flowing_water[level=" + std::to_string(level) + "]");
    }
    return built;
  }

  BlockId water = named("water");
  BlockBox yard{{-24, 0, -24}, {24, 4, 24}};
};

TEST_F(Flowing, ASourceSpreadsSevenBlocksFallsAndDriesUpWhenItIsUndone) {
  const Page& ann = enter(1);
  ask(ann, BoxEdit{.from = {9, -3, 5}, .to = {9, -1, 5}});
  ann.put({5, 0, 5}, water);
  come_to_rest();
  EXPECT_EQ(level_at(ann, {4, 0, 5}), 7);
  EXPECT_EQ(level_at(ann, {-2, 0, 5}), 1);
  EXPECT_EQ(ann.at({-3, 0, 5}), BlockId::air);
  EXPECT_EQ(level_at(ann, {9, -3, 5}), 8);
  EXPECT_EQ(ask(ann, UndoRedo{}), Refusal::none);
  come_to_rest();
  EXPECT_EQ(wet_cells(ann, yard.grown(4)), 0);
}

TEST_F(Flowing, StoredWaterStaysStillUntilABlockBesideItChanges) {
  destroy_match();
  Chunk chunk;
  for (const BlockPos at : {BlockPos{3, 0, 3}, BlockPos{20, 0, 20}}) chunk.set(voxel_of(at), water);
  auto file = std::make_unique<WorldFile>(WorldFile::open(disk.file));
  file->save(file->info(), {{{0, 0, 0}, chunk}});
  file.reset();
  restart();
  const Page& ann = enter(1);
  ann.put({3, 0, 5}, glass);
  run(2 * steps_a_second);
  EXPECT_EQ(wet_cells(ann, yard), 0);
  ann.dig({3, -1, 3});
  come_to_rest();
  EXPECT_EQ(level_at(ann, {3, -1, 3}), 8);
  EXPECT_EQ(ann.at({19, 0, 20}), BlockId::air);
}

TEST_F(Flowing, AStepChangesNoMoreThanItsBudget) {
  rules.water_cells_per_step = 10;
  restart();
  const Page& ann = enter(1);
  ask(ann, BoxEdit{.from = {-9, 3, -9}, .to = {9, 3, 9}, .block = water});
  int wet = wet_cells(ann, yard);
  for (int step = 0; step < 30; ++step) {
    run(1);
    const int before = std::exchange(wet, wet_cells(ann, yard));
    EXPECT_LE(wet - before, 10);
  }
  EXPECT_GT(wet, 200);
}

TEST_F(Flowing, ItGoesOnAfterARestartAndKeepsOutOfAPlot) {
  const Page& bob = enter(2);
  ask(bob, ClaimPlot{{{7, 0, -20}, {20, 0, 20}}});
  enter(1).put({5, 0, 5}, water);
  run(16);
  EXPECT_EQ(bob.at({-2, 0, 5}), BlockId::air);
  restart();
  const Page& back = enter(1);
  come_to_rest();
  EXPECT_EQ(level_at(back, {-2, 0, 5}), 1);
  EXPECT_EQ(level_at(back, {6, 0, 5}), 7);
  EXPECT_EQ(back.at({7, 0, 5}), BlockId::air);
}

TEST_F(Flowing, SixtyFourBuildAtOnceAndEndAlikeAndARollbackOfOneMatchesAModel) {
  for (int person = 1; person <= 64; ++person) {
    pages.emplace_back(match->join({.name = "P", .person = PersonId{person}}).value());
    match->connect(pages.back().seat);
  }
  EXPECT_FALSE(match->join({.name = "P", .person = PersonId{65}}));
  run(4);
  // With the chunks loaded, edits are made in the order in which the pages are served.
  ask(pages.front(), BoxEdit{.verb = BoxEdit::Verb::copy, .from = {-9, 0, -9}, .to = {9, 0, 9}});

  Random random(64);
  std::map<BlockPos, BlockId> built;
  std::vector<std::pair<RecordId, BlockDelta>> log;
  for (int step = 0; step < 40; ++step) {
    for (Page& page : pages) {
      page.reads = random.chance(0.7F);
      if (!random.chance(0.4F)) continue;
      const BlockPos at{random.between(-5, 5), random.between(0, 3), random.between(-5, 5)};
      const BlockId block =
          std::array{glass, sand, stone(), water, BlockId::air, BlockId::air}[random.between(0, 5)];
      block == BlockId::air ? page.dig(at) : page.put(at, block);
      if (built[at] == block || (block != BlockId::air && built[at] != BlockId::air && built[at] != water))
        continue;
      log.emplace_back(page.id(), BlockDelta{at, std::exchange(built[at], block), block});
    }
    run(1);
  }
  for (Page& page : pages) page.reads = true;
  const auto expect_everybody_to_see = [&](const std::map<BlockPos, BlockId>& blocks) {
    come_to_rest();
    auto wanted = flooded(blocks, yard);
    std::vector<BlockId> all;
    yard.for_each([&](BlockPos at) { all.push_back(wanted[at]); });
    for (const Page& page : pages) {
      std::vector<BlockId> seen;
      yard.for_each([&](BlockPos at) { seen.push_back(page.at(at)); });
      ASSERT_TRUE(seen == all) << "seat " << index(page.seat);
    }
  };
  expect_everybody_to_see(built);
  EXPECT_GT(wet_cells(pages.back(), yard), 300);

  const RecordId careless = pages.back().id();
  auto rolled_back = built;
  for (std::size_t left = log.size(); left > 0; --left) {
    const auto& [by, delta] = log[left - 1];
    if (by == careless && rolled_back[delta.at] == delta.after) rolled_back[delta.at] = delta.before;
  }
  ASSERT_NE(rolled_back, built);
  ask(pages.front(), PreviewRollback{.player = careless});
  ask(pages.front(), ApplyRollback{});
  expect_everybody_to_see(rolled_back);
  ask(pages.front(), UndoRedo{});
  expect_everybody_to_see(built);
}

}  // namespace
}  // namespace parlor::voxel
