#include "dungeon/io/scores.hpp"

#include <nlohmann/json.hpp>

namespace parlor::dungeon {

using nlohmann::json;

Score score_of(const World& world, PersonId person, const std::string& title) {
  const Progress& progress = world.progress;
  json run{{"won", progress.fate == Fate::won},
           {"floor", progress.floor},
           {"level", world.heroes[0].level},
           {"turns", progress.turn}};
  if (const auto killer = world.killer_name()) run["killer"] = *killer;
  if (world.heroes.size() > 1) run["heroes"] = world.heroes.size();
  if (progress.map != 0) {
    run["map"] = title;
  } else {
    run["seed"] = progress.plan.seed;
    run["difficulty"] = progress.plan.difficulty;
  }
  return {.person = person,
          .points = world.score(),
          .details = run.dump(-1, ' ', false, json::error_handler_t::replace)};
}

std::optional<std::vector<Score>> read_score_list(Bytes content) {
  try {
    const json list = json::parse(content);
    if (list.at("version") != 1) return std::nullopt;
    std::vector<Score> scores;
    for (json run : list.at("runs")) {
      const std::int64_t points = run.at("score");
      run.erase("score");
      scores.push_back({.points = points, .details = run.dump()});
    }
    return scores;
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

}  // namespace parlor::dungeon
