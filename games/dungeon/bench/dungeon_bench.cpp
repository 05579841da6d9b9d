// A crowded level, in which the hero walks to and fro, and cannot die. Each turn is played, viewed and saved.
// Under Modern's rules, fire and gas are kept alive round the hero.

#include "bench.hpp"
#include "dungeon/io/content_file.hpp"
#include "dungeon/io/saved_run.hpp"
#include "dungeon/sim/client_state.hpp"
#include "dungeon/sim/elements.hpp"
#include "dungeon/sim/turn.hpp"

namespace parlor::bench {

namespace {

using namespace dungeon;

constexpr int turns = 1000;
constexpr int pursuers = 60;

/// Open ground with a pillar on one cell in twelve, and a mob in the same proportion as 1,900 in 220 by 220.
Level crowded_level(const Content& content, int side, int mobs) {
  Random random(1);
  Level level{.open = CellSet({{0, 0}, {side - 1, side - 1}}), .spawn = {side / 2, side / 2}};
  const TileRect inside = level.open.bounds().grown(-1);
  std::vector<TilePos> cells;
  for (const TilePos cell : inside) {
    if ((cell == level.spawn || random.below(12) != 0) && level.open.add(cell) && cell != level.spawn)
      cells.push_back(cell);
  }
  random.shuffle(cells);
  for (int i = 0; i < mobs; ++i)
    level.mobs.push_back({content.usual[index(i % 10 == 0 ? Rank::elite : Rank::normal)], cells[i]});
  for (int i = mobs; i < mobs * 3 / 2; ++i) level.props.push_back({PropKind::decoration, cells[i]});
  level.scenery = std::make_shared<Scenery>(scenery_for(level.open, content.themes.front()));
  return level;
}

/// Keeps a pack in pursuit, though most of it cannot get near enough to see.
void rouse(World& world) {
  std::vector<Mob*> near;
  near.reserve(world.mobs.size());
  for (Mob& mob : world.mobs) near.push_back(&mob);
  std::ranges::nth_element(near, near.begin() + 2 * std::ptrdiff_t{pursuers}, {},
                           [&](const Mob* mob) { return steps_between(mob->cell, world.heroes[0].cell); });
  for (int roused = 0; Mob * mob : near) {
    if (mob->mood == Mood::attacking) continue;
    mob->mood = Mood::chasing;
    mob->mark = world.heroes[0].cell;
    if (++roused == pursuers) break;
  }
}

/// A patch of burning grass on one side of the hero, and a cloud on the other.
void feed_elements(World& world, int turn) {
  if (turn % 4 != 0) return;
  const TilePos hero = world.heroes[0].cell;
  Traits fire{.lays = Ground::grass};
  for (const TilePos cell : around(hero + TilePos{6, 0}, 3)) spill(world, cell, fire);
  fire[Trait::ignite] = 1;
  spill(world, hero + TilePos{6, 0}, fire);
  Traits gas;
  gas[Trait::gas] = 12;
  for (const TilePos cell : around(hero - TilePos{10, 0}, 2)) spill(world, cell, gas);
}

struct TurnTimes {
  double p99_ms = 0;
  std::size_t mean_fire = 0;  ///< In cells, as is the next.
  std::size_t mean_gas = 0;
};

TurnTimes time_turns(int side, int mobs, Ruleset ruleset) {
  const SharedContent& content = default_content();
  World world(content, {.plan = {.ruleset = ruleset}, .map = 1}, crowded_level(*content, side, mobs));
  std::size_t fire = 0;
  std::size_t gas = 0;
  ClientState screen(ClientState::Viewer::player);
  std::vector<double> times;
  for (int turn = 0; turn < turns; ++turn) {
    rouse(world);
    feed_elements(world, turn);
    fire += world.terrain.fire.cells().size();
    gas += world.terrain.gas.cells().size();
    world.heroes[0].health = world.full_health(world.heroes[0]);
    world.heroes[0].facing = facings[turn / 8 % facings.size()];
    const bool can_step = world.is_free(world.heroes[0].cell + ahead(world.heroes[0].facing));

    const double start = cpu_ms();
    world.events.clear();
    apply_order(world, can_step ? Order::go(world.heroes[0].facing) : Order{Verb::Wait});
    Buffer view;
    screen.note(world);
    screen.write(world, 0, view);
    const Buffer saved = save_run(world);
    times.push_back(cpu_ms() - start);
  }
  if (world.progress.turn != turns) throw std::logic_error("the run ended early");
  std::ranges::sort(times);
  return {times[turns * 99 / 100], fire / turns, gas / turns};
}

}  // namespace

void add_dungeon(CLI::App& app, const Print& print) {
  app.add_subcommand("dungeon", "Turns among 1,900 mobs, and among ten times as many")->callback([print] {
    const TurnTimes usual = time_turns(220, 1900, Ruleset::modern);
    const double tenfold = time_turns(696, 19'000, Ruleset::modern).p99_ms;
    print({{"turn_p99_ms", usual.p99_ms},
           {"turn_p99_ms_classic", time_turns(220, 1900, Ruleset::classic).p99_ms},
           {"burning_cells", usual.mean_fire},
           {"gas_cells", usual.mean_gas},
           {"turn_p99_ms_10x", tenfold},
           {"chasing", pursuers},
           {"rss_mb", peak_rss_mb()}});
  });
}

}  // namespace parlor::bench
