#include "towers/game.hpp"

#include "core/mapped.hpp"
#include "towers/data/starter.hpp"
#include "towers/errors.hpp"
#include "towers/io/map_file.hpp"
#include "towers/io/rules_file.hpp"
#include "towers/io/save_format.hpp"
#include "towers/match.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/sim/daily_map.hpp"

namespace parlor::towers {

namespace {

constexpr std::string_view idle = "idle";

/// A resumed game starts paused, with every player absent.
World open_world(Start start, std::uint64_t seed) {
  if (!start.scene) return {std::move(start.scenario), seed};
  World world(std::move(start.scenario), std::move(*start.scene), seed);
  world.paused = true;
  for (Player& player : world.players) player.present = false;
  return world;
}

const Buffer* source_of(const MatchSetup& setup) {
  return setup.save ? &setup.save->content : setup.document.get();
}

/// Under `parlor simulate`, the seed counts the days from 1970.
Day day_of(const MatchSetup& setup) {
  constexpr std::uint64_t days = 100'000;
  return setup.day.value_or(Day(std::chrono::days(setup.seed % days)));
}

class TowersGame final : public Game {
 public:
  explicit TowersGame(Rulebook rules) : rules_(std::move(rules)) {}

  [[nodiscard]] std::string_view id() const override { return "towers"; }
  [[nodiscard]] std::string_view title() const override { return "Tower Defense"; }

  [[nodiscard]] std::vector<OptionSpec> options() const override {
    std::vector<std::string> maps = mapped(rules_.campaign, std::mem_fn(&Scenario::map_id));
    maps.emplace_back(daily_map_id);
    std::vector<std::string> bots{std::string(idle)};
    for (const TowerKind& kind : rules_.endless.towers) {
      if (kind.levels.front().damage > 0) bots.push_back(kind.id);
    }
    return {{.key = "mode", .fallback = "classic", .choices = {mode_names.begin(), mode_names.end()}},
            {.key = "map", .fallback = maps.front(), .choices = maps},
            // For `parlor simulate`: the bot builds nothing, or only income and this tower.
            {.key = "bot", .choices = bots}};
  }

  [[nodiscard]] Seating seating(const Options& /*options*/) const override { return TowersMatch::seating; }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& services) const override {
    auto start = start_of(rules_, setup.options, source_of(setup), day_of(setup));
    if (!start) return std::unexpected(start.error());
    if (!setup.save && setup.ignores_progress) start->scene.reset();
    const std::string& bot = setup.options.word("bot");
    const BotOptions bot_options{
        .income_plan = rules_.income_plan(start->scenario.mode), .only = bot, .idle = bot == idle};
    if (rules_.limits_crowds && !start->scene && !CrowdLimits::fits(start->scenario.map))
      return std::unexpected(errors::map_too_large_for_pack(CrowdLimits::tiles));
    World world = open_world(std::move(*start), setup.seed);
    if (rules_.limits_crowds) world.most_enemies = CrowdLimits::enemies;
    return std::make_unique<TowersMatch>(std::move(world), bot_options, setup, services);
  }

  [[nodiscard]] MatchLabel label(const MatchSetup& setup) const override {
    const auto start = start_of(rules_, setup.options, source_of(setup), day_of(setup));
    if (!start) return {};
    const Scenario& scenario = start->scenario;
    const bool built_in =
        scenario.map_id == daily_map_id ||
        std::ranges::find(built_in_maps(), scenario.map_id, &BuiltInMap::id) != built_in_maps().end();
    return {{"map", built_in ? scenario.map_id : scenario.map.title()},
            {"mode", std::string(mode_names[index(scenario.mode)])}};
  }

  [[nodiscard]] std::vector<std::string> fixed_options(const Options& /*options*/,
                                                       const Buffer* document) const override {
    if (document == nullptr) return {};
    if (read_map_file(text_of(*document))) return {"map"};
    return {"map", "mode"};
  }

  [[nodiscard]] GameTraits traits() const override { return {.minutes = 3, .cooperative = true}; }

  [[nodiscard]] std::vector<std::string> leaderboards() const override {
    return {"daily", "endless", "classic"};
  }
  [[nodiscard]] std::optional<std::string> leaderboard_for(const Options& chosen,
                                                           Day /*day*/) const override {
    const std::string& mode = chosen.word("mode");
    if (mode == "campaign") return chosen.word("map") == daily_map_id ? std::optional("daily") : std::nullopt;
    return chosen.are_usual(options(), {"mode"}) ? std::optional(mode) : std::nullopt;
  }
  [[nodiscard]] std::span<const EmbeddedFile> starter_pack() const override { return starter_files; }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& file) const override {
    return game_from<TowersGame>(read_rules(file));
  }

  [[nodiscard]] int replay_codec() const override { return codec_version; }
  [[nodiscard]] const SaveFormat* save_format() const override { return &format_; }
  [[nodiscard]] std::vector<FileKind> file_kinds() const override { return {map_file_kind()}; }

 private:
  Rulebook rules_;
  TowersSaveFormat format_{rules_};
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<TowersGame>(default_rules()); }

}  // namespace parlor::towers
