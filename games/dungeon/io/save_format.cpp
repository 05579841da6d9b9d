#include "dungeon/io/save_format.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "dungeon/io/saved_run.hpp"
#include "dungeon/io/scores.hpp"

namespace parlor::dungeon {

namespace {

SaveSlot slot_of_map(std::uint64_t fingerprint) {
  return fingerprint == 0 ? SaveSlot{"dungeon", ""} : SaveSlot{"map", fmt::format("{:016x}", fingerprint)};
}

}  // namespace

Expected<SaveSlot> DungeonSaveFormat::slot_for(const Options& /*options*/, const Buffer* document) const {
  return slot_of_map(document != nullptr ? fingerprint_of(*document) : 0);
}

SaveIntent DungeonSaveFormat::intent_of(const Options& options) const {
  return options.word("run") == "continue" ? SaveIntent::resume : SaveIntent::start_over;
}

std::optional<SaveSummary> DungeonSaveFormat::summarize(Bytes content) const {
  const auto progress = progress_in(content, *content_);
  if (!progress) return std::nullopt;
  const SaveSlot slot = slot_of_map(progress->map);
  nlohmann::json facts{{"mode", slot.mode}, {"turn", progress->turn}, {"floor", progress->floor}};
  if (progress->map == 0) facts["seed"] = progress->plan.seed;
  return SaveSummary{slot, facts.dump()};
}

std::optional<std::vector<Score>> DungeonSaveFormat::read_score_list(std::string_view kind,
                                                                     Bytes content) const {
  return kind == "scores" ? dungeon::read_score_list(content) : std::nullopt;
}

}  // namespace parlor::dungeon
