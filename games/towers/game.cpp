#include "towers/game.hpp"

#include <nlohmann/json.hpp>

#include "core/mapped.hpp"
#include "engine/campaign.hpp"
#include "towers/bots/trial.hpp"
#include "towers/data/starter.hpp"
#include "towers/errors.hpp"
#include "towers/io/map_file.hpp"
#include "towers/io/progress.hpp"
#include "towers/io/rules_file.hpp"
#include "towers/io/save_format.hpp"
#include "towers/match.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/sim/daily_map.hpp"
#include "towers/versus_match.hpp"

namespace parlor::towers {

namespace {

constexpr std::string_view idle = "idle";
constexpr std::string_view never_sends = "never";
constexpr std::string_view always_sends = "always";

Seating seating_of(const Options& options) {
  if (mode_of(options) != Mode::versus) return TowersMatch::seating_for(mode_of(options));
  return VersusMatch::seating_for(static_cast<int>(options.number("players").value_or(2)),
                                  static_cast<int>(options.number("team_size").value_or(1)));
}

void limit_crowds(World& world, std::size_t boards) {
  world.most_enemies = CrowdLimits::enemies / boards;
  world.most_soldiers = CrowdLimits::soldiers / boards;
}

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

class TowersGame final : public Game, public Campaign {
 public:
  explicit TowersGame(Rulebook rules) : rules_(std::move(rules)) {}

  [[nodiscard]] std::string_view id() const override { return "towers"; }
  [[nodiscard]] std::string_view title() const override { return "Tower Defense"; }

  [[nodiscard]] std::vector<OptionSpec> options() const override {
    std::vector<std::string> maps = mapped(rules_.campaign, std::mem_fn(&Mission::id));
    maps.emplace_back(daily_map_id);
    std::vector<std::string> bots{std::string(idle), std::string(never_sends), std::string(always_sends)};
    std::vector<std::string> branches;
    for (const TowerKind& kind : rules_.endless.towers) {
      if (kind.levels.front().income == 0 || kind.levels.front().attack.exists()) bots.push_back(kind.id);
      for (const TowerLevel& level : kind.levels) {
        if (!level.branch.empty() && std::ranges::count(branches, level.branch) == 0)
          branches.push_back(level.branch);
      }
    }
    return {{.key = "mode", .fallback = "classic", .choices = {mode_names.begin(), mode_names.end()}},
            {.key = "map", .fallback = maps.front(), .choices = maps},
            {.key = "difficulty",
             .fallback = "normal",
             .choices = {difficulty_names.begin(), difficulty_names.end()}},
            {.key = "players", .fallback = "2", .min = 2, .max = most_players},
            {.key = "team_size", .fallback = "1", .min = 1, .max = most_players / 2},
            // For `parlor simulate`: how the bot is held back, and a branch that it never takes.
            {.key = "bot", .choices = bots},
            {.key = "without", .choices = branches}};
  }

  [[nodiscard]] Seating seating(const Options& options) const override { return seating_of(options); }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& services) const override {
    auto start = start_of(rules_, setup.options, source_of(setup), day_of(setup));
    if (!start) return std::unexpected(start.error());
    if (!setup.save && setup.ignores_progress) start->scene.reset();
    if (rules_.limits_crowds && !start->scene && !CrowdLimits::fits(start->scenario.map))
      return std::unexpected(errors::map_too_large_for_pack(CrowdLimits::tiles));
    if (start->scenario.mode == Mode::versus) return start_versus(start->scenario, setup);
    return start_defence(std::move(*start), setup, services);
  }

  [[nodiscard]] MatchLabel label(const MatchSetup& setup) const override {
    const auto start = start_of(rules_, setup.options, source_of(setup), day_of(setup));
    if (!start) return {};
    const Scenario& scenario = start->scenario;
    const bool built_in =
        scenario.map_id == daily_map_id ||
        std::ranges::find(built_in_maps(), scenario.map_id, &BuiltInMap::id) != built_in_maps().end();
    MatchLabel label{{"map", built_in ? scenario.map_id : scenario.map.title()},
                     {"mode", std::string(mode_names[index(scenario.mode)])}};
    if (scenario.difficulty != Difficulty::normal)
      label.emplace_back("difficulty", difficulty_names[index(scenario.difficulty)]);
    return label;
  }

