#include "calabash/io/scenarios.hpp"

#include "calabash/errors.hpp"
#include "calabash/io/times.hpp"
#include "core/mapped.hpp"

namespace parlor::calabash {

namespace {

const KindTable arena_table{.group = "arenas", .max_added = 12, .has_art = false};
constexpr auto scenery_names =
    std::to_array<std::string_view>({"field", "meadow", "grove", "pool", "cave", "furnace"});
/// Leaves room for both squads.
constexpr int most_obstacles = 120;
constexpr std::size_t most_phases = 4;

TerrainRules read_terrain(const ContentValue& table, const ContentValue& peach) {
  return {.wading = table["wading"].real(1, 4),
          .soaked = read_time(table["soaked"], 1.5F, 30),
          .lava = table["lava"].whole(1, 200),
          .spotting = table["spotting"].real(1.5F, 25),
          .revealed = read_time(table["revealed"], 0.5F, 30),
          .peach_heal = peach["heal"].whole(0, 1000),
          .peach_power = peach["power"].whole(0, 200),
          .peach_time = read_time(peach["time"], 0.1F, 30),
          .peach_regrows = read_time(peach["regrows"], 5, 600)};
}

GoalRules read_goal(const ContentValue& table) {
  GoalRules goal{.radius = table["radius"].real(1, 6), .hold = read_time(table["hold"], 1, 600)};
  for (const Side side : both_sides)
    goal.returns[index(side)] = read_time(table["returns"][side_names[index(side)]], 1, 60);
  return goal;
}

Arena read_arena(const ContentValue& table) {
  Arena arena{table.name(), table["scenery"].choice<std::uint8_t>(scenery_names)};
  for (int y = 0; const ContentValue& row : table["rows"].list(field.height(), field.height())) {
    std::string letters = row.word();
    std::erase(letters, ' ');
    if (letters.size() != field.width() || letters.find_first_not_of(tile_letters) != std::string::npos) {
      row.refuse(errors::bad_arena_row({.count = field.width(), .letters = std::string(tile_letters)}));
    } else if (y < field.height()) {
      for (int x = 0; x < field.width(); ++x)
        arena.terrain[{x, y}] = static_cast<Tile>(tile_letters.find(letters[x]));
    }
    ++y;
  }
  const auto obstructs = [](Tile tile) { return is_solid(tile) || tile == Tile::lava; };
  if (std::ranges::count_if(arena.terrain.tiles, obstructs) > most_obstacles)
    table["rows"].refuse(errors::arena_too_full(most_obstacles));
  return arena;
}

/// A chapter names places in the squads by their built-in units, whichever units a pack has put there.
class Roles {
 public:
  Roles(const ContentValue& file, Side side)
      : side_(side),
        ids_(mapped(file[side_names[index(side)]]["units"].members(),
                    [](const ContentValue& unit) { return unit.name(); })) {}

  [[nodiscard]] UnitId one(const ContentValue& name) const { return squad_of(side_)[name.one_of(ids_)]; }
  [[nodiscard]] std::vector<UnitId> all(const ContentValue& names, std::size_t least) const {
    return mapped(names.list(least, squad_size), [this](const ContentValue& name) { return one(name); });
  }

 private:
  Side side_;
  std::vector<std::string> ids_;
};

Boss read_boss(const ContentValue& table, const Roles& monsters) {
  const auto read_phase = [&](const ContentValue& phase) {
    return BossPhase{phase["below"].real(0.05F, 0.95F), monsters.all(phase["summons"], 0),
                     phase["haste"].whole(0, 200)};
  };
  return {monsters.one(table["unit"]), table["health"].whole(1, 5000),
          mapped(table["phases"].rows(most_phases), read_phase)};
}

}  // namespace

void read_scenarios(const ContentValue& file, Rules& rules) {
  rules.terrain = read_terrain(file["terrain"], file["peach"]);
  rules.goals[index(Goal::shrine)] = read_goal(file["goals"]["shrine"]);
  rules.goals[index(Goal::rescue)] = read_goal(file["goals"]["rescue"]);
  rules.goals[index(Goal::rescue)].pace = read_time(file["goals"]["rescue"]["step"], 0.2F, 30);
  rules.arenas = mapped(file["arenas"].kinds(arena_table), read_arena);

  const auto arenas = mapped(rules.arenas, std::mem_fn(&Arena::id));
  const Roles heroes(file, Side::calabash);
  const Roles monsters(file, Side::monsters);
  for (const ContentValue& table : file["chapters"].members()) {
    Chapter chapter{.arena = table["arena"].one_of(arenas),
                    .goal = table["goal"].choice<Goal>(goal_names),
                    .star = heroes.one(table["star"]),
                    .cast = heroes.all(table["friends"], 0),
                    .foe_health = table["foe_health"].real(0.1F, 3)};
    std::ranges::copy(monsters.all(table["foes"], 1), std::back_inserter(chapter.cast));
    for (const ContentValue& boss : table["bosses"].rows(2))
      chapter.bosses.push_back(read_boss(boss, monsters));
    rules.chapters.push_back(std::move(chapter));
  }
}

}  // namespace parlor::calabash
