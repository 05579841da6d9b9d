#include "paddles/game.hpp"

#include "engine/content_reader.hpp"
#include "paddles/data/rules_toml.hpp"
#include "paddles/io/save_format.hpp"
#include "paddles/match.hpp"

namespace parlor::paddles {

namespace {

constexpr ContentFormat rules_format{.game = "paddles", .defaults = rules_toml};

Rules read_rules(const ContentValue& file) {
  return {.paddle_width = file["paddle_width"].real(0.05F, 1),
          .paddle_speed = file["paddle_speed"].real(0.1F, 10),
          .serve_speed = file["serve_speed"].real(0.1F, 5),
          .speedup = file["speedup"].real(1.01F, 2)};
}

class PaddlesGame final : public Game {
 public:
  explicit PaddlesGame(const Rules& rules) : rules_(rules) {}

  [[nodiscard]] std::string_view id() const override { return "paddles"; }
  [[nodiscard]] std::string_view title() const override { return "Paddles"; }
  [[nodiscard]] std::vector<OptionSpec> options() const override {
    return {{.key = "points", .fallback = "5", .min = 3, .max = 21}};
  }
  [[nodiscard]] Seating seating(const Options& /*options*/) const override { return PaddlesMatch::seating; }
  [[nodiscard]] int replay_codec() const override { return 1; }
  [[nodiscard]] const SaveFormat* save_format() const override { return &save_format_; }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& services) const override {
    return std::make_unique<PaddlesMatch>(rules_, setup, services);
  }

  [[nodiscard]] GameTraits traits(const Options& /*options*/) const override { return {.minutes = 2}; }

  [[nodiscard]] GameOrErrors with_rules(const RulesFile& file) const override {
    return game_from<PaddlesGame>(rules_format.parse(file, read_rules));
  }

 private:
  Rules rules_;
  PaddlesSaveFormat save_format_;
};

}  // namespace

std::unique_ptr<Game> make_game() {
  return std::make_unique<PaddlesGame>(rules_format.parse_defaults(read_rules));
}

}  // namespace parlor::paddles
