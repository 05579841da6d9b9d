#include "calabash/game.hpp"

#include "calabash/data/starter.hpp"
#include "calabash/io/formation_file.hpp"
#include "calabash/io/rules_file.hpp"
#include "calabash/match.hpp"

namespace parlor::calabash {

namespace {

Difficulty difficulty_named(std::string_view name) {
  return static_cast<Difficulty>(std::ranges::find(difficulty_names, name) - difficulty_names.begin());
}

class CalabashGame final : public Game {
 public:
  explicit CalabashGame(Rules heroes) : heroes_(std::move(heroes)), classic_(heroes_.as_classic()) {}

  [[nodiscard]] std::string_view id() const override { return "calabash"; }
  [[nodiscard]] std::string_view title() const override { return "Calabash Kids vs Monsters"; }

  [[nodiscard]] std::vector<OptionSpec> options() const override {
    const std::vector<std::string> strengths(difficulty_names.begin(), difficulty_names.end());
    return {{.key = "mode", .fallback = "heroes", .choices = {"heroes", "classic"}},
            {.key = "difficulty", .fallback = "normal", .choices = strengths},
            // In place of `difficulty` on that side, for `parlor simulate` to pit two strengths.
            {.key = "monsters", .choices = strengths}};
  }

  [[nodiscard]] Seating seating(const Options& /*options*/) const override { return CalabashMatch::seating; }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& /*services*/) const override {
    const std::string& difficulty = setup.options.word("difficulty");
    const std::string& monsters = setup.options.word("monsters");
    const Strengths strengths{difficulty_named(difficulty),
                              difficulty_named(monsters.empty() ? difficulty : monsters)};
    const Rules& rules = setup.options.word("mode") == "classic" ? classic_ : heroes_;
    auto match = std::make_unique<CalabashMatch>(rules, strengths, setup.seed);
    if (setup.keeps_statistics) match->keep_statistics();
    return match;
  }

  [[nodiscard]] MatchLabel label(const MatchSetup& setup) const override {
    return {{"mode", setup.options.word("mode")}};
  }

  [[nodiscard]] GameTraits traits() const override { return {.minutes = 2}; }

  [[nodiscard]] std::vector<std::string> leaderboards() const override { return {"heroes", "classic"}; }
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
  Rules heroes_;
  Rules classic_;
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<CalabashGame>(default_rules()); }

}  // namespace parlor::calabash
