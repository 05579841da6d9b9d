#include "voxel/game.hpp"

#include "engine/pack.hpp"
#include "voxel/data/starter.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/schematic_kind.hpp"
#include "voxel/io/world_file.hpp"
#include "voxel/io/world_kind.hpp"
#include "voxel/io/world_reader.hpp"
#include "voxel/match.hpp"

namespace parlor::voxel {

namespace {

class VoxelGame final : public Game, public WorldFileFormat, public CommandProvider {
 public:
  explicit VoxelGame(Rulebook rulebook) : rules_(rulebook.rules), added_(std::move(rulebook.added)) {}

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
      open = [path = setup.world_file->path(), added = added_] {
        return std::make_shared<WorldFile>(WorldFile::open(path, added));
      };
    return std::make_unique<VoxelMatch>(rules_, blocks_of(added_), setup, services, std::move(open));
  }

  [[nodiscard]] GameTraits traits(const Options& /*options*/) const override { return {.cooperative = true}; }

  [[nodiscard]] std::span<const EmbeddedFile> starter_pack() const override { return starter_files; }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& file) const override {
    return game_from<VoxelGame>(read_rules(file));
  }

  [[nodiscard]] std::vector<FileKind> file_kinds() const override { return {world_kind(), schematic_kind()}; }
  [[nodiscard]] bool has_slow_steps() const override { return true; }

  [[nodiscard]] const WorldFileFormat* world_file_format() const override { return this; }
  [[nodiscard]] std::string_view world_file_kind() const override { return "world"; }
  [[nodiscard]] Expected<std::shared_ptr<const Game>> with_kinds_of(
      const std::filesystem::path& world) const override {
    Pack whole = pack() ? Pack{.name = pack()->name, .looks = pack()->looks} : Pack{};
    const auto added = merge_blocks(added_blocks_of(world), added_, whole.looks);
    if (!added) return std::unexpected(added.error());
    if (!*added) return nullptr;
    whole.set_looks((*added)->looks);
    auto game = std::make_shared<VoxelGame>(Rulebook{rules_, *added});
    game->set_pack(std::make_shared<Pack>(std::move(whole)));
    return game;
  }
  [[nodiscard]] const CommandProvider* command_provider() const override { return this; }
  [[nodiscard]] std::vector<GameCommand> commands() const override { return {world_command()}; }

 private:
  Rules rules_;
  SharedBlocks added_;
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<VoxelGame>(Rulebook{default_rules()}); }

}  // namespace parlor::voxel
