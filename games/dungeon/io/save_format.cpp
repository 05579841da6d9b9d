#include "dungeon/io/save_format.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "dungeon/io/saved_run.hpp"
#include "dungeon/io/scores.hpp"

namespace parlor::dungeon {

namespace {

SaveSlot slot_of_run(std::uint64_t fingerprint, std::int64_t heroes) {
  const std::string map = fingerprint == 0 ? "" : fmt::format("{:016x}", fingerprint);
  if (heroes > 1) return {fmt::format("party{}", heroes), map};
  return {fingerprint == 0 ? "dungeon" : "map", map};
}

}  // namespace

Expected<SaveSlot> DungeonSaveFormat::slot_for(const Options& options, const Buffer* document) const {
  return slot_of_run(document != nullptr ? fingerprint_of(*document) : 0, options.number("heroes").value());
}

OptionValues DungeonSaveFormat::options_of(Bytes content) const {
  const auto progress = progress_in(content);
  return progress ? OptionValues{{"heroes", std::to_string(progress->plan.heroes)}} : OptionValues();
}

SaveIntent DungeonSaveFormat::intent_of(const Options& options) const {
  return options.word("run") == "continue" ? SaveIntent::resume : SaveIntent::start_over;
}

std::optional<SaveSummary> DungeonSaveFormat::summarize(Bytes content) const {
  const auto progress = progress_in(content);
  if (!progress) return std::nullopt;
  const SaveSlot slot = slot_of_run(progress->map, progress->plan.heroes);
  nlohmann::json facts{
      {"mode", progress->map == 0 ? "dungeon" : "map"}, {"turn", progress->turn}, {"floor", progress->floor}};
  if (progress->plan.heroes > 1) facts["heroes"] = progress->plan.heroes;
  if (progress->map == 0) facts["seed"] = progress->plan.seed;
  return SaveSummary{slot, facts.dump()};
}

std::optional<std::vector<Score>> DungeonSaveFormat::read_score_list(std::string_view kind,
                                                                     Bytes content) const {
  return kind == "scores" ? dungeon::read_score_list(content) : std::nullopt;
}

}  // namespace parlor::dungeon