  [[nodiscard]] std::vector<std::string> fixed_options(const Options& options,
                                                       const Buffer* document) const override {
    const bool is_save = document != nullptr && !read_map_file(text_of(*document));
    const bool is_daily = document == nullptr && options.word("map") == daily_map_id;
    std::vector<std::string> fixed;
    if (document != nullptr) fixed.emplace_back("map");
    if (is_save) fixed.emplace_back("mode");
    if (is_save || is_daily || mode_of(options) != Mode::campaign) fixed.emplace_back("difficulty");
    if (mode_of(options) != Mode::versus) fixed.insert(fixed.end(), {"players", "team_size"});
    return fixed;
  }

  [[nodiscard]] GameTraits traits(const Options& options) const override {
    const Mode mode = mode_of(options);
    if (mode == Mode::versus) return {.minutes = 8};
    return {.minutes = mode == Mode::classic ? 3 : 6, .cooperative = true};
  }

  [[nodiscard]] std::vector<std::string> leaderboards() const override {
    return {"daily", "endless", "classic"};
  }
  [[nodiscard]] std::optional<std::string> leaderboard_for(const Options& chosen,
                                                           Day /*day*/) const override {
    const std::string& mode = chosen.word("mode");
    if (mode == "campaign") return chosen.word("map") == daily_map_id ? std::optional("daily") : std::nullopt;
    if (mode == "versus") return std::nullopt;
    return chosen.are_usual(options(), {"mode", "difficulty", "players", "team_size"}) ? std::optional(mode)
                                                                                       : std::nullopt;
  }
  [[nodiscard]] std::span<const EmbeddedFile> starter_pack() const override { return starter_files; }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& file) const override {
    return game_from<TowersGame>(read_rules(file));
  }

  [[nodiscard]] int replay_codec() const override { return codec_version; }
  [[nodiscard]] const SaveFormat* save_format() const override { return &format_; }
  [[nodiscard]] std::vector<FileKind> file_kinds() const override {
    return {map_file_kind(), upgrades_file_kind()};
  }
  [[nodiscard]] const Campaign* campaign() const override { return this; }

  [[nodiscard]] std::string_view choices_kind() const override { return upgrades_kind; }
  [[nodiscard]] nlohmann::json describe(const Progress& progress) const override {
    nlohmann::json catalog = describe_campaign(rules_, progress);
    catalog["rules"] = write_trial_rules(rules_.campaign.front().scenario, rules_.campaign_income_plan);
    return catalog;
  }

 private:
  [[nodiscard]] std::unique_ptr<Match> start_versus(const Scenario& scenario, const MatchSetup& setup) const {
    const Seating seating = seating_of(setup.options);
    Contest contest(scenario, seating.seats / seating.team_size, setup.seed);
    for (World& board : contest.boards) {
      if (rules_.limits_crowds) limit_crowds(board, contest.boards.size());
    }
    const std::string& bot = setup.options.word("bot");
    const Sending sending = bot == never_sends    ? Sending::never
                            : bot == always_sends ? Sending::always
                                                  : Sending::mixed;
    return std::make_unique<VersusMatch>(std::move(contest), seating, sending, setup);
  }

  [[nodiscard]] std::unique_ptr<Match> start_defence(Start start, const MatchSetup& setup,
                                                     Services& services) const {
    const Scenario& scenario = start.scenario;
    const std::string& bot = setup.options.word("bot");
    const BotOptions bot_options{.plan = {.income = rules_.income_plan(scenario.mode),
                                          .only = bot == never_sends || bot == always_sends ? "" : bot,
                                          .without = setup.options.word("without")},
                                 .idle = bot == idle};
    // Nobody has an advantage on a leaderboard.
    UpgradeRule upgrade_rule;
    if (scenario.mode == Mode::campaign && scenario.map_id != daily_map_id)
      upgrade_rule = [this](const Progress& progress) { return upgrades_of(rules_, progress); };
    World world = open_world(std::move(start), setup.seed);
    if (rules_.limits_crowds) limit_crowds(world, 1);
    return std::make_unique<TowersMatch>(std::move(world), bot_options, setup, services,
                                         std::move(upgrade_rule));
  }

  Rulebook rules_;
  TowersSaveFormat format_{rules_};
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<TowersGame>(default_rules()); }

}  // namespace parlor::towers
