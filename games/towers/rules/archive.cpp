#include "towers/rules/archive.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "towers/shared/codec.hpp"

namespace parlor::towers {

namespace {

using nlohmann::json;

constexpr int scores_version = 1;
constexpr std::size_t scores_kept = 5;

DocumentName scores_document() { return {"tower-scores", "scores"}; }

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
// at the start, in case the room closes before that answer comes.
Archive::Archive(Services& services) : services_(&services), awaited_(services.load(scores_document())) {}

void Archive::keep(const Scenario& scenario, const Scene& scene) {
  if (stage_ != Stage::playing) return;
  const bool unfinished = scene.result == Result::open;
  services_->save(saved_game_document(scenario.mode),
                  unfinished ? write_saved_game(scenario, scene) : Buffer{});
  if (unfinished) return;
  stage_ = Stage::score_due;
  awaited_ = services_->load(scores_document());
}

void Archive::receive(Ticket ticket, const JobResult& result, const Scenario& scenario, const Scene& scene) {
  if (ticket != awaited_) return;
  scores_ = result.value_or(scores_.value_or(Buffer{}));
  write_score(scenario, scene);
}

void Archive::close(const Scenario& scenario, const Scene& scene) {
  keep(scenario, scene);
  write_score(scenario, scene);
}

void Archive::write_score(const Scenario& scenario, const Scene& scene) {
  if (stage_ != Stage::score_due || !scores_) return;
  stage_ = Stage::done;
  if (auto entered = enter_score(*scores_, scenario, scene))
    services_->save(scores_document(), std::move(*entered));
}

}  // namespace parlor::towers
