// Classic's floors, by binary space partitioning: the floor is cut in two, recursively. Each plot gets a
// room, and the two halves of each cut are joined by a corridor, so every room can be reached. Large halves
// are joined twice, which makes loops to run round.

#include "dungeon/sim/generator.hpp"

#include <span>

#include "core/random.hpp"
#include "dungeon/sim/furnishing.hpp"

namespace parlor::dungeon {

namespace {

class Generator {
 public:
  Generator(const Content& content, const Plan& plan, int floor)
      : content_(content),
        rules_(content.generation),
        plan_(plan),
        size_(content.sizes[find_key(content.sizes, plan.size).value_or(0)]),
        floor_(floor),
        random_(Random::stream(plan.seed, "floor", floor)),
        taken_({{0, 0}, {size_.cells - 1, size_.cells - 1}}) {
    level_.open = taken_;
    level_.theme = find_key(content.themes, plan.theme).value_or((plan.seed + floor) % content.themes.size());
  }

  Generated run() {
    divide(level_.open.bounds().grown(-1));
    assign_rooms();
    for (const Room& room : rooms_) raise_pillars(room);
    for (const Room& room : rooms_) furnish(room);
    level_.scenery = std::make_shared<Scenery>(scenery_for(level_.open, content_.themes[level_.theme]));
    return {std::move(level_), std::move(rooms_)};
  }

 private:
  void divide(const TileRect& plot) {
    const bool across = plot.width() > plot.height();
    const int length = across ? plot.width() : plot.height();
    if (length < 2 * rules_.smallest_plot) return dig_room(plot);

    const int cut = random_.between(rules_.smallest_plot, length - rules_.smallest_plot);
    TileRect one = plot;
    TileRect other = plot;
    (across ? other.min.x : other.min.y) += cut;
    (across ? one.max.x : one.max.y) = (across ? other.min.x : other.min.y) - 1;
    const std::size_t first = rooms_.size();
    divide(one);
    const std::size_t middle = rooms_.size();
    divide(other);

    const auto join_near = [&](TilePos place) {
      const TilePos from = nearest_centre(first, middle, place);
      dig_corridor(from, nearest_centre(middle, rooms_.size(), from));
    };
    join_near(other.min);
    if (rooms_.size() - first > 4) join_near(one.max);
  }

  [[nodiscard]] TilePos nearest_centre(std::size_t first, std::size_t end, TilePos place) const {
    const auto distance = [&](const Room& room) { return steps_between(centre_of(room.area), place); };
    return centre_of(
        std::ranges::min_element(std::span(rooms_).subspan(first, end - first), {}, distance)->area);
  }

  void dig_room(const TileRect& plot) {
    const TileRect most = plot.grown(-1);
    const int width = random_.between(most.width() * 3 / 5 + 1, most.width());
    const int height = random_.between(most.height() * 3 / 5 + 1, most.height());
    const TilePos corner = most.min + TilePos{random_.between(0, most.width() - width),
                                              random_.between(0, most.height() - height)};
    rooms_.push_back({{corner, corner + TilePos{width - 1, height - 1}}});
    for (const TilePos cell : rooms_.back().area) level_.open.add(cell);
  }

  void dig_corridor(TilePos from, TilePos to) {
    const TilePos bend = roll(50) ? TilePos{from.x, to.y} : TilePos{to.x, from.y};
    for (const TilePos goal : {bend, to}) {
      for (; from != goal; from = from + ahead(facing_toward(from, goal))) level_.open.add(from);
    }
  }

  /// Bosses get the rooms farthest from the start.
  void assign_rooms() {
    level_.spawn = centre_of(pick(rooms_).area);
    taken_.add(level_.spawn);
    std::ranges::stable_sort(
        rooms_, {}, [&](const Room& room) { return steps_between(centre_of(room.area), level_.spawn); });
    rooms_.front().kind = RoomKind::start;
    const int count = static_cast<int>(rooms_.size());
    const int bosses = std::min(size_.bosses, count - 1);
    for (int i = count - bosses; i < count; ++i) rooms_[i].kind = RoomKind::boss;

    // The room nearest the start stays an ordinary one.
    std::vector<Room*> spare;
    for (int i = 2; i < count - bosses; ++i) spare.push_back(&rooms_[i]);
    random_.shuffle(spare);
    for (const auto& [kind, share] :
         {std::pair(RoomKind::treasure, rules_.treasure_rooms), {RoomKind::elite, rules_.elite_rooms}}) {
      for (int wanted = (count * share + 99) / 100; wanted > 0 && !spare.empty(); --wanted) {
        spare.back()->kind = kind;
        spare.pop_back();
      }
    }
  }

