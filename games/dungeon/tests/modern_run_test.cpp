#include <nlohmann/json.hpp>

#include "dungeon/bots/party_bot.hpp"
#include "dungeon/game.hpp"
#include "dungeon/io/saved_run.hpp"
#include "dungeon/tests/staging.hpp"
#include "engine/local_services.hpp"

namespace parlor::dungeon {
namespace {

/// Heroes with things from the whole content, in the region that the seed picks. Bots lead them into trouble,
/// and one order in five is random.
class RandomRun {
 public:
  RandomRun(std::uint32_t seed, int heroes)
      : world(default_content(), Plan{.seed = seed,
                                      .size = "small",
                                      .theme = default_content()->modern->themes[seed % 5].key,
                                      .floors = 3,
                                      .ruleset = Ruleset::modern,
                                      .heroes = heroes}),
        random_(seed),
        bots_(heroes) {
    for (Hero& hero : world.heroes) {
      hero.vigour = hero.health = 2000;
      for (int count = 0; count < 16; ++count) {
        const auto id = static_cast<ItemId>(random_.below(world.content().items.size()));
        if (is_carried(world.content()[id].kind) && !world.content()[id].is_disguise)
          add_to_pack(world.content(), hero, new_stack(world.content(), id));
      }
    }
    world.look();
  }

  std::pair<Order, std::size_t> next() {
    const std::size_t hero = random_.below(bots_.size());
    if (!random_.chance(0.2F))
      return {bots_[hero].next(build_snapshot(world, hero), {}).value_or(wait), hero};
    const auto verb = static_cast<Verb>(random_.below(index(Verb::MAX) + 1));
    const bool names_facing = verb == Verb::Go || verb == Verb::Step || verb == Verb::Face;
    const TilePos cell = verb == Verb::CastAt ? world.visible[random_.below(world.visible.size())]
                                              : TilePos{random_.between(0, 20), 0};
    return {{verb, random_.below(names_facing ? facings.size() : slot::count), cell}, hero};
  }

  World world;

 private:
  Random random_;
  std::vector<PartyBot> bots_;
};

void expect_saving_to_change_nothing(std::uint32_t seed, int orders) {
  RandomRun run(seed, 1 + static_cast<int>(seed) % 3);
  for (; orders > 0 && run.world.progress.fate == Fate::playing; --orders) {
    World loaded = resume_run(save_run(run.world), default_content(), 0, nullptr).value();
    const auto [order, hero] = run.next();
    run.world.events.clear();
    apply_order(run.world, order, hero);
    apply_order(loaded, order, hero);
    ASSERT_TRUE(save_run(loaded) == save_run(run.world))
        << "seed " << seed << ", turn " << loaded.progress.turn;
  }
}

TEST(DungeonModernRun, SavingAndLoadingBeforeAnyOrderChangesNothing) {
  for (const std::uint32_t seed : {1, 3}) expect_saving_to_change_nothing(seed, 120);
}

TEST(LongDungeon, SavingAndLoadingBeforeAnyOrderChangesNothing) {
  for (std::uint32_t seed = 0; seed < 15; ++seed) expect_saving_to_change_nothing(seed, 1200);
}

TEST(DungeonModernRun, NoStepOrWaitEverCostsMoreHealthThanWasShown) {
  int blows = 0;
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    RandomRun run(seed, 1);
    World& world = run.world;
    for (int orders = 0; orders < 500 && world.progress.fate == Fate::playing; ++orders) {
      const Order order = run.next().first;
      const Snapshot before = build_snapshot(world);
      const bool walks = order.verb == Verb::Go && index(before.hero().facing) == order.slot &&
                         before.hero()[Status::root] == 0;
      const TilePos next = before.hero().cell + ahead(before.hero().facing);
      const bool is_plain_step =
          walks && before.is_free(next) && world.is_free(next) && world.terrain[next] != Ground::ice;
      const int shown = before.threat_at(is_plain_step ? next : before.hero().cell);
      world.events.clear();
      apply_order(world, order);
      if ((order.verb != Verb::Wait && !is_plain_step) || happened(world, EventKind::Fell)) continue;
      int taken = 0;
      for (const Event& event : world.events)
        taken += event.kind == EventKind::Hurt || event.kind == EventKind::Suffered ? event.amount : 0;
      ASSERT_LE(taken, shown) << "seed " << seed << ", turn " << world.progress.turn;
      blows += static_cast<int>(taken > 0);
    }
  }
  EXPECT_GT(blows, 20);
}

TEST(DungeonModernRun, ADamagedSaveIsRefusedOrPlays) {
  RandomRun run(2, 2);
  const Buffer saved = save_run(run.world);
  Random random(1);
  int refused = 0;
  for (int tries = 0; tries < 100; ++tries) {
    Buffer damaged = saved;
    damaged[saved.size() - 1 - random.below(saved.size() / 2)] ^=
        static_cast<std::uint8_t>(1U << random.below(8));
    auto world = resume_run(damaged, default_content(), 0, nullptr);
    if (world) apply_order(*world, wait);
    refused += static_cast<int>(!world);
  }
  EXPECT_GT(refused, 10);
}

TEST(LongDungeon, EachClassAndAPartyWinAQuarterToThreeQuartersAndDieOfManyThings) {
  const auto game = make_game();
  for (const auto& [key, value] : {std::pair("class", "warrior"),
                                   {"class", "mage"},
                                   {"class", "rogue"},
                                   {"class", "tinker"},
                                   {"heroes", "4"}}) {
    std::map<std::string, int> deaths;
    int wins = 0;
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
      LocalServices services;
      const auto match =
          game->start({.options = Options::parse(game->options(), {{key, value}}).value(), .seed = seed},
                      services)
              .value();
      while (match->next_step()) match->step();
      nlohmann::json report = nlohmann::json::object();
      match->report(report);
      ASSERT_TRUE(match->outcome() && report["gave_up"] == false) << value << ", seed " << seed;
      ++(match->outcome()->winner ? wins : deaths[report["killer"]]);
    }
    EXPECT_TRUE(wins >= 25 && wins <= 75) << value << " wins " << wins;
    for (const auto& [cause, count] : deaths)
      EXPECT_LT(4 * count, 100 - wins) << value << " dies of " << cause;
  }
}

}  // namespace
}  // namespace parlor::dungeon
