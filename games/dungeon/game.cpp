#include "dungeon/game.hpp"

#include "dungeon/data/starter.hpp"
#include "dungeon/io/content_file.hpp"
#include "dungeon/io/map_kind.hpp"
#include "dungeon/io/save_format.hpp"
#include "dungeon/io/saved_run.hpp"
#include "dungeon/match.hpp"

namespace parlor::dungeon {

namespace {

class DungeonGame final : public Game {
 public:
  explicit DungeonGame(SharedContent content) : content_(std::move(content)) {}

  [[nodiscard]] std::string_view id() const override { return "dungeon"; }
  [[nodiscard]] std::string_view title() const override { return "Undefined Behaviour"; }

  [[nodiscard]] std::vector<OptionSpec> options() const override {
    auto specs = plan_options(*content_);
    specs.push_back({.key = "run", .fallback = "continue", .choices = {"continue", "new"}});
    return specs;
  }

  [[nodiscard]] Seating seating(const Options& options) const override {
    return DungeonMatch::seating(options);
  }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& services) const override {
    return std::make_unique<DungeonMatch>(content_, setup, services);
  }

  [[nodiscard]] MatchLabel label(const MatchSetup& setup) const override {
    if (setup.document) return {{"map", ""}};
    const auto saved = setup.save ? progress_in(setup.save->content) : std::nullopt;
    const Plan plan = saved ? saved->plan : plan_from(setup.options, setup.seed);
    return {{"seed", std::to_string(plan.seed)}, {"difficulty", plan.difficulty}};
  }

  /// A lobby asks about a saved run when it starts, so it has no use for "run".
  [[nodiscard]] std::vector<std::string> fixed_options(const Options& options,
                                                       const Buffer* document) const override {
    if (document != nullptr) return {"run", "map", "ruleset", "size", "difficulty", "floors", "theme"};
    if (options.word("ruleset") == "classic") return {"run", "class"};
    return {"run"};
  }

  [[nodiscard]] GameTraits traits(const Options& /*options*/) const override {
    return {.minutes = 20, .cooperative = true, .secret_map = true};
  }

  [[nodiscard]] std::vector<std::string> leaderboards() const override { return {"daily", "random"}; }
  /// The daily dungeon's seed is the date.
  [[nodiscard]] std::optional<std::string> leaderboard_for(const Options& chosen, Day day) const override {
    const auto seed = chosen.number("seed");
    if (!chosen.are_usual(options(), {"seed", "run", "class"}) || (seed && seed != date_number(day)))
      return std::nullopt;
    return seed ? "daily" : "random";
  }
  [[nodiscard]] std::span<const EmbeddedFile> starter_pack() const override { return starter_files; }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& file) const override {
    return game_from<DungeonGame>(read_content(file));
  }

  [[nodiscard]] int replay_codec() const override { return record_version; }
  [[nodiscard]] const SaveFormat* save_format() const override { return &format_; }
  [[nodiscard]] bool has_slow_steps() const override { return true; }
  [[nodiscard]] std::vector<FileKind> file_kinds() const override { return {map_file_kind(content_)}; }

 private:
  SharedContent content_;
  DungeonSaveFormat format_;
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<DungeonGame>(default_content()); }

}  // namespace parlor::dungeon
