#include <nlohmann/json.hpp>
#include <stdexcept>

#include "engine/file_bytes.hpp"
#include "fuzz/targets.hpp"
#include "scratch_folder.hpp"
#include "voxel/io/desktop_chunk.hpp"
#include "voxel/io/desktop_export.hpp"
#include "voxel/io/desktop_info.hpp"
#include "voxel/io/schematic.hpp"
#include "voxel/io/schematic_kind.hpp"
#include "voxel/io/world_kind.hpp"
#include "voxel/shared/messages.hpp"
#include "voxel/tests/fixtures/regions.hpp"
#include "voxel/tests/fixtures/schematics.hpp"

namespace parlor::fuzz {

namespace {

constexpr std::string_view jbt_magic = "JBT";

Buffer jbt_file(Bytes tag) {
  Buffer file = voxel::jbt::record(tag);
  file.insert(file.begin(), jbt_magic.begin(), jbt_magic.end());
  return file;
}

voxel::Chunk speckled_chunk() {
  voxel::Chunk chunk;
  for (int i = 1; i < 4; ++i) chunk.set(100 * i, static_cast<voxel::BlockId>(i));
  return chunk;
}

bool is_undamaged(const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const Damage&) {
    return false;
  }
}

/// It is tried as each of the three things that are written in JBT. A packed record is hard to mutate, so a
/// chunk's tag is also tried unpacked.
bool read_jbt(Bytes input) {
  const bool chunk = is_undamaged([&] { voxel::chunk_from_tag(input); });
  const bool info = is_undamaged([&] { voxel::info_from_jbt(input); }) ||
                    is_undamaged([&] { voxel::info_from_jbt(jbt_file(input)); });
  const bool region = is_undamaged([&] {
    voxel::read_region({}, file_in_memory(input), [](const voxel::RegionEntry& entry) {
      if (entry.record) voxel::chunk_from_tag(entry.record->unpack());
    });
  });
  return chunk || info || region;
}

std::vector<Buffer> jbt_seeds() {
  const Buffer chunk = voxel::chunk_to_tag(speckled_chunk(), voxel::all_blocks());
  const Buffer info = voxel::info_to_jbt(voxel::new_world("Seed", {}));
  return {chunk, info, voxel::jbt::Record::at(Bytes(info).subspan(jbt_magic.size())).unpack(),
          voxel::write_region({{{1, 2, 3}, voxel::jbt::record(chunk)}})};
}

std::vector<Buffer> world_seeds() {
  voxel::WorldFile file(voxel::new_world("Seed", {.land = voxel::Land::flat}));
  file.save(file.info(), {{{0, 1, 0}, speckled_chunk()}});
  const ScratchFolder folder;
  std::filesystem::create_directories(folder.path);
  const std::filesystem::path zip = folder.path / "seed.zip";
  auto world = voxel::WorldReader::from_bytes(file.bytes());
  voxel::export_zip(world, "Seed", zip);
  return {file.bytes(), read_bytes<Buffer>(zip, std::filesystem::file_size(zip)).value()};
}

/// What is read must come back the same once it is written.
bool read_schematic_file(Bytes input) {
  const auto read = [](Bytes file) {
    return voxel::read_clip(file, voxel::all_blocks(), voxel::default_rules());
  };
  const auto first = read(input);
  if (!first) return false;
  if (read(voxel::write_schem(first->clip, voxel::all_blocks(), "")).value().clip.blocks !=
      first->clip.blocks)
    throw std::logic_error("a clip changed in being written");
  return voxel::schematic_kind().normalize(text_of(input)).has_value();
}

/// Mostly not gzipped, since that is hard to mutate.
std::vector<Buffer> schematic_seeds() {
  const std::vector<std::string> states{"minecraft:air", "minecraft:oak_stairs[facing=east,half=top]",
                                        "mod:red_slab"};
  const voxel::BlockId cloth = voxel::all_blocks().find("tablecloth[face=0]").value();
  const Buffer own = voxel::write_schem({{2, 1, 1}, {cloth, {}}}, voxel::all_blocks(), "Seed");
  return {own, voxel::nbt::gunzip(own), voxel::sponge_file(3, {1, 3, 1}, states, {0, 1, 2}),
          voxel::litematic_file({voxel::litematic_region({1, 2, 3}, {-3, 1, 1}, states, {0, 1, 2}),
                                 voxel::litematic_region({}, {1, 1, 2}, states, {2, 1})})};
}

}  // namespace

bool show_voxel_views(Messages views) {
  return std::ranges::all_of(views,
                             [](const Buffer& view) { return voxel::decode_update(view).has_value(); });
}

Target jbt_target() { return {"jbt", read_jbt, jbt_seeds}; }

Target schematic_target() { return {"schematic", read_schematic_file, schematic_seeds}; }

Target world_target() {
  const auto feed = [kind = voxel::world_kind()](Bytes input) {
    const ScratchFolder folder;
    std::filesystem::create_directories(folder.path);
    const FileImport request{folder.path / "upload", folder.path / "stored", Trust::visitor, 64 << 20};
    voxel::write_new_file(request.from, input);
    return kind.import_file(request) && kind.inspect_at(request.to);
  };
  return {"world", feed, world_seeds};
}

}  // namespace parlor::fuzz
