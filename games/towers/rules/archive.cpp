#include "towers/rules/archive.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "towers/shared/codec.hpp"

namespace parlor::towers {

namespace {

using nlohmann::json;

constexpr int scores_version = 1;
constexpr std::size_t scores_kept = 5;

/// One for each mode, so that a quick game of Classic does not displace a long one.
DocumentName saved_game_document(Mode mode) { return {"tower-game", std::string(mode_names[index(mode)])}; }

json& board_for(json& boards, const Scenario& scenario) {
  const std::string mode(mode_names[index(scenario.mode)]);
  for (json& board : boards) {
    if (board.at("mode") == mode && board.at("map") == scenario.map_id) return board;
  }
  return boards.emplace_back(
      json{{"mode", mode}, {"map", scenario.map_id}, {"stars", 0}, {"best", json::array()}});
}

void enter(json& board, const Scenario& scenario, const Scene& scene) {
  json names = json::array();
  for (const Player& player : scene.players) {
    if (player.funded) names.push_back(player.name);
  }
  board["title"] = scenario.map.title();
  board["stars"] = std::max(board.at("stars").get<int>(), stars_of(scenario, scene));
  auto& best = board.at("best").get_ref<json::array_t&>();
  const auto beaten =
      std::ranges::find_if(best, [&](const json& one) { return one.at("score") < scene.score; });
  best.insert(beaten, json{{"score", scene.score},
                           {"won", scene.result == Result::won},
                           {"wave", scene.waves_begun},
                           {"names", names}});
  if (best.size() > scores_kept) best.resize(scores_kept);
}

}  // namespace

std::optional<Buffer> enter_score(Bytes kept, const Scenario& scenario, const Scene& scene) {
  try {
    json scores = kept.empty() ? json{{"version", scores_version}, {"boards", json::array()}}
                               : json::parse(text_of(kept));
    if (scores.at("version") != scores_version) return std::nullopt;
    enter(board_for(scores.at("boards"), scenario), scenario, scene);
    const std::string text = scores.dump(-1, ' ', false, json::error_handler_t::replace);
    return Buffer(text.begin(), text.end());
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

// The scores are read at the end, since another room may have added to them meanwhile. They are also read
// here, in case the room closes before that answer comes.
void Archive::enrol(PlayerId player, std::optional<PersonId> person) {
  if (ending_) return;
  const DocumentName document{"tower-scores", "scores", person};
  scorers_[player] = {.document = document, .awaited = services_->load(document)};
}

void Archive::strike_off(PlayerId player) {
  if (!ending_) scorers_.erase(player);
}

void Archive::keep(const Scenario& scenario, const Scene& scene) {
  if (ending_) return;
  if (scene.result != Result::open) ending_ = scene;
  services_->save(saved_game_document(scenario.mode), ending_ ? Buffer{} : write_saved_game(scenario, scene));
  if (!ending_) return;
  for (auto& [player, scorer] : scorers_) scorer.awaited = services_->load(scorer.document);
}

void Archive::receive(Ticket ticket, const JobResult& result, const Scenario& scenario) {
  const auto entry =
      std::ranges::find_if(scorers_, [&](const auto& one) { return one.second.awaited == ticket; });
  if (entry == scorers_.end()) return;
  Scorer& scorer = entry->second;
  scorer.scores = result.value_or(scorer.scores.value_or(Buffer{}));
  if (!ending_) return;
  write_score(scorer, scenario, *ending_);
  scorers_.erase(entry);
}

void Archive::close(const Scenario& scenario, const Scene& scene) {
  keep(scenario, scene);
  if (!ending_) return;
  for (const auto& [player, scorer] : std::exchange(scorers_, {})) write_score(scorer, scenario, *ending_);
}

void Archive::write_score(const Scorer& scorer, const Scenario& scenario, const Scene& ending) {
  if (!scorer.scores) return;
  if (auto entered = enter_score(*scorer.scores, scenario, ending))
    services_->save(scorer.document, std::move(*entered));
}

}  // namespace parlor::towers
