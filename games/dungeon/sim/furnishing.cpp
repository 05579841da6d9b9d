// Fills one of Modern's floors. Every key and lever is put in an ordinary room, and those are joined without
// passing a lock, so the doors can be opened in any order. A chasm is dug only where it cuts nothing off.

#include "dungeon/sim/furnishing.hpp"

#include "dungeon/sim/layout.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::size_t optional_pieces = 2;
constexpr int smallest_patch = 12;
constexpr int largest_patch = 40;

/// A shorter game takes one floor from each stretch of the full descent, short of its last.
std::size_t theme_for(const Content& content, const Plan& plan, int floor) {
  if (const auto chosen = find_key(content.themes, plan.theme)) return *chosen;
  const auto& descent = content.extras.descent;
  const int count = static_cast<int>(descent.size());
  if (plan.floors >= count) return descent[std::min(floor, count) - 1];
  Random random = Random::stream(plan.seed, "theme", floor);
  const int first = (floor - 1) * (count - 1) / plan.floors;
  const int last = std::max(first, floor * (count - 1) / plan.floors - 1);
  return descent[std::min(count - 1, floor == 1 ? first : random.between(first, last))];
}

/// A pack's theme takes turns with the one whose region it has.
std::size_t variant_of(const Content& content, std::size_t theme, Random& random) {
  std::vector<std::size_t> variants;
  for (std::size_t id = 0; id < content.themes.size(); ++id) {
    if (id == theme || content.themes[id].region.base == content.themes[theme].key) variants.push_back(id);
  }
  return variants[random.below(variants.size())];
}

class Furnisher {
 public:
  Furnisher(const Content& content, const Plan& plan, int floor)
      : content_(content),
        rules_(content.extras),
        plan_(plan),
        floor_(floor),
        size_(content.sizes[find_key(content.sizes, plan.size).value_or(0)]),
        random_(Random::stream(plan.seed, "region", floor)) {
    level_.theme = theme_for(content, plan, floor);
    if (!find_key(content.themes, plan.theme)) level_.theme = variant_of(content, level_.theme, random_);
  }

  Generated run() {
    const auto pieces = choose_pieces();
    FloorPlan shape = lay_out(region().layout, size_.cells, 1 + pieces.size(), random_);
    level_.open = std::move(shape.open);
    level_.ground = std::move(shape.ground);
    taken_ = CellSet(level_.open.bounds());
    level_.spawn = centre_of(shape.rooms.front());
    for (const TileRect& area : shape.rooms) rooms_.push_back({area});
    assign_rooms();
    furnish_start();
    for (std::size_t place = 1; place < rooms_.size(); ++place) cover(rooms_[place].area);
    furnish_lair(shape.annexes.front());
    for (std::size_t place = 1; place < shape.annexes.size(); ++place)
      stamp(rules_.set_pieces[pieces[place - 1]], shape.annexes[place]);
    for (std::size_t place = 1; place < rooms_.size(); ++place) furnish(rooms_[place]);
    for (const Annex& annex : shape.annexes)
      rooms_.push_back({annex.area, &annex == shape.annexes.data() ? RoomKind::boss : RoomKind::set_piece});
    level_.scenery = std::make_shared<Scenery>(scenery_for(level_.open, theme()));
    return {std::move(level_), std::move(rooms_)};
  }

 private:
  [[nodiscard]] const Theme& theme() const { return content_.themes[level_.theme]; }
  [[nodiscard]] const Region& region() const { return theme().region; }
  [[nodiscard]] int tier() const { return (depth_of(plan_, floor_) + 2) / 3; }
  bool roll(int percent) { return random_.between(1, 100) <= percent; }
  template <class Thing>
  Thing pick(const std::vector<Thing>& things) {
    return things[random_.below(things.size())];
  }

