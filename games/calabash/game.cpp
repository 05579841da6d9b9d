#include "calabash/game.hpp"

#include "calabash/data/starter.hpp"
#include "calabash/io/formation_file.hpp"
#include "calabash/io/rules_file.hpp"
#include "calabash/match.hpp"
#include "core/mapped.hpp"

namespace parlor::calabash {

namespace {

constexpr std::array<std::string_view, 3> mode_names{"heroes", "duel", "classic"};

template <class Enum>
Enum named(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

std::vector<std::string> as_choices(std::span<const std::string_view> names) {
  return {names.begin(), names.end()};
}

class CalabashGame final : public Game {
 public:
  explicit CalabashGame(Rules rules) : rules_(std::move(rules)) {}

  [[nodiscard]] std::string_view id() const override { return "calabash"; }
  [[nodiscard]] std::string_view title() const override { return "Calabash Kids vs Monsters"; }

  [[nodiscard]] std::vector<OptionSpec> options() const override {
    std::vector<std::string> chapters{"none"};
    for (std::size_t number = 1; number <= rules_.chapters.size(); ++number)
      chapters.push_back(std::to_string(number));
    return {{.key = "mode", .fallback = "heroes", .choices = as_choices(mode_names)},
            {.key = "goal", .fallback = "rout", .choices = as_choices(goal_names)},
            {.key = "arena",
             .fallback = rules_.arenas.front().id,
             .choices = mapped(rules_.arenas, std::mem_fn(&Arena::id))},
            {.key = "best_of", .fallback = "1", .choices = {"1", "3"}},
            {.key = "difficulty", .fallback = "normal", .choices = as_choices(difficulty_names)},
            {.key = "chapter", .fallback = "none", .choices = chapters},
            // These are for `parlor simulate`: another difficulty for one side, and a model of a player on
            // the other.
            {.key = "monsters", .choices = as_choices(difficulty_names)},
            {.key = "bot", .choices = as_choices(ModelPlayer::style_names)}};
  }

  [[nodiscard]] std::vector<std::string> fixed_options(const Options& options,
                                                       const Buffer* /*document*/) const override {
    if (chapter_in(options) > 0) return {"mode", "goal", "arena", "best_of"};
    if (options.word("mode") == "classic") return {"goal", "arena", "best_of", "chapter"};
    return {};
  }

  [[nodiscard]] Seating seating(const Options& options) const override {
    return CalabashMatch::seating_for(rules_for(options));
  }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& /*services*/) const override {
    const std::string& difficulty = setup.options.word("difficulty");
    const std::string& monsters = setup.options.word("monsters");
    const Strengths strengths{named<Difficulty>(difficulty_names, difficulty),
                              named<Difficulty>(difficulty_names, monsters.empty() ? difficulty : monsters)};
    auto match = std::make_unique<CalabashMatch>(rules_for(setup.options), strengths, setup.seed);
    if (const std::string& style = setup.options.word("bot"); !style.empty())
      match->add_model_player(named<ModelPlayer::Style>(ModelPlayer::style_names, style));
    if (setup.keeps_statistics) match->keep_statistics();
    return match;
  }

  [[nodiscard]] MatchLabel label(const MatchSetup& setup) const override {
    const Scenario scenario = rules_for(setup.options).scenario;
    MatchLabel label{{"mode", std::string(mode_names[index(scenario.mode)])}};
    if (scenario.mode == Mode::classic) return label;
    if (scenario.chapter > 0) label = {{"chapter", std::to_string(scenario.chapter)}};
    label.emplace_back("goal", goal_names[index(scenario.goal)]);
    label.emplace_back("arena", scenario.arena.id);
    return label;
  }

  [[nodiscard]] GameTraits traits(const Options& /*options*/) const override { return {.minutes = 2}; }

  [[nodiscard]] std::vector<std::string> leaderboards() const override { return as_choices(mode_names); }
  [[nodiscard]] std::optional<std::string> leaderboard_for(const Options& chosen,
                                                           Day /*day*/) const override {
    return chosen.are_usual(options(), {"mode"}) ? std::optional(chosen.word("mode")) : std::nullopt;
  }
  [[nodiscard]] std::span<const EmbeddedFile> starter_pack() const override { return starter_files; }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& file) const override {
    return game_from<CalabashGame>(read_rules(file));
  }

  [[nodiscard]] int replay_codec() const override { return record_version; }
  [[nodiscard]] std::vector<FileKind> file_kinds() const override { return {formation_file_kind()}; }

 private:
  /// Zero outside the campaign, which Classic does not have.
  static int chapter_in(const Options& options) {
    const std::string& chapter = options.word("chapter");
    return chapter == "none" || options.word("mode") == "classic"
               ? 0
               : static_cast<int>(options.number("chapter").value_or(0));
  }

  [[nodiscard]] Rules rules_for(const Options& options) const {
    const auto mode = named<Mode>(mode_names, options.word("mode"));
    if (mode == Mode::classic) return rules_.as_classic();
    if (const int chapter = chapter_in(options); chapter > 0) return rules_.for_chapter(chapter);
    const auto arena = std::ranges::find(rules_.arenas, options.word("arena"), &Arena::id);
    return rules_.with({mode, arena != rules_.arenas.end() ? *arena : rules_.arenas.front(),
                        named<Goal>(goal_names, options.word("goal")),
                        options.word("best_of") == "3" ? 3 : 1});
  }

  Rules rules_;
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<CalabashGame>(default_rules()); }

}  // namespace parlor::calabash
