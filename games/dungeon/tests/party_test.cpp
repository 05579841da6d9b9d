#include "dungeon/game.hpp"
#include "dungeon/io/saved_run.hpp"
#include "dungeon/tests/staging.hpp"
#include "engine/local_services.hpp"

namespace parlor::dungeon {
namespace {

TEST(DungeonParty, InPeaceAHeroNeverWaitsForAFriend) {
  World world = modern_stage({"B@......"});
  repeat(world, step(Facing::right), 5);
  EXPECT_EQ(std::pair(world.heroes[0].cell.x, world.progress.turn), std::pair(6, 4));
}

TEST(DungeonParty, InDangerEachActsOnceAndThenTheWorldDoes) {
  World world = modern_stage({"B@....0"}, {"Skeleton"});
  repeat(world, step(Facing::right), 2);
  EXPECT_EQ(std::tuple(world.heroes[0].cell.x, world.progress.turn, happened(world, EventKind::Waiting)),
            std::tuple(2, 0, true));
  apply_order(world, wait, 1);
  EXPECT_EQ(std::pair(world.progress.turn, world.mobs[0].cell.x), std::pair(1, 5));
}

TEST(DungeonParty, AFriendWhoIsOutOfDangerHoldsNobodyUpAndSharesTheMap) {
  World world = modern_stage({"B#@...0"}, {"Skeleton"});
  repeat(world, wait, 2);
  EXPECT_EQ(world.progress.turn, 2);
  EXPECT_EQ(build_snapshot(world, 1).mobs.size(), 1U);
}

TEST(DungeonParty, AFallenHeroIsHelpedUpAndTheRunEndsOnlyWhenAllAreDown) {
  World world = modern_stage({"B@0"}, {"Skeleton"});
  world.heroes[0].health = 1;
  for (const std::size_t hero : {0, 1, 0, 1}) apply_order(world, wait, hero);
  EXPECT_EQ(std::pair(world.heroes[0].is_up(), world.progress.fate), std::pair(false, Fate::playing));
  apply_order(world, {Verb::Interact}, 1);
  EXPECT_EQ(world.heroes[0].health, world.content().party.revival);
  for (std::size_t order = 0; order < 400; ++order) apply_order(world, wait, order % 2);
  EXPECT_EQ(world.killer_name(), "Skeleton");
}

TEST(DungeonParty, AnItemIsHandedToAFriendWhoIsNear) {
  World world = modern_stage({"@....B"});
  world.heroes[0].slots[0] = {item("Bomb"), 3};
  const Order give{Verb::Give, 0, {1, 0}};
  apply_order(world, give);
  EXPECT_TRUE(happened(world, EventKind::TooFar));
  repeat(world, step(Facing::right), 2);
  apply_order(world, give);
  EXPECT_EQ(std::pair(world.heroes[0].slots[0].id, world.heroes[1].slots[slot::spells].charges),
            std::pair(ItemId::none, 3));
}

/// Ann and Bob start in sight of the first room's mob.
class DungeonPartyMatch : public testing::Test {
 protected:
  void open(std::optional<SavedGame> save = std::nullopt) {
    const Options options = Options::parse(game->options(), {{"heroes", "2"}, {"seed", "3"}}).value();
    match =
        game->start({.options = options, .save = std::move(save), .maker = PersonId{1}}, services).value();
  }
  Seat enter(int person) {
    const Seat seat = match->join({.person = static_cast<PersonId>(person)}).value();
    match->connect(seat);
    return seat;
  }
  /// The time that passes until the match is at rest.
  Duration wait_a_turn(Seat seat) {
    EXPECT_TRUE(match->input(seat, Buffer(6)));
    Duration passed{};
    while (const auto delay = match->next_step()) {
      passed += *delay;
      match->step();
      for (const Seat one : {Seat{0}, Seat{1}}) {
        for (Buffer view; match->write_view(one, view);) view.clear();
      }
    }
    return passed;
  }
  [[nodiscard]] int turn() const { return progress_in(services.saved.value().content).value().turn; }

  std::unique_ptr<Game> game = make_game();
  LocalServices services;
  std::unique_ptr<Match> match;
};

TEST_F(DungeonPartyMatch, AFriendWhoIsReadingIsWaitedForOnceAndNotAgain) {
  using namespace std::chrono_literals;
  open();
  const Seat ann = enter(1);
  enter(2);
  const Duration first = wait_a_turn(ann);
  EXPECT_TRUE(first >= 4s && first < 5s);
  EXPECT_LT(wait_a_turn(ann), 1s);
  EXPECT_EQ(turn(), 2);
}

TEST_F(DungeonPartyMatch, ABotPlaysForWhoeverDropsAndEachGetsTheirOwnHeroBack) {
  open();
  const Seat ann = enter(1);
  const Seat bob = enter(2);
  match->disconnect(bob);
  EXPECT_LT(wait_a_turn(ann), std::chrono::seconds(1));
  EXPECT_EQ(turn(), 1);
  match->disconnect(ann);
  EXPECT_FALSE(match->next_step());

  const std::uint64_t before = match->state_hash();
  open(services.saved);
  EXPECT_EQ(enter(2), bob);
  EXPECT_EQ(match->state_hash(), before);
}

}  // namespace
}  // namespace parlor::dungeon
