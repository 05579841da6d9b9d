#include "dungeon/sim/world.hpp"

#include "dungeon/sim/pack.hpp"

namespace parlor::dungeon {

namespace {

/// Room is kept for this many beyond a level's own, so that adding one never moves the others.
constexpr std::size_t most_newcomers = 512;

int percent_of(int amount, int percent) { return (amount * percent + 50) / 100; }

}  // namespace

World::World(SharedContent rules, Progress start, const Level& first)
    : progress(std::move(start)), content_(std::move(rules)) {
  hero.health = content().hero.health.front();
  hero.mana = std::min(content().hero.mana, content().hero.full_mana);
  hero.slots.fill(ItemId::none);
  for (const ItemId item : content().hero.starts_with) add_to_pack(*this, item);
  enter(first);
}

World::World(const SharedContent& rules, const Plan& plan)
    : World(rules, {.plan = plan}, generate(*rules, plan, 1).level) {}

void World::enter(const Level& level) {
  const TileRect& bounds = level.open.bounds();
  open = level.open;
  theme = level.theme;
  scenery = level.scenery;
  seen = blocked_ = lit_ = CellSet(bounds);
  occupants_ = {bounds.width(), bounds.height()};
  paths = {bounds.width(), bounds.height()};
  hero.cell = level.spawn;
  discovered.clear();
  visible.clear();
  props.clear();
  mobs = std::vector<Mob>();
  mobs.reserve(level.mobs.size() + most_newcomers);
  for (const Prop& prop : level.props) add_prop(prop);
  for (const MobPlacement& placement : level.mobs) add_mob(make_mob(placement));
  has_bosses = std::ranges::any_of(mobs, [&](const Mob& mob) { return species(mob).rank == Rank::boss; });
  look();
}

void World::look() {
  for (const TilePos cell : visible) lit_.remove(cell);
  visible = field_of_view(open, hero.cell, sight());
  for (const TilePos cell : visible) {
    lit_.add(cell);
    if (seen.add(cell)) discovered.push_back(cell);
  }
}

const Mob* World::mob_at(TilePos cell) const {
  if (!occupants_.contains(cell) || occupants_[cell] == 0) return nullptr;
  const Mob& mob = mobs[occupants_[cell] - 1];
  return mob.health > 0 ? &mob : nullptr;
}

Mob World::make_mob(const MobPlacement& placement) const {
  const Species& kind = content()[placement.species];
  const int percent = progress.map != 0 ? 100
                                        : difficulty_of(progress.plan, content()).health +
                                              content().generation.health_per_floor * (progress.floor - 1);
  const int health = std::max(1, percent_of(kind.health, percent));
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
}

void World::remove_prop(const Prop& prop) {
  if (prop.blocks()) blocked_.remove(prop.cell);
  props.erase(props.begin() + (&prop - props.data()));
}

Traits World::worn() const {
  Traits sum;
  for (std::size_t place = slot::accessories; place < slot::spells; ++place) {
    if (hero.slots[place] != ItemId::none) sum += content()[hero.slots[place]].traits;
  }
  return sum;
}

int World::foes_left() const {
  return static_cast<int>(std::ranges::count_if(
      mobs, [&](const Mob& mob) { return has_bosses ? species(mob).rank == Rank::boss : mob.hostile; }));
}

int World::scaled_damage(int damage) const {
  if (progress.map != 0) return damage;
  return percent_of(damage, difficulty_of(progress.plan, content()).damage +
                                content().generation.damage_per_floor * (progress.floor - 1));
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
