#include "dungeon/game.hpp"

#include "dungeon/io/content_file.hpp"
#include "dungeon/io/map_kind.hpp"
#include "dungeon/io/save_format.hpp"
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

  [[nodiscard]] Seating seating(const Options& /*options*/) const override { return DungeonMatch::seating; }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& services) const override {
    return std::make_unique<DungeonMatch>(content_, setup, services);
  }

  [[nodiscard]] GameOrErrors with_rules(std::string_view toml) const override {
    return game_from<DungeonGame>(read_content(toml));
  }

  [[nodiscard]] int replay_codec() const override { return record_version; }
  [[nodiscard]] const SaveFormat* save_format() const override { return &format_; }
  [[nodiscard]] bool has_slow_steps() const override { return true; }
  [[nodiscard]] std::vector<FileKind> file_kinds() const override { return {map_file_kind(content_)}; }

 private:
  SharedContent content_;
  DungeonSaveFormat format_{content_};
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<DungeonGame>(default_content()); }

}  // namespace parlor::dungeon
