#include "voxel/sim/world_store.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "voxel/shared/terrain/generator.hpp"

namespace parlor::voxel {

namespace {

constexpr std::array<std::string_view, hotbar_slots> first_hotbar{
    "plank[type=oak]",
    "log[type=oak,axis=y]",
    "brick[type=stone]",
    "brick[type=clay]",
    "glass",
    "stairs[of=plank-spruce,face=south,half=bottom]",
    "door[type=oak,face=south,open=false,part=lower]",
    "torch[face=up]",
    "fence[type=oak,east=1,north=0,west=1,south=0]"};

class MemoryStore final : public WorldStore {
 public:
  explicit MemoryStore(WorldInfo info) : info_(std::move(info)) {}

  [[nodiscard]] const WorldInfo& info() const override { return info_; }
  std::vector<ChunkPos> positions() override {
    std::vector<ChunkPos> stored;
    stored.reserve(chunks_.size());
    for (const auto& entry : chunks_) stored.push_back(entry.first);
    return stored;
  }
  Chunk load(ChunkPos at) override { return chunks_.at(at); }
  void save(const WorldInfo& info, const PlacedChunks& chunks, const HistoryBatch& /*history*/) override {
    info_ = info;
    for (const auto& [at, chunk] : chunks) chunks_.insert_or_assign(at, chunk);
  }

 private:
  WorldInfo info_;
  std::map<ChunkPos, Chunk> chunks_;
};

}  // namespace

WorldInfo new_world(std::string name, const Landscape& landscape, const Blocks& blocks) {
  WorldInfo info{std::move(name), landscape, Generator(landscape, blocks).spawn()};
  info.player_data.home = info.stance.feet.block();
  std::ranges::transform(first_hotbar, info.player_data.hotbar.begin(),
                         [&](auto block) { return blocks.find(block).value(); });
  return info;
}

std::shared_ptr<WorldStore> make_memory_store(WorldInfo info) {
  return std::make_shared<MemoryStore>(std::move(info));
}

}  // namespace parlor::voxel
