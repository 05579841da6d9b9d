#include <set>

#include "dungeon/sim/pack.hpp"
#include "dungeon/tests/staging.hpp"

namespace parlor::dungeon {
namespace {

TEST(DungeonModern, HasAHundredItemsFortyMobsAndFourClassesWithTalents) {
  const Content& content = *default_content()->modern;
  std::set<std::string> carried;
  for (const Item& one : content.items) {
    if (is_carried(one.kind) && !one.is_disguise) carried.insert(one.name);
  }
  EXPECT_GE(carried.size(), 100U);
  EXPECT_GE(content.species.size(), 40U);
  ASSERT_EQ(content.extras.classes.size(), 4U);
  for (const HeroClass& one : content.extras.classes)
    EXPECT_EQ(one.talents.size(), content.extras.talent_levels.size());
}

TEST(DungeonModern, AFileThatAddsAKindWithOneOfModernsNamesKeepsBoth) {
  const auto content =
      read_content(
          "game = 'dungeon'\nversion = 1\nmobs.Typo.based_on = 'Ogre'\nspells.Fire.based_on = 'Mend'")
          .value();
  const Content& modern = *content->modern;
  EXPECT_EQ(modern[find_key<SpeciesId>(modern.species, "Typo").value()].rank, Rank::boss);
  EXPECT_EQ(modern[modern.extras.tutor].rank, Rank::normal);
  EXPECT_EQ(modern[modern.extras.fire].kind, ItemKind::hazard);
}

TEST(DungeonItems, APotionIsDisguisedUntilItIsTriedAndABadOneWarnsFirst) {
  World world = modern_stage({"@.."});
  const ItemId flame = item("Potion of Flame");
  world.heroes[0].slots[0] = {flame, 2};
  EXPECT_TRUE(world.content()[build_snapshot(world).hero().slots[0].id].is_disguise);
  apply_order(world, {Verb::Use, 0});
  const Snapshot snapshot = build_snapshot(world);
  EXPECT_EQ(std::tuple(snapshot.hero().slots[0].id, snapshot.hero().health, snapshot.threat_at({0, 0})),
            std::tuple(flame, 100, 6));
}

TEST(DungeonItems, ACurseIsHiddenUntilItIsWornAndThenHoldsUntilItIsLifted) {
  World world = modern_stage({"@."});
  Hero& hero = world.heroes[0];
  hero.slots[0] = {item("Axe:1"), 0, item("Brittle"), true};
  EXPECT_EQ(build_snapshot(world).hero().slots[0].brand, ItemId::none);
  for (const Order& order : {Order{Verb::Use, 0}, {Verb::Drop, slot::weapon}}) apply_order(world, order);
  EXPECT_EQ(build_snapshot(world).hero().slots[slot::weapon].brand, item("Brittle"));
  use_at(world, "Scroll of Cleansing", {});
  apply_order(world, {Verb::Drop, slot::weapon});
  EXPECT_TRUE(hero.slots[slot::weapon].is_empty());
}

TEST(DungeonItems, RelicsCombine) {
  World world = modern_stage({"@0"}, {"Golem"});
  Hero& hero = world.heroes[0];
  hero.slots[slot::accessories] = {item("Tesla Coil")};
  apply_order(world, strike);
  EXPECT_EQ(world.mobs[0].health, 25);
  hero.slots[slot::accessories + 1] = {item("Rain Stone")};
  repeat(world, strike, 2);
  EXPECT_EQ(world.mobs[0].health, 25 - 1 - (1 + 3 + 2)) << "the first strike lays the water";
}

TEST(DungeonItems, AWareTakesGoldAndOneOfferTakesAwayTheOthers) {
  World world = modern_stage({"@...."});
  world.add_prop({PropKind::ware, {0, 0}, item("Anvil")});
  for (const int x : {2, 4}) world.add_prop({PropKind::offer, {x, 0}, item("Feather")});
  for (const int gold : {59, 61}) {
    world.progress.gold = gold;
    apply_order(world, {Verb::Interact});
  }
  EXPECT_EQ(std::pair(world.progress.gold, world.heroes[0].slots[slot::accessories].id),
            std::pair(1, item("Anvil")));
  for (const Order& order : {step(Facing::right), {Verb::Interact}}) apply_order(world, order);
  EXPECT_TRUE(world.props.empty());
}

TEST(DungeonClasses, ALevelOffersTalentsAnAbilityCoolsDownAndAClassChangesOnlyAtTheStart) {
  World world(default_content(), Plan{.seed = 1, .ruleset = Ruleset::modern, .first_class = "mage"});
  Hero& hero = world.heroes[0];
  apply_order(world, {Verb::Become, find_key(world.content().extras.classes, "rogue").value()});
  repeat(world, {Verb::Cast, slot::ability}, 2);
  EXPECT_EQ(std::tuple(hero[Status::vanish] > 0, world.progress.turn, hero.slots[slot::ability].charges),
            std::tuple(true, 1, 16));
  apply_order(world, {Verb::Become, 0});
  hero.level = 2;
  repeat(world, {Verb::Learn, 1}, 2);
  EXPECT_EQ(hero.talents, std::vector{item("Momentum")});
}

TEST(DungeonHabits, ADanglingPointerStrikesWhereTheHeroWas) {
  World world = modern_stage({"@....0"}, {"Dangling Pointer"});
  apply_order(world, step(Facing::right));
  EXPECT_EQ(world.mobs[0].mark, (TilePos{0, 0}));
  apply_order(world, step(Facing::right));
  EXPECT_EQ(world.heroes[0].health, 100);
}

TEST(DungeonHabits, AMemoryLeakGrows) {
  World world = modern_stage({"@_0"}, {"Memory Leak"});
  repeat(world, wait, 6);
  EXPECT_EQ(std::pair(world.mobs[0].growth, world.mobs[0].health), std::pair(2, 10 + 2 * 2));
}

TEST(DungeonHabits, ARaceConditionBringsBackItsTwinForNoExperience) {
  World world = modern_stage({"@_0.#1"}, {"Race Condition", "Ogre"});
  ASSERT_EQ(world.mobs.size(), 3U);
  use_at(world, "Wand of Sparks", {2, 0});
  repeat(world, wait, 3);
  EXPECT_EQ(world.mobs.size(), 2U);
  apply_order(world, wait);
  ASSERT_EQ(world.mobs.size(), 3U);
  EXPECT_TRUE(world.mobs.back().conjured);
}

TEST(DungeonHabits, ATrojanIsAChestUntilAHeroIsBesideIt) {
  World world = modern_stage({"@.0"}, {"Trojan"});
  EXPECT_TRUE(build_snapshot(world).has_prop({2, 0}, PropKind::chest));
  EXPECT_TRUE(build_snapshot(world).mobs.empty());
  apply_order(world, step(Facing::right));
  EXPECT_EQ(std::pair(build_snapshot(world).mobs.size(), world.heroes[0].health),
            std::pair(std::size_t{1}, 100));
}

TEST(DungeonHabits, ABossChangesItsAttacksWithItsPhase) {
  World world = modern_stage({"@0"}, {"Stack Warden"});
  for (const int health : {40, 10}) {
    world.mobs[0].health = health;
    world.mobs[0].mood = Mood::chasing;
    apply_order(world, wait);
    EXPECT_EQ(world.species(world.mobs[0]).attacks[world.mobs[0].attack].phase, health == 40 ? 1 : 2);
  }
}

TEST(DungeonRegions, EveryFloorCanBeFinishedWithItsKeysBeforeItsLocks) {
  const Content& content = *default_content()->modern;
  std::set<std::size_t> themes;
  int locks = 0;
  for (std::uint32_t seed = 0; seed < 90; ++seed) {
    const Plan plan{.seed = seed,
                    .size = content.sizes[seed / 9 % 3].key,
                    .floors = most_floors,
                    .ruleset = Ruleset::modern};
    const int floor = 1 + static_cast<int>(seed) % most_floors;
    Level level = generate(content, plan, floor).level;
    themes.insert(level.theme);
    const CellSet reached = walkable_cells(level);
    for (const TilePos cell : level.open.bounds()) {
      ASSERT_TRUE(reached.has(cell) || !level.open.has(cell) || level.ground[cell] == Ground::chasm)
          << seed << " at " << cell.x << "," << cell.y;
      locks += static_cast<int>(level.ground[cell] == Ground::locked_door);
    }
    for (const Prop& prop : level.props) EXPECT_TRUE(reached.has(prop.cell)) << seed;
    EXPECT_EQ(std::ranges::count(level.props, PropKind::stairs, &Prop::kind), floor < most_floors ? 1 : 0);
    EXPECT_EQ(
        std::ranges::count(level.mobs, content.themes[level.theme].region.guardian, &MobPlacement::species),
        1)
        << seed;
    EXPECT_EQ(std::ranges::count(level.mobs, content.extras.tutor, &MobPlacement::species),
              floor == 1 ? 1 : 0)
        << seed;
    if (std::erase_if(level.props, [](const Prop& prop) { return prop.kind == PropKind::key; }) > 0)
      EXPECT_FALSE(walkable_cells(level) == reached) << seed;
  }
  EXPECT_EQ(themes.size(), 5U);
  EXPECT_GT(locks, 20);
}

}  // namespace
}  // namespace parlor::dungeon
