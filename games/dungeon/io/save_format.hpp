#pragma once

#include "engine/saves.hpp"

namespace parlor::dungeon {

/// A profile has one run in a generated dungeon, and one on each map, for each size of party.
class DungeonSaveFormat final : public SaveFormat {
 public:
  [[nodiscard]] std::string_view save_kind() const override { return "run"; }
  [[nodiscard]] Expected<SaveSlot> slot_for(const Options& options, const Buffer* document) const override;
  [[nodiscard]] OptionValues options_of(Bytes content) const override;
  [[nodiscard]] SaveIntent intent_of(const Options& options) const override;
  [[nodiscard]] std::optional<SaveSummary> summarize(Bytes content) const override;
  [[nodiscard]] std::optional<std::vector<Score>> read_score_list(std::string_view kind,
                                                                  Bytes content) const override;
};

}  // namespace parlor::dungeon
