#include "dungeon/io/saved_run.hpp"

#include <map>
#include <tuple>

#include "core/bit_stream.hpp"
#include "core/hash.hpp"

namespace parlor::dungeon {

namespace {

constexpr int run_version = 1;
constexpr int coordinate_bits = 11;
static_assert(longest_side <= 1 << coordinate_bits);

// Each of these both writes and reads: see core/bit_stream.hpp.

void code_cell(auto& coder, auto& cell) {
  coder.bits(cell.x, coordinate_bits);
  coder.bits(cell.y, coordinate_bits);
}

void code_progress(auto& coder, auto& run) {
  coder.bits(run.plan.seed, 32);
  for (auto* word : {&run.plan.size, &run.plan.difficulty, &run.plan.theme}) coder.text(*word);
  for (auto* count :
       {&run.plan.floors, &run.floor, &run.turn, &run.kills, &run.chests, &run.points, &run.next_mob})
    coder.number(*count);
}

void code_hero(auto& coder, auto& hero) {
  code_cell(coder, hero.cell);
  coder.bits(hero.facing, 2);
  for (auto* count : {&hero.health, &hero.mana, &hero.level, &hero.experience}) coder.number(*count);
  for (auto& item : hero.slots) coder.bits(item, 16);
}

void code_mob(auto& coder, auto& mob) {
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
}

void code_prop(auto& coder, auto& prop) {
  coder.below(prop.kind, index(PropKind::stairs) + 1);
  code_cell(coder, prop.cell);
  coder.bits(prop.item, 16);
  coder.bits(prop.picture, 32);
  coder.flag(prop.discarded);
}

void code_cells(auto& coder, auto& cells) {
  for (auto& word : cells.words()) coder.bits(word, 32);
}

/// Maps the ids in a save to those of the current content.
template <class Id>
class Translation {
 public:
  template <class Thing>
  void read(BitReader& reader, const std::vector<Thing>& things) {
    reader.list(ids_, [&](Id& id) {
      std::string key;
      reader.text(key);
      id = find_key<Id>(things, key).value_or(Id::none);
    });
  }
  Id operator()(Id saved) const { return index(saved) < ids_.size() ? ids_[index(saved)] : Id::none; }
  [[nodiscard]] bool is_complete() const { return std::ranges::count(ids_, Id::none) == 0; }

