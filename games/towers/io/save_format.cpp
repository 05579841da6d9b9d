#include "towers/io/save_format.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "towers/errors.hpp"
#include "towers/io/map_file.hpp"
#include "towers/io/rules_file.hpp"
#include "towers/sim/daily_map.hpp"

namespace parlor::towers {

namespace {

using nlohmann::json;

SaveSlot slot_of(const Scenario& scenario) {
  return {std::string(mode_names[index(scenario.mode)]), scenario.map_id};
}

std::string board_of(const SaveSlot& slot) { return slot.mode + "/" + slot.map; }

std::string json_text(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace

Mode mode_of(const Options& options) {
  return static_cast<Mode>(std::ranges::find(mode_names, options.word("mode")) - mode_names.begin());
}

std::string score_board(Mode mode, std::string_view map_id, Difficulty difficulty) {
  const std::string board = board_of({std::string(mode_names[index(mode)]), std::string(map_id)});
  return difficulty == Difficulty::normal ? board
                                          : board + "/" + std::string(difficulty_names[index(difficulty)]);
}

Expected<Start> start_of(const Rulebook& rules, const Options& options, const Buffer* document, Day day) {
  const Mode mode = mode_of(options);
  const auto difficulty = static_cast<Difficulty>(
      std::ranges::find(difficulty_names, options.word("difficulty")) - difficulty_names.begin());
  if (document == nullptr && options.word("map") == daily_map_id) return Start{rules.scenario(mode, day)};
  if (document == nullptr) return Start{rules.scenario(mode, options.word("map"), difficulty)};
  auto map = read_map_file(text_of(*document));
  if (!map) {
    auto saved = read_saved_game(*document);
    if (!saved || !saved->match_info) return std::unexpected(errors::not_a_map_or_save());
    if (mode != Mode::versus) return Start{std::move(saved->match_info->scenario), std::move(saved->scene())};
    map = std::move(saved->match_info->scenario.map);
  }
  auto scenario = rules.scenario(mode, std::move(*map), difficulty);
  if (!scenario) return std::unexpected(unknown_enemy(scenario.error(), rules.endless.enemies));
  return Start{std::move(*scenario)};
}

Score score_of(const Scenario& scenario, const Scene& scene, PersonId player) {
  json names = json::array();
  for (const Player& one : scene.players) {
    if (one.funded) names.push_back(one.name);
  }
  return {.person = player,
          .board = score_board(scenario.mode, scenario.map_id, scenario.difficulty),
          .points = scene.score,
          .stars = stars_of(scenario, scene),
          .details = json_text({{"title", scenario.map.title()},
                                {"won", scene.result == Result::won},
                                {"wave", scene.waves_begun},
                                {"names", names}})};
}

Expected<SaveSlot> TowersSaveFormat::slot_for(const Options& options, const Buffer* document) const {
  const auto start = start_of(rules_, options, document, Day{});
  if (!start) return std::unexpected(start.error());
  return slot_of(start->scenario);
}

OptionValues TowersSaveFormat::options_of(Bytes content) const {
  const auto saved = read_saved_game(content);
  if (!saved || !saved->match_info) return {};
  const Scenario& scenario = saved->match_info->scenario;
  return {{"mode", std::string(mode_names[index(scenario.mode)])},
          {"difficulty", std::string(difficulty_names[index(scenario.difficulty)])}};
}

std::optional<SaveSummary> TowersSaveFormat::summarize(Bytes content) const {
  const auto saved = read_saved_game(content);
  if (!saved || !saved->match_info) return std::nullopt;
  const Scenario& scenario = saved->match_info->scenario;
  const SaveSlot slot = slot_of(scenario);
  return SaveSummary{slot, json_text({{"mode", slot.mode},
                                      {"map", slot.map},
                                      {"title", scenario.map.title()},
                                      {"difficulty", difficulty_names[index(scenario.difficulty)]},
                                      {"wave", saved->scene().waves_begun},
                                      {"castle", saved->scene().castle},
                                      {"towers", saved->scene().towers.size()}})};
}

std::optional<std::vector<Score>> TowersSaveFormat::read_score_list(std::string_view kind,
                                                                    Bytes content) const {
  try {
    const json list = json::parse(text_of(content));
    if (kind != "tower-scores" || list.at("version") != 1) return std::nullopt;
    std::vector<Score> scores;
    for (const json& board : list.at("boards")) {
      // The old list has only a board's highest star count, so that goes to its best score.
      int stars = board.at("stars");
      for (json entry : board.at("best")) {
        const std::int64_t points = entry.at("score");
        entry.erase("score");
        entry["title"] = board.at("title");
        scores.push_back({.board = board_of({board.at("mode"), board.at("map")}),
                          .points = points,
                          .stars = std::exchange(stars, 0),
                          .details = json_text(entry)});
      }
    }
    return scores;
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

}  // namespace parlor::towers
