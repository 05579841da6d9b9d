#include <gmock/gmock.h>

#include "voxel/io/schematic.hpp"
#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

class Battles : public Together {
 protected:
  using Verb = BattleAction::Verb;

  static const fb::BattleState& state(const Page& page) { return *page.told(&fb::Report::battle); }
  static bool is_away(const Page& page) { return page->walker().stance.feet.y > 300; }
  /// On the lawn, for a builder who has not moved.
  static BlockPos ahead_of(const Page& page) {
    return page->walker().stance.feet.block() + BlockPos{0, -2, 3};
  }
  void gather() {
    EXPECT_EQ(ask(pages.front(), BattleAction{Verb::start, 1}), Refusal::none);
    run(rules.gathering_seconds * steps_a_second);
  }
  void finish_building() {
    for (const Page& page : pages) page->send(BattleAction{Verb::finish, 1});
    run(5 * steps_a_second);
  }
};

TEST_F(Battles, ThreeBuildTourVoteAndAreRankedAndTheWorldIsAsItWas) {
  const Page& ann = enter(1);
  const Page& bob = enter(2);
  const Page& cy = enter(3);
  ask(ann, SetRole{cy.id(), WorldRole::visitor});
  bob->teleport(40, 0, 40);
  gather();
  EXPECT_EQ(state(cy).phase(), fb::BattlePhase::Building);
  EXPECT_THAT(rules.themes, testing::Contains(state(cy).theme()->str()));
  const BlockPos built = ahead_of(cy);
  cy.put(built, glass);
  bob.put(ahead_of(bob), named("water"));
  run(3 * steps_a_second);
  finish_building();

  for (const auto& stars : {std::array{5, 2, 3}, std::array{1, 5, 1}, std::array{4, 5, 1}}) {
    ASSERT_EQ(state(ann).phase(), fb::BattlePhase::Tour);
    EXPECT_EQ(state(ann).results()->size(), 0U);
    for (std::size_t voter = 0; const Page& page : pages)
      page->send(BattleAction{Verb::vote, stars[voter++]});
    run(4 * steps_a_second + 2);
  }
  ASSERT_EQ(state(ann).phase(), fb::BattlePhase::Results);
  EXPECT_EQ(ann.at(built), glass);
  const Contest contest = match->take_contest().value();
  EXPECT_FALSE(match->take_contest());
  EXPECT_EQ(contest.standings.at(PersonId{1}).score, 250);
  EXPECT_EQ(contest.standings.at(PersonId{2}).place, 3);
  EXPECT_TRUE(contest.standings.at(PersonId{3}).won);

  ask(cy, BattleAction{Verb::keep, 2, "Mine"});
  const auto& content = *cy.told(&fb::Report::file)->content();
  const Clipboard kept = read_clip({content.data(), content.size()}, all_blocks(), rules).value().clip;
  EXPECT_EQ(kept.size, (BlockPos{24, 2, 24}));
  EXPECT_EQ(std::ranges::count(kept.blocks, glass), 1);

  ask(bob, BattleAction{Verb::leave});
  EXPECT_EQ(bob->walker().stance.feet.block(), (BlockPos{40, 0, 40}));
  run(2 * steps_a_second);
  restart();
  EXPECT_FALSE(is_away(enter(1)));
  EXPECT_EQ(match->world().edited_chunks(), 0U);
}

TEST_F(Battles, ABuilderChangesOnlyTheirOwnLawnFromScratchAndInTime) {
  const Page& ann = enter(1);
  const Page& bob = enter(2);
  ask(bob, BoxEdit{.verb = BoxEdit::Verb::copy, .from = {0, -3, 0}, .to = {0, -3, 0}});
  gather();
  const BlockPos own = ahead_of(bob);
  const auto fill = [&](BlockPos at) { return ask(bob, BoxEdit{.from = at, .to = at, .block = sand}); };
  const BoxEdit paste{.verb = BoxEdit::Verb::paste, .from = own + BlockPos{0, 5, 0}};
  EXPECT_EQ(fill(own), Refusal::none);
  EXPECT_EQ(fill(ahead_of(ann)), Refusal::outside_own_plot);
  EXPECT_EQ(fill(own - BlockPos{0, 2, 0}), Refusal::outside_own_plot);
  EXPECT_EQ(ask(bob, paste), Refusal::outside_own_plot);
  ask(bob, BoxEdit{.verb = BoxEdit::Verb::copy, .from = own, .to = own});
  EXPECT_EQ(ask(bob, paste), Refusal::none);
  run(60 * steps_a_second);
  EXPECT_EQ(state(bob).phase(), fb::BattlePhase::Tour);
  EXPECT_EQ(fill(own + BlockPos{1, 0, 0}), Refusal::outside_own_plot);

  run(2 * rules.visit_seconds * steps_a_second);
  gather();
  EXPECT_EQ(bob.at(own), BlockId::air);
  EXPECT_FALSE(bob->status().can_undo);
}

TEST_F(Battles, ItNeedsTwoAndWhoeverSitsOutStaysInTheWorld) {
  const Page& ann = enter(1);
  EXPECT_EQ(ask(ann, BattleAction{Verb::start, 1}), Refusal::too_few_builders);
  const Page& bob = enter(2);
  EXPECT_EQ(ask(bob, BattleAction{Verb::start, 1}), Refusal::not_allowed);
  ask(ann, BattleAction{Verb::start, 1, "Soup"});
  EXPECT_EQ(state(bob).theme()->str(), "Soup");
  ask(bob, BattleAction{Verb::leave});
  run(rules.gathering_seconds * steps_a_second);
  EXPECT_EQ(ann->take_frame_events().refusal, Refusal::too_few_builders);
  EXPECT_EQ(state(bob).phase(), fb::BattlePhase::None);

  const Page& cy = enter(3);
  ask(ann, BattleAction{Verb::start, 1});
  ask(bob, BattleAction{Verb::leave});
  run(rules.gathering_seconds * steps_a_second);
  EXPECT_FALSE(is_away(bob));
  ask(cy, BattleAction{Verb::stop});
  EXPECT_TRUE(is_away(cy));
  ask(ann, BattleAction{Verb::stop});
  EXPECT_FALSE(is_away(cy));
  EXPECT_FALSE(match->take_contest());
}

}  // namespace
}  // namespace parlor::voxel
