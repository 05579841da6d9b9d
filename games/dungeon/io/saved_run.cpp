#include "dungeon/io/saved_run.hpp"

#include <map>
#include <tuple>

#include "core/hash.hpp"
#include "core/mapped.hpp"

namespace parlor::dungeon {

namespace {

/// Maps the ids in a save to those of the current content.
template <class Id>
class Translation {
 public:
  template <class Thing>
  Translation(const std::vector<std::string>& keys, const std::vector<Thing>& things)
      : ids_(mapped(keys,
                    [&](const std::string& key) { return find_key<Id>(things, key).value_or(Id::none); })) {}

  Id operator()(Id saved) const { return index(saved) < ids_.size() ? ids_[index(saved)] : Id::none; }
  /// Those that are gone are left out.
  void apply(std::vector<Id>& list) const {
    for (Id& id : list) id = (*this)(id);
    std::erase(list, Id::none);
  }
  [[nodiscard]] bool is_complete() const { return std::ranges::count(ids_, Id::none) == 0; }

 private:
  std::vector<Id> ids_;
};

void restore_hero(const Content& content, const RunRecord& run, const Translation<ItemId>& items,
                  Hero& hero) {
  for (std::size_t place = 0; place < slot::count; ++place) {
    Stack& stack = hero.slots[place];
    stack.id = items(stack.id);
    stack.brand = items(stack.brand);
    if (stack.is_empty() ||
        (!slot::in_pack(place) && slot::kind_for(content[stack.id].kind) != slot::kind(place)))
      stack = {};
  }
  items.apply(hero.talents);
  hero.role = hero.role < run.class_keys.size()
                  ? find_key(content.extras.classes, run.class_keys[hero.role]).value_or(0)
                  : 0;
  hero.level = std::clamp(hero.level, 1, static_cast<int>(content.hero.health.size()));
  if (!run.open.has(hero.previous)) hero.previous = hero.cell;
}

void restore_props(std::vector<Prop>& props, const Translation<ItemId>& items) {
  for (Prop& prop : props) {
    prop.item = items(prop.item);
    prop.brand = items(prop.brand);
  }
  std::erase_if(props, [](const Prop& prop) {
    const bool needs_item = prop.shows_item() || prop.kind == PropKind::chest ||
                            prop.kind == PropKind::trap || prop.kind == PropKind::shrine;
    return needs_item && prop.item == ItemId::none;
  });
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

/// A secret door that has been found is no change to the map's walls.
bool has_walls_of(const RunRecord& run, const Level& map) {
  CellSet open = run.open;
  for (const TilePos cell : map.ground.bounds()) {
    if (map.ground[cell] == Ground::secret_door) open.remove(cell);
  }
  return open == map.open;
}

}  // namespace

std::uint64_t fingerprint_of(Bytes bytes) {
  StateHash hash;
  for (const std::uint8_t byte : bytes) hash.add(byte);
  return hash.value() | 1U;
}

std::optional<Progress> progress_in(Bytes saved) {
  auto run = read_run(saved);
  return run ? std::optional(std::move(run->progress)) : std::nullopt;
}

RunFit fit_of_run(Bytes saved, const Content& rules, const Level& map) {
  const auto run = read_run(saved);
  if (!run || run->open.bounds() != map.open.bounds()) return RunFit::other_size;
  if (!has_walls_of(*run, map)) return RunFit::other_walls;
  const Content& content = rules.under(run->progress.plan.ruleset);
  const bool has_kinds = Translation<ItemId>(run->item_keys, content.items).is_complete() &&
                         Translation<SpeciesId>(run->species_keys, content.species).is_complete();
  return has_kinds ? RunFit::exact : RunFit::lacks_kinds;
}

std::optional<World> resume_run(Bytes saved, const SharedContent& rules, std::uint64_t fingerprint,
                                const Level* map) {
  auto run = read_run(saved);
  if (!run) return std::nullopt;
  const TileRect bounds = run->open.bounds();
  if (run->progress.map != fingerprint || (map != nullptr && map->open.bounds() != bounds))
    return std::nullopt;
  const Content& content = rules->under(run->progress.plan.ruleset);
  const Translation<ItemId> items(run->item_keys, content.items);
  const Translation<SpeciesId> species(run->species_keys, content.species);
  items.apply(run->progress.met_items);
  species.apply(run->progress.met_species);

  Level level{.open = run->open,
              .theme = find_key(content.themes, run->theme_key).value_or(0),
              .spawn = run->heroes[0].cell,
              .props = std::move(run->props),
              .ground = std::move(run->ground)};
  restore_props(level.props, items);
  if (map != nullptr) renew_pictures(level.props, *map);
  level.scenery = map != nullptr
                      ? map->scenery
                      : std::make_shared<Scenery>(scenery_for(level.open, content.themes[level.theme]));

  World world(rules, run->progress, level);
  world.progress = run->progress;
  for (Hero& hero : run->heroes) restore_hero(content, *run, items, hero);
  world.heroes = std::move(run->heroes);
  world.has_bosses = run->has_bosses;
  world.terrain.fire.assign(run->fire);
  world.terrain.gas.assign(run->gas);
  for (Hazard& hazard : run->hazards) {
    hazard.item = items(hazard.item);
    if (hazard.item != ItemId::none) world.hazards.push_back(hazard);
  }
  world.mobs.reserve(world.mobs.capacity() + run->mobs.size());
  for (Mob& mob : run->mobs) {
    mob.species = species(mob.species);
    if (mob.species == SpeciesId::none) mob.species = content.usual[index(Rank::normal)];
    mob.attack %= world.species(mob).attacks.size();
    if (map != nullptr) mob.picture = current_picture(mob, *map);
    world.add_mob(mob);
  }
  world.forget_all();
  for (const TilePos cell : bounds) {
    if (run->seen.has(cell)) world.remember(cell);
  }
  world.remembered = std::move(run->remembered);
  world.look();
  return world;
}

}  // namespace parlor::dungeon
