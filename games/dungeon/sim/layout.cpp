// Modern's floors are a grid of plots. A few, chosen so that the rest stay connected, are annexes
// with one way in. The rest get a room in the region's style, and are joined by a random spanning tree and
// some loops. A room keeps within its plot, and a corridor within the two that it joins, so the only way into
// an annex is its door.

#include "dungeon/sim/layout.hpp"

namespace parlor::dungeon {

namespace {

constexpr int smallest_plot = SetPiece::side + 3;
constexpr int fewest_plots = 3;

class LayoutBuilder {
 public:
  LayoutBuilder(Layout layout, int cells, Random& random)
      : layout_(layout),
        random_(random),
        count_(std::max(fewest_plots, cells / smallest_plot)),
        side_(std::max(smallest_plot, cells / count_)),
        plots_({{0, 0}, {count_ - 1, count_ - 1}}),
        plan_{.open = CellSet({{0, 0}, {count_ * side_ - 1, count_ * side_ - 1}}),
              .ground = {count_ * side_, count_ * side_}},
        rooms_(count_, count_) {
    for (const TilePos plot : plots_.bounds()) plots_.add(plot);
  }

  FloorPlan run(std::size_t annexes_wanted) {
    const TilePos start{random_.between(0, 1) * (count_ - 1), random_.between(0, count_ - 1)};
    const auto annexes = choose_annexes(start, annexes_wanted);
    std::vector<TilePos> order;
    for (const TilePos plot : plots_.bounds()) {
      if (plots_.has(plot)) order.push_back(plot);
    }
    std::ranges::stable_sort(order, {}, [&](TilePos plot) { return steps_between(plot, start); });
    for (const TilePos plot : order) plan_.rooms.push_back(rooms_[plot] = dig_room(area_of(plot).grown(-1)));
    join_rooms(start);
    for (const TilePos plot : annexes) dig_annex(plot);
    if (layout_ == Layout::rooms) hang_doors();
    fill_pockets();
    return std::move(plan_);
  }

 private:
  [[nodiscard]] TileRect area_of(TilePos plot) const {
    const TilePos corner{plot.x * side_, plot.y * side_};
    return {corner, corner + TilePos{side_ - 1, side_ - 1}};
  }
  bool chance(int percent) { return random_.between(1, 100) <= percent; }

  std::vector<TilePos> choose_annexes(TilePos start, std::size_t wanted) {
    std::vector<TilePos> candidates;
    for (const TilePos plot : plots_.bounds()) {
      if (plot != start) candidates.push_back(plot);
    }
    random_.shuffle(candidates);
    const auto farthest =
        std::ranges::max_element(candidates, {}, [&](TilePos plot) { return steps_between(plot, start); });
    std::iter_swap(candidates.begin(), farthest);
    std::vector<TilePos> chosen;
    const auto has_neighbour = [&](TilePos plot) {
      return std::ranges::any_of(beside(plot), [&](TilePos next) { return plots_.has(next); });
    };
    for (const TilePos plot : candidates) {
      if (chosen.size() == std::min<std::size_t>(wanted, count_ * count_ / 2)) break;
      plots_.remove(plot);
      chosen.push_back(plot);
      if (reachable_from(plots_, start) == plots_ && std::ranges::all_of(chosen, has_neighbour)) continue;
      plots_.add(plot);
      chosen.pop_back();
    }
    return chosen;
  }

  TileRect dig_room(const TileRect& most) {
    TileRect room = most;
    if (layout_ == Layout::rooms) {
      room = {most.min + TilePos{random_.between(0, 2), random_.between(0, 2)},
              most.max - TilePos{random_.between(1, 2), random_.between(1, 2)}};
    }
    const TilePos centre = centre_of(room);
    const int radius = room.width() / 2 - 1;
    for (const TilePos cell : room) {
      if (layout_ == Layout::caves && !within(centre, cell, radius - 2)) continue;
      const TilePos gap = cell - centre;
      if (layout_ == Layout::halls && std::abs(gap.x) == 3 && std::abs(gap.y) == 3) continue;
      plan_.open.add(cell);
      if (layout_ == Layout::islands && !within(centre, cell, radius)) plan_.ground[cell] = Ground::chasm;
    }
    for (int lobe = 0; layout_ == Layout::caves && lobe < 7; ++lobe) {
      const TilePos middle = centre + TilePos{random_.between(-3, 3), random_.between(-3, 3)};
      for (const TilePos cell : around(middle, 2).clipped_to(room)) {
        if (within(middle, cell, 2)) plan_.open.add(cell);
      }
    }
    return room;
  }