  std::vector<std::size_t> choose_pieces() {
    std::vector<std::size_t> others(rules_.common_pieces.begin() + 1, rules_.common_pieces.end());
    random_.shuffle(others);
    others.resize(std::min(others.size(), optional_pieces));
    std::vector<std::size_t> pieces{rules_.common_pieces.front(), pick(region().set_pieces)};
    pieces.insert(pieces.end(), others.begin(), others.end());
    return pieces;
  }

  /// The rooms nearest the start stay ordinary ones.
  void assign_rooms() {
    rooms_.front().kind = RoomKind::start;
    const int count = static_cast<int>(rooms_.size());
    const int bosses = std::min(size_.bosses - 1, count - 2);
    for (int place = count - bosses; place < count; ++place) rooms_[place].kind = RoomKind::boss;
    for (int place = 3; place < count - bosses; ++place) {
      if (roll(content_.generation.elite_rooms * 3 / 2)) {
        rooms_[place].kind = RoomKind::elite;
      } else if (roll(content_.generation.treasure_rooms)) {
        rooms_[place].kind = RoomKind::treasure;
      }
    }
  }

  void furnish_start() {
    taken_.add(level_.spawn);
    if (floor_ == 1) {
      place({PropKind::chest, level_.spawn + ahead(Facing::down), weapon(1)});
      for (const TilePos offset : {TilePos{3, -2}, {-3, -2}, {2, -1}}) {
        if (add_mob(rules_.tutor, level_.spawn + offset)) break;
      }
    }
    for (const TilePos cell : around(level_.spawn, 1)) taken_.add(cell);
  }

  void cover(const TileRect& room) {
    for (const auto& [ground, chance] : region().cover) {
      auto cell = roll(chance) ? free_cell(room) : std::nullopt;
      const int steps = random_.between(smallest_patch, largest_patch) /
                        (ground == Ground::chasm || ground == Ground::web ? 3 : 1);
      for (int step = 0; cell && step < steps; ++step) {
        for (const TilePos near : {*cell, *cell + ahead(facings[random_.below(facings.size())])}) {
          if (room.contains(near) && near != centre_of(room)) lay(near, ground);
        }
        if (const TilePos next = *cell + ahead(facings[random_.below(facings.size())]); room.contains(next))
          cell = next;
      }
    }
  }

  [[nodiscard]] bool is_floor(TilePos cell) const {
    return level_.open.has(cell) && level_.ground[cell] != Ground::chasm;
  }

