#include "dungeon/sim/world.hpp"

#include <span>

namespace parlor::dungeon {

namespace {

/// Room is kept for this many beyond a level's own, so that adding one never moves the others.
constexpr std::size_t most_newcomers = 512;

int percent_of(int amount, int percent) {
  return static_cast<int>((std::int64_t{amount} * percent + 50) / 100);
}

/// Deals the disguises of each kind out among its items. Any that get none are known from the start.
std::vector<ItemId> deal_disguises(const Content& content, std::uint32_t seed) {
  std::vector<ItemId> dealt(content.items.size(), ItemId::none);
  Random random = Random::stream(seed, "disguises");
  for (const ItemKind kind : {ItemKind::potion, ItemKind::scroll}) {
    std::vector<ItemId> looks;
    for (std::size_t id = 0; id < content.items.size(); ++id) {
      if (content.items[id].kind == kind && content.items[id].is_disguise)
        looks.push_back(static_cast<ItemId>(id));
    }
    random.shuffle(looks);
    const auto real = content.all(kind);
    for (std::size_t i = 0; i < std::min(real.size(), looks.size()); ++i) dealt[index(real[i])] = looks[i];
  }
  return dealt;
}

template <class Id>
void note_once(std::vector<Id>& list, Id id) {
  if (std::ranges::find(list, id) == list.end()) list.push_back(id);
}

}  // namespace

World::World(const SharedContent& rules, Progress start, const Level& first)
    : progress(std::move(start)),
      content_(rules, &rules->under(progress.plan.ruleset)),
      disguises_(deal_disguises(*content_, progress.plan.seed)) {
  const auto& classes = content().extras.classes;
  const std::size_t first_class = find_key(classes, progress.plan.first_class).value_or(0);
  for (int number = 0; number < progress.plan.heroes; ++number) {
    heroes.push_back(make_hero(content(), classes.empty() ? 0 : (first_class + number) % classes.size()));
    for (const Stack& stack : heroes.back().slots) meet(stack.id);
  }
  enter(first);
}

World::World(const SharedContent& rules, const Plan& plan)
    : World(rules, {.plan = plan}, generate(*rules, plan, 1).level) {}

void World::enter(const Level& level) {
  const TileRect& bounds = level.open.bounds();
  open = clear = level.open;
  theme = level.theme;
  scenery = level.scenery;
  blocked_ = trapped_ = CellSet(bounds);
  terrain = Terrain(bounds);
  for (const TilePos cell : level.ground.bounds()) set_ground(cell, level.ground[cell]);
  occupants_ = {bounds.width(), bounds.height()};
  paths = {bounds.width(), bounds.height()};
  forget_all();
  props.clear();
  hazards.clear();
  mobs = std::vector<Mob>();
  mobs.reserve(level.mobs.size() + most_newcomers);
  for (const Prop& prop : level.props) add_prop(prop);
  for (const MobPlacement& placement : level.mobs) add_mob(make_mob(placement));
  for (Hero& hero : heroes) hero.cell = level.spawn;
  for (Hero& hero : heroes) {
    if (&hero != heroes.data()) hero.cell = free_cell_near(level.spawn).value_or(level.spawn);
    hero.previous = hero.cell;
  }
  pair_twins();
  has_bosses = std::ranges::any_of(mobs, [&](const Mob& mob) { return species(mob).rank == Rank::boss; });
  look();
}

void World::pair_twins() {
  // The span leaves out those that are added meanwhile.
  for (Mob& mob : std::span(mobs)) {
    const auto cell = species(mob)[Habit::twins] > 0 ? free_cell_near(mob.cell) : std::nullopt;
    Mob* other = cell ? add_mob(make_mob({mob.species, *cell, mob.picture})) : nullptr;
    if (other != nullptr) std::tie(mob.twin, other->twin) = std::pair(other->id, mob.id);
  }
}

void World::forget_all() {
  seen = lit_ = CellSet(open.bounds());
  remembered = {open.bounds().width(), open.bounds().height()};
  discovered.clear();
  visible.clear();
}

void World::look() {
  for (const TilePos cell : visible) lit_.remove(cell);
  visible.clear();
  for (const Hero& hero : heroes) {
    for (const TilePos cell : field_of_view(clear, hero.cell, sight_of(content(), hero))) {
      if (!lit_.add(cell)) continue;
      visible.push_back(cell);
      remembered[cell] = open.has(cell) ? terrain[cell] : Ground::plain;
      if (seen.add(cell)) discovered.push_back(cell);
    }
  }
  if (content().is_modern()) note_encounters();
}

void World::remember(TilePos cell) {
  remembered[cell] = open.has(cell) ? terrain[cell] : Ground::plain;
  seen.add(cell);
  discovered.push_back(cell);
}

void World::note_encounters() {
  for (const TilePos cell : visible) {
    if (const Mob* mob = mob_at(cell); mob != nullptr && !is_lurking(*mob))
      note_once(progress.met_species, mob->species);
  }
  for (const Hero& hero : heroes) {
    for (const Stack& stack : hero.slots) {
      if (shown(stack.id) == stack.id) meet(stack.id);
      if (!stack.brand_hidden) meet(stack.brand);
    }
  }
}

ItemId World::shown(ItemId item) const {
  if (item == ItemId::none || disguises_[index(item)] == ItemId::none) return item;
  return std::ranges::count(progress.met_items, item) > 0 ? item : disguises_[index(item)];
}

void World::meet(ItemId item) {
  if (item != ItemId::none && content().is_modern()) note_once(progress.met_items, item);
}

Hero& World::nearest_hero(TilePos cell) {
  return *std::ranges::min_element(
      heroes, {}, [&](const Hero& hero) { return std::pair(!hero.is_up(), steps_between(hero.cell, cell)); });
}

const Mob* World::mob_at(TilePos cell) const {
  if (!occupants_.contains(cell) || occupants_[cell] == 0) return nullptr;
  const Mob& mob = mobs[occupants_[cell] - 1];
  return mob.health > 0 ? &mob : nullptr;
}

int World::strength(int difficulty, int step, const std::vector<int>& by_floor) const {
  if (progress.map != 0) return 100;
  if (by_floor.empty()) return difficulty + step * (progress.floor - 1);
  return percent_of(
      difficulty,
      by_floor[std::min<std::size_t>(depth_of(progress.plan, progress.floor), by_floor.size()) - 1]);
}

Mob World::make_mob(const MobPlacement& placement) const {
  const Species& kind = content()[placement.species];
  const int percent = strength(difficulty_of(progress.plan, content()).health,
                               content().generation.health_per_floor, content().extras.health);
  const int for_party = 100 + content().party.health * (progress.plan.heroes - 1);
  const int health = std::max(1, percent_of(percent_of(kind.health, percent), for_party));
  return {.species = placement.species,
          .picture = placement.picture,
          .cell = placement.cell,
          .health = health,
          .full_health = health,
          .hostile = kind.rank != Rank::passive,
          .mark = placement.cell,
          .brood = kind.brood};
}

Mob* World::add_mob(Mob mob) {
  if (mobs.size() == mobs.capacity() || !occupants_.contains(mob.cell) || occupants_[mob.cell] != 0)
    return nullptr;
  if (mob.id == 0) mob.id = progress.next_mob++;
  mobs.push_back(mob);
  occupants_[mob.cell] = static_cast<std::uint32_t>(mobs.size());
  return &mobs.back();
}

void World::move_mob(Mob& mob, TilePos to) {
  if (occupants_[to] != 0) mobs[occupants_[to] - 1].cell = mob.cell;
  std::swap(occupants_[mob.cell], occupants_[to]);
  mob.cell = to;
}

void World::clear_dead() {
  for (std::size_t place = mobs.size(); place-- > 0;) {
    if (mobs[place].health > 0) continue;
    occupants_[mobs.back().cell] = static_cast<std::uint32_t>(place + 1);
    occupants_[mobs[place].cell] = 0;
    mobs[place] = mobs.back();
    mobs.pop_back();
  }
}

const Prop* World::prop_at(TilePos cell, PropKind kind) const {
  const auto found =
      std::ranges::find_if(props, [&](const Prop& prop) { return prop.cell == cell && prop.kind == kind; });
  return found == props.end() ? nullptr : &*found;
}

void World::add_prop(const Prop& prop) {
  props.push_back(prop);
  if (prop.blocks()) blocked_.add(prop.cell);
  if (prop.kind == PropKind::trap) trapped_.add(prop.cell);
}

void World::remove_prop(const Prop& prop) {
  if (prop.blocks()) blocked_.remove(prop.cell);
  if (prop.kind == PropKind::trap) trapped_.remove(prop.cell);
  props.erase(props.begin() + (&prop - props.data()));
}

std::optional<TilePos> World::free_cell_near(TilePos cell) const {
  constexpr std::size_t most_tried = 60;
  std::vector<TilePos> cells{cell};
  for (std::size_t at = 0; at < std::min(cells.size(), most_tried); ++at) {
    if (is_safe_and_free(cells[at]) && !is_trapped(cells[at])) return cells[at];
    for (const TilePos next : beside(cells[at])) {
      if (clear.has(next) && std::ranges::count(cells, next) == 0) cells.push_back(next);
    }
  }
  return std::nullopt;
}

void World::set_ground(TilePos cell, Ground ground) {
  terrain.ground[cell] = ground;
  if (is_shut(ground)) {
    clear.remove(cell);
  } else if (open.has(cell)) {
    clear.add(cell);
  }
}

int World::foes_left() const {
  return static_cast<int>(std::ranges::count_if(
      mobs, [&](const Mob& mob) { return has_bosses ? species(mob).rank == Rank::boss : mob.hostile; }));
}

int World::scaled_damage(int damage) const {
  const int percent = strength(difficulty_of(progress.plan, content()).damage,
                               content().generation.damage_per_floor, content().extras.damage);
  return percent_of(damage, percent_of(percent, 100 + content().party.damage * (progress.plan.heroes - 1)));
}

std::optional<std::string> World::killer_name() const {
  if (progress.killer != SpeciesId::none) return content()[progress.killer].name;
  if (progress.deadly_hazard != ItemId::none) return content()[progress.deadly_hazard].name;
  return std::nullopt;
}

int World::score() const {
  const ScoreRules& rules = content().score;
  const int sum = progress.points + rules.chest * progress.chests + rules.floor * (progress.floor - 1) +
                  (progress.fate == Fate::won ? rules.victory : 0);
  return progress.map != 0
             ? sum
             : static_cast<int>(std::int64_t{sum} * difficulty_of(progress.plan, content()).damage / 100);
}

}  // namespace parlor::dungeon
