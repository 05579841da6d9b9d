#include <set>

#include "dungeon/bots/bot.hpp"
#include "dungeon/sim/damage.hpp"
#include "dungeon/tests/staging.hpp"

namespace parlor::dungeon {
namespace {

TEST(DungeonHero, TurnsForFreeAndThenSteps) {
  World world = stage({".@."});
  apply_order(world, Order::go(Facing::left));
  EXPECT_EQ(std::pair(world.heroes[0].cell.x, world.progress.turn), std::pair(1, 0));
  repeat(world, Order::go(Facing::left), 2);
  EXPECT_EQ(std::pair(world.heroes[0].cell.x, world.progress.turn), std::pair(0, 1));
  EXPECT_EQ(world.heroes[0].mana, 31);
}

TEST(DungeonHero, OverlappingPatternsBothHit) {
  World world = stage({"@0"}, {"Ogre"});
  world.heroes[0].slots[slot::weapon] = {item("Sekira:3")};
  apply_order(world, strike);
  EXPECT_EQ(world.mobs[0].health, 25 - 5 - 3);
}

TEST(DungeonHero, WallsStopAWeaponButNotLightning) {
  World world = stage({"@#0"}, {"Ogre"});
  world.heroes[0].slots[slot::weapon] = {item("Lance:2")};
  world.heroes[0].slots[slot::spells] = {item("Lightning")};
  apply_order(world, strike);
  EXPECT_EQ(world.mobs[0].health, 25);
  repeat(world, {Verb::Cast, slot::spells}, 2);
  EXPECT_EQ(world.mobs[0].health, 18) << "there is mana for one";
}

TEST(DungeonHero, SurplusExperienceCarriesOverAndTheLastFoeWins) {
  World world = stage({"@0"}, {"Dark Knight"});
  repeat(world, strike, 15);
  EXPECT_EQ(std::tuple(world.heroes[0].level, world.heroes[0].experience, world.full_health(world.heroes[0])),
            std::tuple(2, 30, 115));
  EXPECT_EQ(world.progress.fate, Fate::won);
}

TEST(DungeonHero, ASlotTakesOnlyItsKind) {
  World world = stage({"@="});
  apply_order(world, {Verb::Interact});
  apply_order(world, {Verb::Move, slot::weapon, {slot::spells + 1, 0}});
  apply_order(world, {Verb::Move, slot::weapon, {0, 0}});
  EXPECT_EQ(world.heroes[0].slots[slot::weapon].id, item("Axe:2")) << "it cannot change places with an apple";
  apply_order(world, {Verb::Move, slot::weapon, {5, 0}});
  apply_order(world, {Verb::Drop, 5});
  EXPECT_EQ(world.prop_at({0, 0}, PropKind::item)->item, item("Axe:2"));
}

TEST(DungeonHero, BreaksABarrelAndEatsWhatFalls) {
  World world = stage({"@o"});
  world.heroes[0].health = 50;
  for (const Order& order : {strike, {Verb::Interact}, {Verb::Use, 1}}) apply_order(world, order);
  EXPECT_EQ(world.heroes[0].health, 75);
}

TEST(DungeonMobs, ShowEachBlowBeforeItFallsAndMissWhoeverStepsAside) {
  World world = stage({".@.0"}, {"Skeleton"});
  world.heroes[0].slots[slot::accessories] = {item("Iron Helm")};
  apply_order(world, wait);
  EXPECT_EQ(build_snapshot(world).threat_at(world.heroes[0].cell), 1);
  apply_order(world, wait);
  repeat(world, Order::go(Facing::left), 2);
  EXPECT_EQ(world.heroes[0].health, 99);
}

TEST(DungeonMobs, FleeOnceHurtPastTheirThreshold) {
  World world = stage({"@0....."}, {"Goblin"});
  world.heroes[0].slots[slot::weapon] = {item("Dirk:1")};
  apply_order(world, strike);
  EXPECT_EQ(std::pair(world.mobs[0].mood, world.mobs[0].cell.x), std::pair(Mood::fleeing, 2));
}

TEST(DungeonMobs, APassiveOneTurnsHostileBelowItsThreshold) {
  World world = stage({"@0"}, {"Toad"});
  repeat(world, strike, 5);
  EXPECT_FALSE(world.mobs[0].hostile);
  apply_order(world, strike);
  EXPECT_TRUE(world.mobs[0].hostile);
}

TEST(DungeonMobs, SlimesShareTheirHealthWithTheirCopies) {
  World world = stage({"@0.."}, {"Slime"});
  apply_order(world, strike);
  ASSERT_EQ(world.mobs.size(), 2U);
  EXPECT_EQ(world.mobs[0].health + world.mobs[1].health, 13);
}

TEST(DungeonMobs, OnlyGhostsChaseThroughWalls) {
  for (const auto& [kind, x] : {std::pair("Ghost", 1), {"Skeleton", 2}}) {
    World world = stage({"@#0"}, {kind});
    hurt_mob(world, world.mobs[0], 1, world.heroes.data());
    apply_order(world, wait);
    EXPECT_EQ(world.mobs[0].cell.x, x) << kind;
  }
}

TEST(DungeonMobs, AnArcherShootsOverItsFriendsWithoutHurtingThem) {
  World world = stage({"@01"}, {"Toad", "Archer"});
  repeat(world, wait, 2);
  EXPECT_EQ(std::pair(world.heroes[0].health, world.mobs[0].health), std::pair(96, 10));
}

TEST(DungeonMobs, ALichSummonsNoMoreThanItsBrood) {
  World world = stage({"......", "@...0.", "......"}, {"Null Lich"});
  world.heroes[0].slots[slot::accessories] = {item("Iron Helm")};
  for (int turn = 0; turn < 30; ++turn) {
    world.heroes[0].health = 100;
    apply_order(world, wait);
  }
  EXPECT_EQ(world.mobs.size(), 3U);
}

TEST(DungeonGuide, ExploringLootsAndStopsAtDanger) {
  World world = stage({"@=..........#", "###########.#", "0...........#"}, {"Ogre"});
  AutoTravel auto_travel;
  auto_travel.begin({Verb::Explore}, 0);
  while (const auto order = auto_travel.next(world)) apply_order(world, *order);
  EXPECT_EQ(world.progress.chests, 1);
  EXPECT_EQ(world.events.back().kind, EventKind::Danger);
  EXPECT_EQ(world.heroes[0].health, 100);
}

TEST(DungeonGuide, TravelGoesRoundWalls) {
  World world = stage({"@....", ".###.", "....."});
  AutoTravel auto_travel;
  auto_travel.begin({Verb::Travel, 0, {0, 2}}, 0);
  while (const auto order = auto_travel.next(world)) apply_order(world, *order);
  EXPECT_EQ(world.heroes[0].cell, (TilePos{0, 2}));
}

TEST(DungeonContent, HasEveryWeaponAndEnoughOfTheRest) {
  const Content& content = *default_content();
  std::set<PictureId> weapons;
  for (const ItemId id : content.all(ItemKind::weapon)) weapons.insert(content[id].picture);
  EXPECT_EQ(weapons.size(), 25U);
  EXPECT_GE(content.all(ItemKind::spell).size(), 8U);
  EXPECT_GE(content.all(ItemKind::accessory).size(), 10U);
}

TEST(DungeonContent, AFileChangesAndAddsMobs) {
  const auto content =
      read_content(text_of(read_file("games/dungeon/tests/fixtures/content-1.toml"))).value();
  World world = stage({"1@0"}, {"Wasp", "Ogre"}, content);
  repeat(world, wait, 2);
  EXPECT_EQ(world.heroes[0].health, 100 - 9 - 7);
  EXPECT_EQ(world.mobs[0].health, 3);
}

TEST(DungeonContent, AMistakeIsNamedWithItsLine) {
  const auto problems = read_content("game = 'dungeon'\nversion = 1\n[mobs.Ogre]\nhelth = 3").error();
  EXPECT_EQ(problems.at(0).text(), R"(line 4, mobs.Ogre.helth: is not a setting; the nearest is "health")");
}

TEST(DungeonGenerator, MakesEveryKindOfRoomAndAllCanBeReached) {
  const Content& content = *default_content();
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    const Size& size = content.sizes[seed % content.sizes.size()];
    const auto [level, rooms] = generate(content, {.seed = seed, .size = size.key, .floors = 2}, 1);
    EXPECT_TRUE(reachable_from(level.open, level.spawn) == level.open) << seed;
    EXPECT_EQ(std::ranges::count(rooms, RoomKind::boss, &Room::kind), size.bosses);
    EXPECT_EQ(std::ranges::count(level.props, PropKind::stairs, &Prop::kind), 1);
    for (const RoomKind kind : {RoomKind::normal, RoomKind::elite, RoomKind::treasure})
      EXPECT_GT(std::ranges::count(rooms, kind, &Room::kind), 0) << seed;
  }
}

TEST(DungeonGenerator, TheStairsOpenWhenTheBossesAreDead) {
  World world(default_content(), Plan{.seed = 1, .floors = 2});
  world.heroes[0].cell = std::ranges::find(world.props, PropKind::stairs, &Prop::kind)->cell;
  apply_order(world, {Verb::Interact});
  EXPECT_EQ(world.progress.floor, 1);
  for (Mob& mob : world.mobs) mob.health = 0;
  apply_order(world, wait);
  apply_order(world, {Verb::Interact});
  EXPECT_EQ(std::pair(world.progress.floor, world.progress.fate), std::pair(2, Fate::playing));
}

TEST(LongDungeon, TheBotWinsAboutHalfOfItsClassicRunsAndIsNeverStuck) {
  const Options options = Options::parse(plan_options(*default_content()), {{"ruleset", "classic"}}).value();
  int wins = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    World world(default_content(), plan_from(options, seed));
    Bot bot;
    for (int orders = 0; world.progress.fate == Fate::playing; ++orders) {
      ASSERT_LT(orders, 40'000) << seed;
      world.events.clear();
      apply_order(world, bot.next(build_snapshot(world)));
    }
    wins += static_cast<int>(world.progress.fate == Fate::won);
  }
  EXPECT_GE(wins, 30);
  EXPECT_LE(wins, 70);
}

}  // namespace
}  // namespace parlor::dungeon