  void dig(TilePos cell) {
    plan_.open.add(cell);
    plan_.ground[cell] = Ground::plain;
  }

  void dig_line(TilePos from, TilePos to) {
    for (dig(from); from != to; dig(from)) from = from + ahead(facing_toward(from, to));
  }

  /// It crosses between the plots at right angles, near the middle of their border.
  void dig_corridor(TilePos plot, TilePos other) {
    const TilePos from = centre_of(rooms_[plot]);
    const TilePos to = centre_of(rooms_[other]);
    const bool across = plot.y == other.y;
    const TilePos aside = across ? TilePos{0, 1} : TilePos{1, 0};
    const TilePos bend = across ? TilePos{to.x, from.y} : TilePos{from.x, to.y};
    dig_line(from, bend);
    dig_line(bend, to);
    if (layout_ == Layout::halls || (layout_ == Layout::islands && chance(50)))
      dig_line(from + aside, bend + aside);
    if (layout_ == Layout::halls) dig_line(from - aside, bend - aside);
    for (TilePos cell = from; layout_ == Layout::caves && cell != bend;
         cell = cell + ahead(facing_toward(cell, bend))) {
      if (chance(70)) dig(chance(50) ? cell + aside : cell - aside);
    }
  }

  /// Prim's algorithm with random weights. A link that it does not need may be dug anyway, as a loop.
  void join_rooms(TilePos start) {
    CellSet joined(plots_.bounds());
    std::vector<std::pair<TilePos, TilePos>> links;
    const auto add = [&](TilePos plot) {
      joined.add(plot);
      for (const TilePos next : beside(plot)) {
        if (plots_.has(next) && !joined.has(next)) links.emplace_back(plot, next);
      }
    };
    for (add(start); !links.empty();) {
      std::swap(links[random_.below(links.size())], links.back());
      const auto [from, to] = links.back();
      links.pop_back();
      if (!joined.has(to) || chance(layout_ == Layout::halls ? 60 : 35)) dig_corridor(from, to);
      if (!joined.has(to)) add(to);
    }
  }

  void dig_annex(TilePos plot) {
    std::vector<Facing> ways;
    for (const Facing facing : facings) {
      if (plots_.has(plot + ahead(facing))) ways.push_back(facing);
    }
    const Facing way = ways[random_.below(ways.size())];
    const TilePos centre = centre_of(area_of(plot));
    const TileRect area = around(centre, SetPiece::side / 2);
    for (const TilePos cell : area) dig(cell);
    const TilePos bend = centre_of(area_of(plot + ahead(way)));
    dig_line(centre, bend);
    dig_line(bend, centre_of(rooms_[plot + ahead(way)]));
    plan_.annexes.push_back({area, centre + turned({SetPiece::side / 2 + 1, 0}, way)});
  }

  void hang_doors() {
    for (const TileRect& room : plan_.rooms) {
      for (const TilePos cell : room.grown(1)) {
        const auto is_open = [&](Facing facing) { return plan_.open.has(cell + ahead(facing)); };
        const bool is_doorway = is_open(Facing::up) == is_open(Facing::down) &&
                                is_open(Facing::left) == is_open(Facing::right) &&
                                is_open(Facing::up) != is_open(Facing::left);
        const auto is_door = [&](TilePos next) {
          return plan_.ground.contains(next) && plan_.ground[next] == Ground::door;
        };
        if (!room.contains(cell) && plan_.open.has(cell) && is_doorway &&
            std::ranges::none_of(beside(cell), is_door) && chance(70))
          plan_.ground[cell] = Ground::door;
      }
    }
  }

  /// Lobes of a cave may not touch the rest.
  void fill_pockets() { plan_.open = reachable_from(plan_.open, centre_of(plan_.rooms.front())); }

  Layout layout_;
  Random& random_;
  int count_;
  int side_;
  CellSet plots_;  ///< Those that are not annexes.
  FloorPlan plan_;
  Grid<TileRect> rooms_;
};

}  // namespace

FloorPlan lay_out(Layout layout, int cells, std::size_t annexes_wanted, Random& random) {
  return LayoutBuilder(layout, cells, random).run(annexes_wanted);
}

}  // namespace parlor::dungeon
