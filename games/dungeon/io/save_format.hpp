#pragma once

#include "dungeon/sim/content.hpp"
#include "engine/saves.hpp"

namespace parlor::dungeon {

/// A profile has one run in a generated dungeon, and one on each map.
class DungeonSaveFormat final : public SaveFormat {
 public:
  explicit DungeonSaveFormat(SharedContent content) : content_(std::move(content)) {}

  [[nodiscard]] std::string_view save_kind() const override { return "run"; }
  [[nodiscard]] Expected<SaveSlot> slot_for(const Options& options, const Buffer* document) const override;
  [[nodiscard]] SaveIntent intent_of(const Options& options) const override;
  [[nodiscard]] std::optional<SaveSummary> summarize(Bytes content) const override;
  [[nodiscard]] std::optional<std::vector<Score>> read_score_list(std::string_view kind,
                                                                  Bytes content) const override;

 private:
  SharedContent content_;
};

}  // namespace parlor::dungeon
