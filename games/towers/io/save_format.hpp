#pragma once

#include "engine/saves.hpp"
#include "towers/shared/codec.hpp"
#include "towers/sim/rulebook.hpp"

namespace parlor::towers {

/// What a room plays: a new game, or the position in a saved game that it was made with.
struct Start {
  Scenario scenario;
  std::optional<Scene> scene;
};

Mode mode_of(const Options& options);
std::string score_board(Mode mode, std::string_view map_id, Difficulty difficulty);

/// `document` is a map, a saved game or null. Versus takes only a saved game's map.
Expected<Start> start_of(const Rulebook& rules, const Options& options, const Buffer* document, Day day);

/// Of a finished game, on the board of its mode, map and difficulty.
Score score_of(const Scenario& scenario, const Scene& scene, PersonId player);

/// A profile has one unfinished game for each mode and map.
class TowersSaveFormat final : public SaveFormat {
 public:
  explicit TowersSaveFormat(const Rulebook& rules) : rules_(rules) {}

  [[nodiscard]] std::string_view save_kind() const override { return "tower-game"; }
  [[nodiscard]] Expected<SaveSlot> slot_for(const Options& options, const Buffer* document) const override;
  [[nodiscard]] bool is_saved(const Options& options) const override {
    return mode_of(options) != Mode::versus;
  }
  [[nodiscard]] OptionValues options_of(Bytes content) const override;
  [[nodiscard]] std::optional<SaveSummary> summarize(Bytes content) const override;
  [[nodiscard]] std::optional<std::vector<Score>> read_score_list(std::string_view kind,
                                                                  Bytes content) const override;

 private:
  const Rulebook& rules_;
};

}  // namespace parlor::towers
