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
    return {{.key = "ruleset", .fallback = "modern", .choices = {"modern", "classic"}},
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
    const std::string& mode = options.word("mode");
    const int team_size = mode == "squad" ? max_team_size : mode == "duo" ? 2 : 1;
    const auto players = static_cast<int>(options.number("players").value_or(0));
    const int teams = std::min((players + team_size - 1) / team_size, rules_.modern.max_players / team_size);
    return {.seats = std::max(teams, 2) * team_size, .team_size = team_size, .bots = true};
  }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& /*services*/) const override {
    const Seating seated = seating(setup.options);
    const Rules& rules = setup.options.word("ruleset") == "classic" ? rules_.classic : rules_.modern;
    auto world = create_world(
        {seated.seats / seated.team_size, seated.team_size, map_seed_of(setup), setup.seed}, rules);
    if (!world) return std::unexpected(world.error());
    auto match =
        std::make_unique<RoyaleMatch>(std::move(*world), difficulty_named(setup.options.word("difficulty")));
    if (setup.monitors_aim) match->monitor_aim();
    return match;
  }

  [[nodiscard]] MatchLabel label(const MatchSetup& setup) const override {
    return {{"mode", setup.options.word("mode")},
            {"ruleset", setup.options.word("ruleset")},
            {"map_seed", std::to_string(map_seed_of(setup))}};
  }

  [[nodiscard]] GameTraits traits() const override { return {.minutes = 6}; }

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
