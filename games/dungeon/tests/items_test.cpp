#include "dungeon/sim/damage.hpp"
#include "dungeon/tests/staging.hpp"

namespace parlor::dungeon {
namespace {

constexpr Order cast{Verb::Cast, slot::spells};
constexpr Order cast_at(TilePos cell) { return {Verb::CastAt, slot::spells, cell}; }

/// Each `0` is a `foe`. The hero has full mana, and half health.
World with(std::string_view label, const std::vector<std::string>& rows, const std::string& foe = "Ogre") {
  World world = stage(rows, {foe});
  const bool is_spell = world.content()[item(label)].kind == ItemKind::spell;
  world.heroes[0].slots[is_spell ? slot::spells : slot::accessories] = {item(label)};
  world.heroes[0].mana = 100;
  world.heroes[0].health = 50;
  world.look();
  return world;
}

/// In the order in which the mobs are written.
std::vector<int> wounds(const World& world) {
  std::vector<int> all;
  all.reserve(world.mobs.size());
  for (const Mob& mob : world.mobs) all.push_back(mob.full_health - mob.health);
  return all;
}

TEST(DungeonSpells, EachCostsItsManaAndATurnAndIsRefusedWithLess) {
  for (const ItemId id : default_content()->all(ItemKind::spell)) {
    const Item& spell = (*default_content())[id];
    const int cost = spell.traits[Trait::cost];
    World world = with(spell.name, {"@..."});
    world.heroes[0].mana = cost - 1;
    apply_order(world, cast);
    EXPECT_EQ(world.events.back().kind, EventKind::NoMana) << spell.name;
    EXPECT_EQ(world.progress.turn, 0) << spell.name;
    world.heroes[0].mana = cost;
    apply_order(world, cast);
    EXPECT_EQ(std::pair(world.heroes[0].mana, world.progress.turn), std::pair(1, 1)) << spell.name;
  }
}

TEST(DungeonSpells, FireboltHitsTheFirstMobAheadOrTheOneThatIsClicked) {
  World world = with("Firebolt", {"0..@..0.0"});
  apply_order(world, cast);
  EXPECT_EQ(wounds(world), (std::vector{0, 5, 0}));
  apply_order(world, cast_at(world.mobs[0].cell));
  EXPECT_EQ(wounds(world), (std::vector{5, 5, 0}));
  EXPECT_EQ(world.heroes[0].facing, Facing::left);
}

TEST(DungeonSpells, OneThatIsAimedTooFarOrPastAWallCostsNothing) {
  World world = with("Firebolt", {"0#@......0"});
  for (const Mob& mob : std::vector(world.mobs)) apply_order(world, cast_at(mob.cell));
  EXPECT_EQ(std::pair(world.heroes[0].mana, world.progress.turn), std::pair(100, 0));
  const auto targets = spell_targets(world, world.heroes[0], world.content()[item("Firebolt")]);
  EXPECT_EQ(std::ranges::max(targets, {}, &TilePos::x).x, 8);
  EXPECT_EQ(std::ranges::min(targets, {}, &TilePos::x).x, 2);
}

TEST(DungeonSpells, MeteorHitsHardestAtItsCentre) {
  World world = with("Meteor", {"@...0.0", ".....0."});
  apply_order(world, cast);
  EXPECT_EQ(wounds(world), (std::vector{10, 0, 6}));
}

TEST(DungeonSpells, FrostNovaFreezesAllRoundForThreeTurns) {
  World world = with("Frost Nova", {"0.@0.0"});
  apply_order(world, cast);
  EXPECT_EQ(wounds(world), (std::vector{2, 3, 0}));
  repeat(world, wait, 2);
  EXPECT_EQ(world.mobs[1].mood, Mood::chasing);
  apply_order(world, wait);
  EXPECT_EQ(world.mobs[1].mood, Mood::attacking);
}

TEST(DungeonSpells, LightningHitsSixCellsInARow) {
  World world = with("Lightning", {"@0.#..00"});
  apply_order(world, cast);
  EXPECT_EQ(wounds(world), (std::vector{7, 7, 0}));
}

TEST(DungeonSpells, MiasmaPoisonsThroughAWallForEightTurns) {
  World world = with("Miasma", {"@#0"});
  apply_order(world, cast_at({2, 0}));
  repeat(world, wait, 12);
  EXPECT_EQ(wounds(world), std::vector{2 + 8});
}

TEST(DungeonSpells, SiphonHealsByWhatItsVictimHadToLose) {
  World world = with("Siphon", {"@..0"});
  apply_order(world, cast);
  EXPECT_EQ(world.heroes[0].health, 57);
  world.mobs[0].health = 2;
  world.heroes[0].level = 7;
  apply_order(world, cast);
  EXPECT_EQ(world.heroes[0].health, 59);
}

TEST(DungeonSpells, MendHealsFifteenEvenAtTheEdgeOfTheMap) {
  World world = with("Mend", {"@"});
  apply_order(world, cast);
  EXPECT_EQ(world.heroes[0].health, 65);
}

TEST(DungeonSpells, BlinkPassesMobsButNotWalls) {
  World world = with("Blink", {"@0..#."});
  apply_order(world, cast_at({5, 0}));
  EXPECT_EQ(world.heroes[0].cell.x, 0);
  apply_order(world, cast);
  EXPECT_EQ(world.heroes[0].cell.x, 3);
}

TEST(DungeonSpells, GaleThrowsAMobBackThreeCells) {
  World world = with("Gale", {"@0......"});
  world.mobs[0].frozen = 1;
  apply_order(world, cast);
  EXPECT_EQ(std::pair(world.mobs[0].cell.x, wounds(world)[0]), std::pair(4, 4));
}

TEST(DungeonAccessories, HelmAndShieldEachBlockOneOfABlowWhileTheyAreWorn) {
  World world = with("Iron Helm", {"@0"});
  world.heroes[0].slots[5] = {item("Tower Shield")};
  repeat(world, wait, 2);
  EXPECT_EQ(world.heroes[0].health, 50 - 6);
  apply_order(world, {Verb::Use, 5});
  apply_order(world, wait);
  EXPECT_EQ(std::pair(world.heroes[0].health, world.full_health(world.heroes[0])),
            std::pair(50 - 6 - 5, 110));
}

TEST(DungeonAccessories, RubyRingAddsOneToEveryCellOfAWeapon) {
  World world = with("Ruby Ring", {"@00"});
  world.heroes[0].slots[slot::weapon] = {item("Lance:1")};
  apply_order(world, strike);
  EXPECT_EQ(wounds(world), (std::vector{3, 3}));
}

TEST(DungeonAccessories, HeartAmuletTakesItsHealthAwayWithIt) {
  World world = with("Heart Amulet", {"@"});
  heal_hero(world, world.heroes[0], 500);
  EXPECT_EQ(world.heroes[0].health, 130);
  apply_order(world, {Verb::Drop, slot::accessories});
  EXPECT_EQ(world.heroes[0].health, 100);
}

TEST(DungeonAccessories, WizardHatStrengthensSpellsAndDoublesMana) {
  World world = with("Wizard Hat", {"@..0"});
  apply_order(world, cast);
  EXPECT_EQ(std::pair(wounds(world)[0], world.heroes[0].mana), std::pair(6, 100 - 20 + 2));
}

TEST(DungeonAccessories, VampireFangHealsTwoForAKill) {
  World world = with("Vampire Fang", {"@.0"}, "Cave Bat");
  apply_order(world, cast);
  EXPECT_EQ(world.heroes[0].health, 52);
}

TEST(DungeonAccessories, ThornCrownHurtsOnlyANeighbourThatHits) {
  World world = with("Thorn Crown", {"0.@0"});
  repeat(world, wait, 2);
  EXPECT_EQ(std::pair(wounds(world), world.heroes[0].health), std::pair(std::vector{0, 2}, 50 - 14));
}

TEST(DungeonAccessories, LanternShowsTwoCellsMoreAndTeaches) {
  World world = with("Lantern", {"@.0........."}, "Cave Bat");
  EXPECT_TRUE(world.is_visible({10, 0}));
  EXPECT_FALSE(world.is_visible({11, 0}));
  world.mobs[0].species = find_key<SpeciesId>(world.content().species, "Ghost").value();
  apply_order(world, cast);
  EXPECT_EQ(world.heroes[0].experience, 8 + 2);
}

TEST(DungeonAccessories, ViperCharmPoisonsForThreeTurns) {
  World world = with("Viper Charm", {"@0"});
  apply_order(world, strike);
  repeat(world, wait, 4);
  EXPECT_EQ(wounds(world), std::vector{1 + 3});
}

TEST(DungeonAccessories, RamHornKnocksAMobOffItsAim) {
  World world = with("Ram Horn", {"@0.."});
  apply_order(world, wait);
  apply_order(world, strike);
  EXPECT_EQ(std::pair(world.mobs[0].cell.x, world.heroes[0].health), std::pair(2, 50));
}

TEST(DungeonAccessories, MirrorCloakStrikesBehindToo) {
  World world = with("Mirror Cloak", {"0@0"});
  apply_order(world, strike);
  EXPECT_EQ(wounds(world), (std::vector{4, 1}));
}

}  // namespace
}  // namespace parlor::dungeon
