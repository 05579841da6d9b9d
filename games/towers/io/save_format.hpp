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

/// `document` is a map, a saved game or null.
Expected<Start> start_of(const Rulebook& rules, const Options& options, const Buffer* document, Day day);

/// Of a finished game, on the board of its mode and map.
Score score_of(const Scenario& scenario, const Scene& scene, PersonId player);

/// A profile has one unfinished game for each mode and map.
class TowersSaveFormat final : public SaveFormat {
 public:
  explicit TowersSaveFormat(const Rulebook& rules) : rules_(rules) {}

  [[nodiscard]] std::string_view save_kind() const override { return "tower-game"; }
  [[nodiscard]] Expected<SaveSlot> slot_for(const Options& options, const Buffer* document) const override;
  [[nodiscard]] std::optional<SaveSummary> summarize(Bytes content) const override;
  [[nodiscard]] std::optional<std::vector<Score>> read_score_list(std::string_view kind,
                                                                  Bytes content) const override;

 private:
  const Rulebook& rules_;
};

}  // namespace parlor::towers
