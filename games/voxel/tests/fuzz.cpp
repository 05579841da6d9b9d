#include <nlohmann/json.hpp>

#include "fuzz/targets.hpp"
#include "voxel/files/desktop_chunk.hpp"
#include "voxel/files/desktop_export.hpp"
#include "voxel/files/desktop_info.hpp"
#include "voxel/files/region.hpp"
#include "voxel/files/world_kind.hpp"
#include "voxel/shared/messages.hpp"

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
    for (const voxel::RegionEntry& entry : voxel::read_region({}, input)) {
      if (entry.record) voxel::chunk_from_tag(entry.record->unpack());
    }
  });
  return chunk || info || region;
}

std::vector<Buffer> jbt_seeds() {
  const Buffer chunk = voxel::chunk_to_tag(speckled_chunk());
  const Buffer info = voxel::info_to_jbt(voxel::new_world("Seed", {}));
  return {chunk, info, voxel::jbt::Record::at(Bytes(info).subspan(jbt_magic.size())).unpack(),
          voxel::write_region({{{1, 2, 3}, voxel::jbt::record(chunk)}})};
}

std::vector<Buffer> world_seeds() {
  voxel::WorldFile file(voxel::new_world("Seed", {.land = voxel::Land::flat}));
  file.save(file.info(), {{{0, 1, 0}, speckled_chunk()}});
  return {file.bytes(), voxel::export_zip(file, "Seed")};
}

}  // namespace

bool show_voxel_views(Messages views) {
  return std::ranges::all_of(views,
                             [](const Buffer& view) { return voxel::decode_update(view).has_value(); });
}

Target jbt_target() { return {"jbt", read_jbt, jbt_seeds}; }

Target world_target() {
  const auto feed = [kind = voxel::world_kind()](Bytes input) {
    const auto adopted = kind.adopt(text_of(input));
    return adopted && kind.inspect(text_of(adopted->content));
  };
  return {"world", feed, world_seeds};
}

}  // namespace parlor::fuzz
