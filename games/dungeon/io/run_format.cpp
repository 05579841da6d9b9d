#include "dungeon/io/run_format.hpp"

#include <cstring>

#include "core/bit_stream.hpp"

namespace parlor::dungeon {

namespace {

enum class RunVersion : std::uint8_t { first = 1, second };

constexpr int coordinate_bits = 11;
static_assert(longest_side <= 1 << coordinate_bits);

// Each of these both writes and reads: see core/bit_stream.hpp.

void code_cell(auto& coder, auto& cell) {
  coder.bits(cell.x, coordinate_bits);
  coder.bits(cell.y, coordinate_bits);
}

void code_progress(auto& coder, auto& run, RunVersion version) {
  coder.bits(run.plan.seed, 32);
  for (auto* word : {&run.plan.size, &run.plan.difficulty, &run.plan.theme}) coder.text(*word);
  for (auto* count :
       {&run.plan.floors, &run.floor, &run.turn, &run.kills, &run.chests, &run.points, &run.next_mob})
    coder.number(*count);
  if (version == RunVersion::first) return;
  coder.bits(run.plan.ruleset, 1);
  coder.below(run.plan.heroes, most_heroes + 1);
  for (auto* count : {&run.gold, &run.keys, &run.rolls}) coder.number(*count);
  coder.list(run.met_species, [&](auto& id) { coder.number(id, 4); });
  coder.list(run.met_items, [&](auto& id) { coder.number(id, 4); });
}

void code_hero(auto& coder, auto& hero, RunVersion version) {
  code_cell(coder, hero.cell);
  coder.bits(hero.facing, 2);
  for (auto* count : {&hero.health, &hero.mana, &hero.level, &hero.experience}) coder.number(*count);
  for (std::size_t place = 0; place < (version == RunVersion::first ? slot::ability : slot::count); ++place) {
    auto& stack = hero.slots[place];
    coder.bits(stack.id, 16);
    if (version == RunVersion::first) continue;
    coder.number(stack.charges);
    coder.bits(stack.brand, 16);
    coder.flag(stack.brand_hidden);
  }
  if (version == RunVersion::first) return;
  coder.number(hero.role);
  coder.list(hero.talents, [&](auto& id) { coder.number(id, 4); });
  for (auto& amount : hero.statuses) coder.number(amount);
  for (auto* count : {&hero.vigour, &hero.kills}) coder.number(*count);
  code_cell(coder, hero.previous);
  for (auto* flag : {&hero.acted, &hero.moved, &hero.braced, &hero.warned, &hero.fresh}) coder.flag(*flag);
}

void code_mob(auto& coder, auto& mob, RunVersion version) {
  coder.number(mob.id, 10);
  coder.number(mob.species, 4);
  coder.bits(mob.picture, 32);
  code_cell(coder, mob.cell);
  code_cell(coder, mob.mark);
  coder.bits(mob.facing, 2);
  coder.bits(mob.mood, 2);
  coder.flag(mob.hostile);
  coder.number(mob.attack);
  for (auto* count : {&mob.health, &mob.full_health, &mob.brood, &mob.resting, &mob.frozen, &mob.poisoned})
    coder.number(*count);
  if (version == RunVersion::first) return;
  const std::array counts{&mob.burning, &mob.rooted, &mob.afraid, &mob.timer,
                          &mob.growth,  &mob.twin,   &mob.loot};
  bool has_more = mob.conjured || std::ranges::any_of(counts, [](const int* count) { return *count != 0; });
  if (!coder.flag(has_more)) return;
  for (auto* count : counts) coder.number(*count);
  coder.flag(mob.conjured);
}

void code_prop(auto& coder, auto& prop, RunVersion version) {
  coder.below(prop.kind, index(version == RunVersion::first ? PropKind::stairs : PropKind::key) + 1);
  code_cell(coder, prop.cell);
  coder.bits(prop.item, 16);
  coder.bits(prop.picture, 32);
  coder.flag(prop.discarded);
  if (version == RunVersion::first || prop.kind == PropKind::decoration) return;
  coder.number(prop.amount);
  coder.bits(prop.brand, 16);
  coder.flag(prop.hidden);
  code_cell(coder, prop.target);
}

void code_hazard(auto& coder, auto& hazard) {
  coder.number(hazard.item, 4);
  code_cell(coder, hazard.cell);
  coder.bits(hazard.facing, 2);
  coder.flag(hazard.ready);
}

void code_cells(auto& coder, auto& cells) {
  for (auto& word : cells.words()) coder.bits(word, 32);
}

// Ground is run-length coded, row by row.

void write_ground(BitWriter& writer, const Grid<Ground>& ground) {
  constexpr int stride = 16;
  for (int y = 0; y < ground.height(); ++y) {
    for (int x = 0; x < ground.width();) {
      const int first = x;
      const Ground kind = ground[{x, y}];
      // Most runs are long. A stretch that equals itself, shifted by one, is all of one kind.
      while (x + stride < ground.width() && std::memcmp(&ground[{x, y}], &ground[{x + 1, y}], stride) == 0)
        x += stride;
      while (x < ground.width() && ground[{x, y}] == kind) ++x;
      writer.below(kind, ground_names.size());
      writer.number(x - first - 1, 2);
    }
  }
}

void read_ground(BitReader& reader, Grid<Ground>& ground) {
  for (int y = 0; y < ground.height(); ++y) {
    for (int x = 0, more = 0; x < ground.width() && !reader.failed(); x += more + 1) {
      Ground kind{};
      reader.below(kind, ground_names.size());
      reader.number(more, 2);
      if (more >= ground.width() - x) return reader.fail();
      ground.fill({{x, y}, {x + more, y}}, kind);
    }
  }
}

void write_field(BitWriter& writer, const Field& field) {
  writer.list(field.cells(), [&](TilePos cell) {
    code_cell(writer, cell);
    writer.bits(field[cell], 8);
  });
}

void read_field(BitReader& reader, std::vector<CellAmount>& field) {
  reader.list(field, [&](CellAmount& one) {
    code_cell(reader, one.cell);
    reader.bits(one.amount, 8);
  });
}

}  // namespace

Buffer save_run(const World& world) {
  const Content& content = world.content();
  const auto version =
      content.is_modern() || world.heroes.size() > 1 ? RunVersion::second : RunVersion::first;
  Buffer saved;
  {
    BitWriter writer(saved);
    const auto key = [&](const auto& thing) { writer.text(thing.key); };
    writer.bits(version, 8);
    writer.bits(world.progress.map, 32);
    writer.bits(world.progress.map >> 32U, 32);
    code_progress(writer, world.progress, version);
    writer.list(content.items, key);
    writer.list(content.species, key);
    key(content.themes[world.theme]);
    writer.flag(world.has_bosses);
    code_cell(writer, world.open.bounds().max);
    code_cells(writer, world.open);
    code_cells(writer, world.seen);
    for (const Hero& hero : world.heroes) code_hero(writer, hero, version);
    writer.list(world.mobs, [&](const Mob& mob) { code_mob(writer, mob, version); });
    writer.list(world.props, [&](const Prop& prop) { code_prop(writer, prop, version); });
    if (version == RunVersion::second) {
      writer.list(content.extras.classes, key);
      write_ground(writer, world.terrain.ground);
      write_ground(writer, world.remembered);
      write_field(writer, world.terrain.fire);
      write_field(writer, world.terrain.gas);
      writer.list(world.hazards, [&](const Hazard& hazard) { code_hazard(writer, hazard); });
    }
  }
  return saved;
}

std::optional<RunRecord> read_run(Bytes saved) {
  BitReader reader(saved);
  RunVersion version{};
  std::array<std::uint64_t, 2> halves{};
  reader.bits(version, 8);
  for (std::uint64_t& half : halves) reader.bits(half, 32);
  if (version != RunVersion::first && version != RunVersion::second) return std::nullopt;

  RunRecord run{.progress = {.map = halves[0] | halves[1] << 32U}};
  const auto key = [&](std::string& text) { reader.text(text); };
  code_progress(reader, run.progress, version);
  reader.list(run.item_keys, key);
  reader.list(run.species_keys, key);
  key(run.theme_key);
  reader.flag(run.has_bosses);
  TileRect bounds;
  code_cell(reader, bounds.max);
  run.open = run.seen = CellSet(bounds);
  code_cells(reader, run.open);
  code_cells(reader, run.seen);
  run.heroes.resize(run.progress.plan.heroes);
  for (Hero& hero : run.heroes) code_hero(reader, hero, version);
  reader.list(run.mobs, [&](Mob& mob) { code_mob(reader, mob, version); });
  reader.list(run.props, [&](Prop& prop) { code_prop(reader, prop, version); });
  run.ground = run.remembered = {bounds.width(), bounds.height()};
  if (version == RunVersion::second) {
    reader.list(run.class_keys, key);
    read_ground(reader, run.ground);
    read_ground(reader, run.remembered);
    read_field(reader, run.fire);
    read_field(reader, run.gas);
    reader.list(run.hazards, [&](Hazard& hazard) { code_hazard(reader, hazard); });
  }
  const auto is_placed = [&](const Hero& hero) { return run.open.has(hero.cell); };
  if (!reader.finished() || run.heroes.empty() || !std::ranges::all_of(run.heroes, is_placed))
    return std::nullopt;
  return run;
}

}  // namespace parlor::dungeon