  /// Whether the floor round a cell stays in one piece without it: it forms one run along the ring of eight.
  [[nodiscard]] bool is_dispensable(TilePos cell) const {
    constexpr std::array<TilePos, 8> ring{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    int runs = 0;
    for (std::size_t at = 0; at < ring.size(); ++at)
      runs += static_cast<int>(is_floor(cell + ring[at]) && !is_floor(cell + ring[(at + 1) % ring.size()]));
    return runs <= 1;
  }

  void lay(TilePos cell, Ground ground) {
    if (!level_.open.has(cell) || !is_loose(level_.ground[cell])) return;
    if (ground != Ground::chasm || is_dispensable(cell)) level_.ground[cell] = ground;
  }

  void seal(const Annex& annex, Seal kind) {
    constexpr std::array grounds{Ground::door, Ground::locked_door, Ground::gate, Ground::secret_door};
    level_.ground[annex.door] = grounds[index(kind)];
    if (kind == Seal::secret) level_.open.remove(annex.door);
    if (kind != Seal::key && kind != Seal::lever) return;
    const TileRect& room = rooms_[1 + random_.below(rooms_.size() - 1)].area;
    const TilePos cell = free_cell(room).value_or(centre_of(room));
    taken_.add(cell);
    level_.props.push_back(
        {.kind = kind == Seal::key ? PropKind::key : PropKind::lever, .cell = cell, .target = annex.door});
  }

  void furnish_lair(const Annex& lair) {
    seal(lair, static_cast<Seal>(random_.between(0, 2)));
    const TilePos centre = centre_of(lair.area);
    if (floor_ < plan_.floors) level_.props.push_back({PropKind::stairs, centre});
    add_mob(region().guardian, centre);
    for (const TilePos corner : {TilePos{2, 2}, {-2, 2}, {2, -2}, {-2, -2}}) {
      const auto& covers = region().cover;
      const Ground ground = covers.empty() ? Ground::plain : pick(covers).ground;
      for (const TilePos cell : beside(centre + corner))
        lay(cell, ground == Ground::chasm ? Ground::plain : ground);
      if (roll(50)) level_.open.remove(centre + corner);
    }
  }

  void stamp(const SetPiece& piece, const Annex& annex) {
    seal(annex, piece.seal);
    for (const TilePos cell : annex.area) {
      const TilePos offset = cell - annex.area.min;
      const char letter = piece.rows[offset.y][offset.x];
      constexpr std::string_view ground_letters = ".\"%~-*_";
      if (const auto ground = ground_letters.find(letter); ground != std::string_view::npos) {
        level_.ground[cell] = static_cast<Ground>(ground);
      } else {
        stamp_thing(letter, cell);
      }
    }
  }

  void stamp_thing(char letter, TilePos cell) {
    switch (letter) {
      case '#': return level_.open.remove(cell);
      case '^': return place_trap(cell);
      case 'o': return place({PropKind::decoration, cell});
      case '!': return place({PropKind::decoration, cell, pick(region().barrels)});
      case '$': return place_gold(cell);
      case '=': return place(branded({PropKind::chest, cell, weapon(tier() + 1)}));
      case 'i': return place({PropKind::item, cell, supply()});
      case 'w': return place_ware(cell);
      case 'r': return place({PropKind::offer, cell, unplaced(ItemKind::accessory)});
      case 's': return place({PropKind::shrine, cell, unplaced(ItemKind::shrine)});
      case 'm': add_mob(pick(theme().mobs[index(Rank::normal)]), cell); return;
      case 'e': add_mob(pick(theme().mobs[index(Rank::elite)]), cell); return;
      default: add_mob(rules_.mimic, cell);
    }
  }

  void furnish(const Room& room) {
    const TileRect inside = room.area.grown(-1);
    int cells = 0;
    for (const TilePos cell : room.area) cells += static_cast<int>(is_floor(cell));
    const int percent = difficulty_of(plan_, content_).crowd + content_.party.crowd * (plan_.heroes - 1);
    const int crowd = std::max(1, std::min(cells, 72) * percent / (100 * content_.generation.cells_per_mob));
    if (room.kind == RoomKind::boss) add_mob(pick(theme().mobs[index(Rank::boss)]), centre_of(room.area));
    add_mobs(inside, Rank::elite, room.kind == RoomKind::elite ? 1 : 0);
    add_mobs(inside, Rank::normal, room.kind == RoomKind::normal ? crowd : crowd / 2);
    add_mobs(inside, Rank::passive, roll(content_.generation.passive_chance / 2) ? 1 : 0);
    const auto scatter = [&](int chance, const auto& put) {
      if (const auto cell = roll(chance) ? free_cell(inside) : std::nullopt) put(*cell);
    };
    const int armoury = room.kind == RoomKind::elite ? 100 : 12 * (plan_.heroes - 1);
    scatter(armoury, [&](TilePos cell) {
      place(branded({PropKind::chest, cell, weapon(tier() + random_.between(0, 1))}));
    });
    scatter(room.kind == RoomKind::treasure ? 100 : 0,
            [&](TilePos cell) { place(branded({PropKind::item, cell, unplaced(ItemKind::accessory)})); });
    scatter(rules_.loot_chance, [&](TilePos cell) { place({PropKind::item, cell, supply()}); });
    scatter(rules_.gold_chance, [&](TilePos cell) { place_gold(cell); });
    scatter(rules_.trap_chance, [&](TilePos cell) { place_trap(cell); });
    decorate(room.area, cells / content_.generation.cells_per_decoration);
  }

  /// Against a wall, and never where it would close a way.
  void decorate(const TileRect& room, int count) {
    const auto is_wall = [&](TilePos cell) { return !is_floor(cell); };
    bool has_barrel = !roll(rules_.barrel_chance);
    for (int tries = 0; tries < 6 * count && tries < 60; ++tries) {
      const auto cell = free_cell(room);
      if (!cell || std::ranges::none_of(beside(*cell), is_wall) || !is_dispensable(*cell) || !roll(45))
        continue;
      const ItemId food =
          roll(content_.generation.food_chance) ? pick(content_.all(ItemKind::consumable)) : ItemId::none;
      place({PropKind::decoration, *cell, std::exchange(has_barrel, true) ? food : pick(region().barrels)});
    }
  }

  std::optional<TilePos> free_cell(const TileRect& area) {
    std::vector<TilePos> cells;
    for (const TilePos cell : area) {
      if (level_.open.has(cell) && is_loose(level_.ground[cell]) && !taken_.has(cell)) cells.push_back(cell);
    }
    return cells.empty() ? std::nullopt : std::optional(pick(cells));
  }

  bool add_mob(SpeciesId species, TilePos cell) {
    if (!is_floor(cell) || is_shut(level_.ground[cell]) || !taken_.add(cell)) return false;
    level_.mobs.push_back({species, cell});
    if (content_[species][Habit::swims] == 0) return true;
    for (const TilePos near : around(cell, 1)) lay(near, Ground::water);
    return true;
  }

  void add_mobs(const TileRect& area, Rank rank, int count) {
    for (; count > 0; --count) {
      if (const auto cell = free_cell(area)) add_mob(pick(theme().mobs[index(rank)]), *cell);
    }
  }

  void place(const Prop& prop) {
    if (taken_.add(prop.cell)) level_.props.push_back(prop);
  }
  void place_trap(TilePos cell) {
    place({.kind = PropKind::trap, .cell = cell, .item = pick(region().traps), .hidden = roll(50)});
  }
  void place_gold(TilePos cell) {
    place({.kind = PropKind::gold,
           .cell = cell,
           .amount = rules_.gold_pile + random_.between(0, rules_.gold_pile)});
  }

  /// A shop has one of each of these in turn.
  void place_ware(TilePos cell) {
    constexpr std::array kinds{ItemKind::accessory, ItemKind::potion,     ItemKind::wand,
                               ItemKind::weapon,    ItemKind::consumable, ItemKind::scroll};
    const ItemKind kind = kinds[wares_++ % kinds.size()];
    place({PropKind::ware, cell, kind == ItemKind::weapon ? weapon(tier() + 1) : unplaced(kind)});
  }

  Prop branded(Prop prop) {
    prop.hidden = roll(rules_.brand_chance);
    if (prop.hidden) prop.brand = pick(content_.all(ItemKind::enchantment));
    return prop;
  }

  /// One that is not on this floor yet, if a few tries find one.
  ItemId unplaced(ItemKind kind) {
    const auto all = content_.all(kind);
    ItemId item = pick(all);
    for (int tries = 0; tries < 8 && std::ranges::count(level_.props, item, &Prop::item) > 0; ++tries)
      item = pick(all);
    return item;
  }

  ItemId supply() {
    constexpr std::array kinds{ItemKind::potion, ItemKind::potion, ItemKind::potion, ItemKind::scroll,
                               ItemKind::scroll, ItemKind::thrown, ItemKind::thrown, ItemKind::wand};
    return pick(content_.all(kinds[random_.below(kinds.size())]));
  }
  ItemId weapon(int wanted) { return pick(content_.all(ItemKind::weapon, std::min(wanted, top_tier))); }

  const Content& content_;
  const ModernRules& rules_;
  const Plan& plan_;
  int floor_;
  const Size& size_;
  Random random_;
  CellSet taken_;
  Level level_;
  std::vector<Room> rooms_;
  std::size_t wares_ = 0;
};

}  // namespace

Generated generate_region(const Content& content, const Plan& plan, int floor) {
  return Furnisher(content, plan, floor).run();
}

}  // namespace parlor::dungeon
