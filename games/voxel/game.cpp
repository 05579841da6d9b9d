#include "voxel/game.hpp"

#include "voxel/io/data.hpp"
#include "voxel/io/world_file.hpp"
#include "voxel/io/world_kind.hpp"
#include "voxel/match.hpp"

namespace parlor::voxel {

namespace {

class VoxelGame final : public Game, public WorldFileFormat, public CommandProvider {
 public:
  explicit VoxelGame(const Rules& rules) : rules_(rules) {}

  [[nodiscard]] std::string_view id() const override { return "voxel"; }
  [[nodiscard]] std::string_view title() const override { return "Cybrion"; }
  [[nodiscard]] std::vector<OptionSpec> options() const override { return {}; }
  [[nodiscard]] Seating seating(const Options& /*options*/) const override {
    return VoxelMatch::seating_for(rules_);
  }

  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& services) const override {
    StoreOpener open;
    if (setup.world_file != nullptr)
      open = [path = setup.world_file->path()] { return std::make_shared<WorldFile>(WorldFile::open(path)); };
    return std::make_unique<VoxelMatch>(rules_, all_blocks(), setup, services, std::move(open));
  }

  [[nodiscard]] GameTraits traits() const override { return {.cooperative = true}; }

  [[nodiscard]] GameOrErrors with_rules(std::string_view toml) const override {
    return game_from<VoxelGame>(read_rules(toml));
  }

  [[nodiscard]] std::vector<FileKind> file_kinds() const override { return {world_kind()}; }
  [[nodiscard]] bool has_slow_steps() const override { return true; }

  [[nodiscard]] const WorldFileFormat* world_file_format() const override { return this; }
  [[nodiscard]] std::string_view world_file_kind() const override { return "world"; }
  [[nodiscard]] const CommandProvider* command_provider() const override { return this; }
  [[nodiscard]] std::vector<GameCommand> commands() const override { return {world_command()}; }

 private:
  Rules rules_;
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<VoxelGame>(default_rules()); }

}  // namespace parlor::voxel
