#include "royale/game.hpp"

#include <algorithm>
#include <limits>

#include "royale/data/starter.hpp"
#include "royale/io/rules_file.hpp"
#include "royale/match.hpp"
#include "royale/shared/overview.hpp"
#include "royale/sim/spawning.hpp"

namespace parlor::royale {

namespace {

std::optional<Difficulty> difficulty_named(std::string_view name) {
  const auto found = std::ranges::find(difficulty_names, name);
  if (found == difficulty_names.end()) return std::nullopt;
  return static_cast<Difficulty>(found - difficulty_names.begin());
}

Goal goal_of(const Options& options) {
  return static_cast<Goal>(std::ranges::find(goal_names, options.word("goal")) - goal_names.begin());
}

/// The other goals decide the teams themselves.
bool takes_mode(Goal goal) { return goal == Goal::survive || goal == Goal::deathmatch || goal == Goal::hill; }

std::uint64_t map_seed_of(const MatchSetup& setup) {
  const auto chosen = setup.options.number("map_seed");
  return chosen ? *chosen : Random::stream(setup.seed, "map").next() >> 32U;
}

class RoyaleGame final : public Game {
 public:
  explicit RoyaleGame(RuleSets rules) : rules_(std::move(rules)) {}

  [[nodiscard]] std::string_view id() const override { return "royale"; }
  [[nodiscard]] std::string_view title() const override { return "Survival2D"; }

  [[nodiscard]] int replay_codec() const override { return royale::replay_codec; }

  [[nodiscard]] std::vector<OptionSpec> options() const override {
    return {{.key = "goal", .fallback = "survive", .choices = {goal_names.begin(), goal_names.end()}},
            {.key = "ruleset", .fallback = "modern", .choices = {"modern", "classic"}},
            {.key = "mode", .fallback = "solo", .choices = {"solo", "duo", "squad"}},
            {.key = "players",
             .fallback = std::to_string(rules_.modern.max_players),
             .min = 2,
             .max = rules_.modern.max_players},
            {.key = "difficulty", .fallback = "normal", .choices = {"easy", "normal", "hard", "mixed"}},
            {.key = "map_seed", .min = 0, .max = std::numeric_limits<std::uint32_t>::max()}};
  }

  /// Teams are always full, and there are always two, so the number of players may be rounded up.
  [[nodiscard]] Seating seating(const Options& options) const override {
    const Goal goal = goal_of(options);
    if (goal == Goal::practice) return {.bots = true};
    const Rules& rules = rules_.modern;
    const int most =
        has_respawns(goal) ? std::min(rules.goals.max_players, rules.max_players) : rules.max_players;
    const int players = std::min(static_cast<int>(options.number("players").value_or(0)), most);
    const std::string mode = takes_mode(goal) ? options.word("mode") : "solo";
    const int team_size = goal == Goal::war ? std::min((players + 1) / 2, most / 2)
                          : mode == "squad" ? max_squad_size
                          : mode == "duo"   ? 2
                                            : 1;
    const int teams = std::min((players + team_size - 1) / team_size, most / team_size);
    return {.seats = std::max(teams, 2) * team_size, .team_size = team_size, .bots = true};
  }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& /*services*/) const override {
    const Seating seated = seating(setup.options);
    const Goal goal = goal_of(setup.options);
    const bool is_classic = goal == Goal::survive && setup.options.word("ruleset") == "classic";
    auto world = create_world(
        {seated.seats / seated.team_size, seated.team_size, map_seed_of(setup), setup.seed, goal},
        is_classic ? rules_.classic : rules_.modern);
    if (!world) return std::unexpected(world.error());
    auto match =
        std::make_unique<RoyaleMatch>(std::move(*world), difficulty_named(setup.options.word("difficulty")));
    if (setup.monitors_aim) match->monitor_aim();
    return match;
  }

  [[nodiscard]] MatchLabel label(const MatchSetup& setup) const override {
    const Goal goal = goal_of(setup.options);
    MatchLabel label;
    if (goal != Goal::survive) label.emplace_back("goal", setup.options.word("goal"));
    if (takes_mode(goal)) label.emplace_back("mode", setup.options.word("mode"));
    if (goal == Goal::survive) label.emplace_back("ruleset", setup.options.word("ruleset"));
    label.emplace_back("map_seed", std::to_string(map_seed_of(setup)));
    return label;
  }

  [[nodiscard]] std::vector<std::string> fixed_options(const Options& options,
                                                       const Buffer* /*document*/) const override {
    const Goal goal = goal_of(options);
    std::vector<std::string> keys;
    if (goal != Goal::survive) keys.emplace_back("ruleset");
    if (!takes_mode(goal)) keys.emplace_back("mode");
    if (goal == Goal::practice) keys.insert(keys.end(), {"players", "difficulty"});
    return keys;
  }

  [[nodiscard]] GameTraits traits(const Options& /*options*/) const override { return {.minutes = 6}; }

  [[nodiscard]] std::vector<std::string> leaderboards() const override { return {"solo", "duo", "squad"}; }
  [[nodiscard]] std::optional<std::string> leaderboard_for(const Options& chosen,
                                                           Day /*day*/) const override {
    return chosen.are_usual(options(), {"mode"}) ? std::optional(chosen.word("mode")) : std::nullopt;
  }
  [[nodiscard]] std::span<const EmbeddedFile> starter_pack() const override { return starter_files; }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& file) const override {
    return game_from<RoyaleGame>(read_rules(file));
  }

 private:
  RuleSets rules_;
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<RoyaleGame>(default_rule_sets()); }

}  // namespace parlor::royale
