#include "pebbles/game.hpp"

#include "core/random.hpp"
#include "pebbles/match.hpp"

namespace parlor::pebbles {

namespace {

class Pebbles final : public Game {
 public:
  [[nodiscard]] std::string_view id() const override { return "pebbles"; }
  [[nodiscard]] std::string_view title() const override { return "Pebbles"; }
  [[nodiscard]] std::vector<OptionSpec> options() const override {
    return {{.key = "most", .fallback = "3", .min = 2, .max = 5}};
  }
  [[nodiscard]] Seating seating(const Options& /*options*/) const override { return {.seats = 2}; }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& /*services*/) const override {
    return std::make_unique<PebblesMatch>(
        Table{.pebbles = Random::stream(setup.seed, "pile").between(smallest_pile, largest_pile),
              .most_taken = static_cast<int>(setup.options.number("most").value())});
  }

  [[nodiscard]] std::expected<std::unique_ptr<Game>, Errors> with_rules(
      std::string_view /*toml*/) const override {
    return std::unexpected(Errors{{"", "Pebbles has no rules file"}});
  }
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<Pebbles>(); }

}  // namespace parlor::pebbles
