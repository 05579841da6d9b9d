#include "voxel/io/world_transfer.hpp"

#include <nlohmann/json.hpp>

#include "engine/error_json.hpp"
#include "voxel/io/world_info.hpp"
#include "voxel/io/world_name.hpp"
#include "voxel/io/world_writer.hpp"

namespace parlor::voxel {

using nlohmann::json;

namespace {

struct Tally {
  std::int64_t chunks = 0;
  std::int64_t non_air_blocks = 0;

  void add(const Chunk& chunk) {
    ++chunks;
    non_air_blocks += chunk_volume;
    if (!std::ranges::count(chunk.palette(), BlockId::air)) return;
    const std::vector<int> counts = chunk.palette_counts();
    for (std::size_t place = 0; place < counts.size(); ++place) {
      if (chunk.palette()[place] == BlockId::air) non_air_blocks -= counts[place];
    }
  }
};

json describe(const WorldInfo& info, const Tally& tally, const Errors& remarks) {
  json facts{{"kind", "world"},
             {"name", info.name},
             {"seed", info.landscape.seed},
             {"land", land_names[index(info.landscape.land)]},
             {"chunks", tally.chunks},
             {"non_air_blocks", tally.non_air_blocks}};
  if (!remarks.empty()) put_errors(facts, "remarks", remarks);
  return facts;
}

WorldInfo renamed(WorldInfo info, std::string_view name) {
  info.name = sanitized_name(name);
  return info;
}

}  // namespace

json facts_of(WorldReader world) {
  Tally tally;
  world.read_all([&](ChunkPos /*at*/, const Chunk& chunk) { tally.add(chunk); });
  json facts = describe(world.info(), tally, world.remarks(max_chunks_in_remarks));
  // This distinguishes remarks on the file itself from those on the source of an import.
  if (facts.contains("remarks")) facts["damaged"] = true;
  return facts;
}

json facts_of(const DesktopWorld& world) {
  Tally tally;
  const auto remarks = world.read([&](ChunkPos /*at*/, const Chunk& chunk) { tally.add(chunk); });
  return describe(world.info(), tally, remarks);
}

json import_world(WorldReader world, const std::filesystem::path& to, std::int64_t max_bytes) {
  const WorldInfo info = renamed(world.info(), world.info().name);
  WorldWriter writer(to, info, max_bytes);
  Tally tally;
  world.read_all([&](ChunkPos at, const Chunk& chunk) {
    writer.add(at, chunk);
    tally.add(chunk);
  });
  writer.add_history_of(world);
  writer.finish();
  return describe(info, tally, world.remarks(max_chunks_in_remarks));
}

json import_world(const DesktopWorld& world, const std::filesystem::path& to, std::int64_t max_bytes) {
  WorldWriter writer(to, world.info(), max_bytes);
  Tally tally;
  const auto remarks = world.read([&](ChunkPos at, Chunk chunk) {
    if (!in_world(at)) return;
    if (chunk.bits() > 0) chunk.compact();
    writer.add(at, chunk);
    tally.add(chunk);
  });
  writer.finish();
  return describe(world.info(), tally, remarks);
}

void copy_world(WorldReader world, std::string_view name, const std::filesystem::path& to) {
  WorldWriter writer(to, renamed(world.info(), name));
  world.read_all([&](ChunkPos at, const Chunk& chunk) { writer.add(at, chunk); });
  writer.add_history_of(world);
  writer.finish();
}

}  // namespace parlor::voxel