 private:
  std::vector<Id> ids_;
};

void restore_hero(World& world, Hero hero, const Translation<ItemId>& items) {
  const Content& content = world.content();
  for (std::size_t place = 0; place < slot::count; ++place) {
    ItemId& item = hero.slots[place];
    item = items(item);
    if (item != ItemId::none && !slot::in_pack(place) && content[item].kind != slot::kind(place))
      item = ItemId::none;
  }
  hero.level = std::clamp(hero.level, 1, static_cast<int>(content.hero.health.size()));
  world.hero = hero;
}

// A map's pictures are numbered as they are cut, so the numbers in a save are stale once an image that was
// missing is found. These take them from the map again.

PictureId current_picture(const Mob& mob, const Level& map) {
  // The map's own mobs have the first ids, in order.
  if (mob.id >= 1 && mob.id <= std::ssize(map.mobs) && map.mobs[mob.id - 1].species == mob.species)
    return map.mobs[mob.id - 1].picture;
  PictureId found = PictureId::none;
  if (mob.picture == PictureId::none) return found;
  for (const MobPlacement& kin : map.mobs) {
    if (kin.species == mob.species && (found == PictureId::none || kin.picture == mob.picture))
      found = kin.picture;
  }
  return found;
}

void renew_pictures(std::vector<Prop>& props, const Level& map) {
  const auto key = [](const Prop& prop) {
    return std::tuple(prop.cell.x, prop.cell.y, prop.kind,
                      prop.kind == PropKind::item ? prop.item : ItemId::none);
  };
  std::map<decltype(key(Prop())), PictureId> pictures;
  for (const Prop& prop : map.props) pictures.emplace(key(prop), prop.picture);
  for (Prop& prop : props) {
    if (prop.picture != PictureId::none) prop.picture = pictures[key(prop)];
  }
}

struct DecodedRun {
  Progress progress;
  Translation<ItemId> items;
  Translation<SpeciesId> species;
  bool has_bosses = false;
  Level level;
  CellSet seen;
  Hero hero;
  std::vector<Mob> mobs;
};

std::optional<DecodedRun> decode_run(Bytes saved, const Content& content) {
  BitReader reader(saved);
  int saved_version = 0;
  std::array<std::uint64_t, 2> halves{};
  reader.bits(saved_version, 8);
  for (std::uint64_t& half : halves) reader.bits(half, 32);
  if (saved_version != run_version) return std::nullopt;

  DecodedRun run{.progress = {.map = halves[0] | halves[1] << 32U}};
  code_progress(reader, run.progress);
  run.items.read(reader, content.items);
  run.species.read(reader, content.species);
  std::string theme;
  reader.text(theme);
  reader.flag(run.has_bosses);
  TileRect bounds;
  code_cell(reader, bounds.max);
  run.level = {.open = CellSet(bounds), .theme = find_key(content.themes, theme).value_or(0)};
  run.seen = CellSet(bounds);
  code_cells(reader, run.level.open);
  code_cells(reader, run.seen);
  code_hero(reader, run.hero);
  reader.list(run.mobs, [&](Mob& mob) { code_mob(reader, mob); });
  reader.list(run.level.props, [&](Prop& prop) { code_prop(reader, prop); });
  if (!reader.finished() || !run.level.open.has(run.hero.cell)) return std::nullopt;
  return run;
}

}  // namespace

std::uint64_t fingerprint_of(Bytes bytes) {
  StateHash hash;
  for (const std::uint8_t byte : bytes) hash.add(byte);
  return hash.value() | 1U;
}

Buffer save_run(const World& world) {
  Buffer saved;
  {
    BitWriter writer(saved);
    const auto key = [&](const auto& thing) { writer.text(thing.key); };
    writer.bits(run_version, 8);
    writer.bits(world.progress.map, 32);
    writer.bits(world.progress.map >> 32U, 32);
    code_progress(writer, world.progress);
    writer.list(world.content().items, key);
    writer.list(world.content().species, key);
    key(world.content().themes[world.theme]);
    writer.flag(world.has_bosses);
    code_cell(writer, world.open.bounds().max);
    code_cells(writer, world.open);
    code_cells(writer, world.seen);
    code_hero(writer, world.hero);
    writer.list(world.mobs, [&](const Mob& mob) { code_mob(writer, mob); });
    writer.list(world.props, [&](const Prop& prop) { code_prop(writer, prop); });
  }
  return saved;
}

std::optional<Progress> progress_in(Bytes saved, const Content& content) {
  const auto run = decode_run(saved, content);
  return run ? std::optional(run->progress) : std::nullopt;
}

RunFit fit_of_run(Bytes saved, const Content& content, const Level& map) {
  const auto run = decode_run(saved, content);
  if (!run || run->level.open.bounds() != map.open.bounds()) return RunFit::other_size;
  if (run->level.open != map.open) return RunFit::other_walls;
  return run->items.is_complete() && run->species.is_complete() ? RunFit::exact : RunFit::lacks_kinds;
}

std::optional<World> resume_run(Bytes saved, const SharedContent& content, std::uint64_t fingerprint,
                                const Level* map) {
  auto run = decode_run(saved, *content);
  if (!run) return std::nullopt;
  auto& [progress, items, species, has_bosses, level, seen, hero, mobs] = *run;
  const TileRect bounds = level.open.bounds();
  if (progress.map != fingerprint || (map != nullptr && map->open.bounds() != bounds)) return std::nullopt;

  for (Prop& prop : level.props) prop.item = items(prop.item);
  std::erase_if(level.props, [](const Prop& prop) {
    return prop.item == ItemId::none && (prop.kind == PropKind::item || prop.kind == PropKind::chest);
  });
  if (map != nullptr) renew_pictures(level.props, *map);
  level.spawn = hero.cell;
  level.scenery = map != nullptr
                      ? map->scenery
                      : std::make_shared<Scenery>(scenery_for(level.open, content->themes[level.theme]));

  World world(content, progress, level);
  restore_hero(world, hero, items);
  world.has_bosses = has_bosses;
  world.mobs.reserve(world.mobs.capacity() + mobs.size());
  for (Mob& mob : mobs) {
    mob.species = species(mob.species);
    if (mob.species == SpeciesId::none) mob.species = content->usual[index(Rank::normal)];
    mob.attack %= world.species(mob).attacks.size();
    if (map != nullptr) mob.picture = current_picture(mob, *map);
    world.add_mob(mob);
  }
  for (const TilePos cell : bounds) {
    if (seen.has(cell) && world.seen.add(cell)) world.discovered.push_back(cell);
  }
  world.look();
  return world;
}

}  // namespace parlor::dungeon