  /// Each stands clear of the walls and of the others, so none can close a way.
  void raise_pillars(const Room& room) {
    if (std::min(room.area.width(), room.area.height()) < 8 || !roll(60)) return;
    const auto [min, max] = room.area.grown(-2);
    for (const TilePos cell : {min, max, TilePos{min.x, max.y}, TilePos{max.x, min.y}})
      level_.open.remove(cell);
  }

  void furnish(const Room& room) {
    const TileRect inside = room.area.grown(-1);
    const int cells = room.area.width() * room.area.height();
    const int crowd =
        std::max(1, cells * difficulty_of(plan_, content_).crowd / (100 * rules_.cells_per_mob));
    switch (room.kind) {
      case RoomKind::start:
        if (floor_ == 1) place({PropKind::chest, level_.spawn + ahead(Facing::down), weapon(1)});
        break;
      case RoomKind::normal:
        add_mobs(inside, Rank::normal, crowd);
        add_mobs(inside, Rank::passive, roll(rules_.passive_chance) ? 1 : 0);
        break;
      case RoomKind::elite:
        add_mobs(inside, Rank::elite, 1 + crowd / 3);
        add_mobs(inside, Rank::normal, crowd / 2);
        scatter(inside, PropKind::chest, weapon(floor_ + random_.between(0, 1)));
        break;
      case RoomKind::treasure:
        scatter(inside, PropKind::chest, weapon(floor_ + 1));
        scatter(inside, PropKind::item, pick(content_.all(roll(50) ? ItemKind::spell : ItemKind::accessory)));
        add_mobs(inside, Rank::passive, 1);
        break;
      case RoomKind::boss:
        if (&room == &rooms_.back() && floor_ < plan_.floors) place({PropKind::stairs, centre_of(room.area)});
        add_mobs(inside, Rank::boss, 1);
        add_mobs(inside, Rank::normal, crowd / 2);
        break;
      case RoomKind::set_piece: break;
    }
    decorate(room.area, cells / rules_.cells_per_decoration);
  }

  /// Along the walls, and never in a doorway.
  void decorate(const TileRect& room, int count) {
    std::vector<TilePos> places;
    for (const TilePos cell : room) {
      const auto is_door = [&](Facing facing) {
        return !room.contains(cell + ahead(facing)) && level_.open.has(cell + ahead(facing));
      };
      if (!room.grown(-1).contains(cell) && std::ranges::none_of(facings, is_door)) places.push_back(cell);
    }
    random_.shuffle(places);
    places.resize(std::min<std::size_t>(places.size(), count));
    for (const TilePos cell : places)
      place({PropKind::decoration, cell,
             roll(rules_.food_chance) ? pick(content_.all(ItemKind::consumable)) : ItemId::none});
  }

  std::optional<TilePos> free_cell(const TileRect& area) {
    std::vector<TilePos> cells;
    for (const TilePos cell : area) {
      if (level_.open.has(cell) && !taken_.has(cell)) cells.push_back(cell);
    }
    return cells.empty() ? std::nullopt : std::optional(pick(cells));
  }

  void add_mobs(const TileRect& area, Rank rank, int count) {
    for (; count > 0; --count) {
      const auto cell = free_cell(area);
      if (!cell) return;
      taken_.add(*cell);
      level_.mobs.push_back({pick(content_.themes[level_.theme].mobs[index(rank)]), *cell});
    }
  }

  void scatter(const TileRect& area, PropKind kind, ItemId item) {
    if (const auto cell = free_cell(area)) place({kind, *cell, item});
  }
  void place(const Prop& prop) {
    if (taken_.add(prop.cell)) level_.props.push_back(prop);
  }

  ItemId weapon(int tier) { return pick(content_.all(ItemKind::weapon, std::min(tier, top_tier))); }
  bool roll(int percent) { return random_.between(1, 100) <= percent; }
  template <class Thing>
  Thing pick(const std::vector<Thing>& things) {
    return things[random_.below(things.size())];
  }

  const Content& content_;
  const GenerationRules& rules_;
  const Plan& plan_;
  const Size& size_;
  int floor_;
  Random random_;
  CellSet taken_;
  Level level_;
  std::vector<Room> rooms_;
};

}  // namespace

Generated generate(const Content& content, const Plan& plan, int floor) {
  if (plan.ruleset == Ruleset::modern) return generate_region(content.under(plan.ruleset), plan, floor);
  return Generator(content, plan, floor).run();
}

}  // namespace parlor::dungeon
