#include "dungeon/files/scores.hpp"

#include <nlohmann/json.hpp>

namespace parlor::dungeon {

Ranked rank_run(Bytes scores, const World& world, const std::string& title) {
  using nlohmann::json;
  constexpr int version = 1;
  constexpr std::ptrdiff_t runs_kept = 10;

  const json before = json::parse(scores, nullptr, false);
  const bool readable = before.is_object() && before.contains("runs") && before["runs"].is_array();
  json::array_t runs = readable ? before["runs"].get<json::array_t>() : json::array_t();

  const Progress& progress = world.progress;
  json run{{"score", world.score()},
           {"won", progress.fate == Fate::won},
           {"floor", progress.floor},
           {"level", world.hero.level},
           {"turns", progress.turn}};
  if (progress.killer != SpeciesId::none) run["killer"] = world.content()[progress.killer].name;
  if (progress.map != 0) {
    run["map"] = title;
  } else {
    run["seed"] = progress.plan.seed;
    run["difficulty"] = progress.plan.difficulty;
  }

  const auto beaten = std::ranges::find_if(
      runs, [&](const json& other) { return !other.contains("score") || other["score"] < run["score"]; });
  const std::ptrdiff_t place = beaten - runs.begin();
  runs.insert(beaten, run);
  if (std::ssize(runs) > runs_kept) runs.erase(runs.begin() + runs_kept, runs.end());
  const std::string text =
      json{{"version", version}, {"runs", runs}}.dump(-1, ' ', false, json::error_handler_t::replace);
  return {{text.begin(), text.end()}, place < runs_kept ? static_cast<int>(place) + 1 : 0};
}

}  // namespace parlor::dungeon
