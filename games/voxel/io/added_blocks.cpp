#include "voxel/io/added_blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/hash.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/data.hpp"

namespace parlor::voxel {

namespace {

void add_poses(const AddedBlock& kind, Blocks& blocks) {
  const std::size_t first = blocks.all.size();
  BlockId item{};
  for (std::size_t place = 0; place < all_blocks().all.size(); ++place) {
    Block block = all_blocks().all[place];
    if (block.title != kind.base) continue;
    if (index(block.item) == place) item = static_cast<BlockId>(blocks.all.size());
    block.name = kind.id + "@" + block.name;
    block.title = kind.title();
    block.glow = static_cast<std::uint8_t>(kind.glow.value_or(block.glow));
    block.sound = kind.sound.value_or(block.sound);
    block.passable = kind.passable.value_or(block.passable);
    for (Cuboid& box : block.boxes) {
      for (TextureId& texture : box.textures)
        texture = blocks.texture(fmt::format("{}#{}", block.title, blocks.textures[index(texture)]));
    }
    blocks.all.push_back(std::move(block));
  }
  for (Block& block : std::span(blocks.all).subspan(first)) block.item = item;
}

/// Collects kinds with their looks. Images are renamed for their content, since two packs may share a name.
class Gathering {
 public:
  [[nodiscard]] bool has(const std::string& title) const {
    return std::ranges::count(kinds_, title, &AddedBlock::title) > 0;
  }

  /// `look_id` is the kind's in `from`.
  Expected<void> add(const AddedBlock& kind, const Looks& from, const std::string& look_id) {
    if (has(kind.title())) return {};
    if (kinds_.size() == max_blocks_in_world)
      return std::unexpected(errors::too_many_added_blocks(max_blocks_in_world));
    const auto found = std::ranges::find(from.kinds, look_id, &Look::id);
    Look look = found != from.kinds.end() ? *found : Look{.name = {{language_codes[0], kind.id}}};
    std::tie(look.group, look.id, look.base) = std::tuple(blocks_group, kind.title(), kind.base);
    if (!look.image.empty()) {
      const Buffer& image = from.images.at(look.image);
      StateHash hash;
      for (const std::uint8_t byte : image) hash.add(byte);
      look.image = fmt::format("{:016x}", hash.value());
      if (auto added = looks_.add_image(look.image, image); !added) return added;
    }
    kinds_.push_back(kind);
    looks_.kinds.push_back(std::move(look));
    return {};
  }

  SharedBlocks finish() { return add_blocks(std::move(kinds_), std::move(looks_)); }

 private:
  std::vector<AddedBlock> kinds_;
  Looks looks_;
};

bool can_be_added(const AddedBlock& kind) {
  constexpr std::size_t longest_id = 24;
  return !kind.id.empty() && kind.id.size() <= longest_id &&
         kind.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos &&
         std::ranges::count(item_titles(), kind.base) > 0;
}

void read_row(const std::string& text, Gathering& all) {
  try {
    const auto row = nlohmann::json::parse(text);
    const nlohmann::json& own = row.at(0);
    const auto within = [&](const char* key, int most) -> std::optional<int> {
      if (!own.contains(key)) return std::nullopt;
      return static_cast<int>(std::clamp<double>(own[key].get<double>(), 0, most));
    };
    AddedBlock kind{.id = own.at("id"), .base = own.at("base"), .glow = within("glow", brightest_glow)};
    if (const auto sound = within("sound", index(Sound::water))) kind.sound = static_cast<Sound>(*sound);
    if (own.contains("passable")) kind.passable = own["passable"].get<bool>();
    if (can_be_added(kind))
      std::ignore = all.add(kind, looks_from_json(row.at(1)).value_or(Looks{}), kind.title());
  } catch (const nlohmann::json::exception&) {
    return;
  }
}

}  // namespace

const Blocks& blocks_of(const SharedBlocks& added) { return added ? added->blocks : all_blocks(); }

SharedBlocks add_blocks(std::vector<AddedBlock> kinds, Looks looks) {
  if (kinds.empty()) return nullptr;
  AddedBlocks added{std::move(kinds), std::move(looks), all_blocks()};
  for (const AddedBlock& kind : added.kinds) add_poses(kind, added.blocks);
  return std::make_shared<AddedBlocks>(std::move(added));
}

Expected<SharedBlocks> merge_blocks(const SharedBlocks& kept, const SharedBlocks& pack, const Looks& looks) {
  Gathering all;
  for (const AddedBlock& kind : pack ? pack->kinds : std::vector<AddedBlock>()) {
    if (const auto added = all.add(kind, looks, kind.id); !added) return std::unexpected(added.error());
  }
  for (const AddedBlock& kind : kept ? kept->kinds : std::vector<AddedBlock>()) {
    if (const auto added = all.add(kind, kept->looks, kind.title()); !added)
      return std::unexpected(errors::pack_does_not_fit(added.error()));
  }
  return all.finish();
}

std::vector<std::string> rows_of(const SharedBlocks& added) {
  std::vector<std::string> rows;
  for (const AddedBlock& kind : added ? added->kinds : std::vector<AddedBlock>()) {
    nlohmann::json own{{"id", kind.id}, {"base", kind.base}};
    if (kind.glow) own["glow"] = *kind.glow;
    if (kind.sound) own["sound"] = index(*kind.sound);
    if (kind.passable) own["passable"] = *kind.passable;
    Looks looks;
    for (const Look& look : added->looks.kinds) {
      if (look.id != kind.title()) continue;
      looks.kinds.push_back(look);
      if (!look.image.empty()) looks.images[look.image] = added->looks.images.at(look.image);
    }
    rows.push_back(nlohmann::json::array({own, looks_to_json(looks)}).dump());
  }
  return rows;
}

SharedBlocks blocks_in_rows(const std::vector<std::string>& rows, const std::vector<std::string>& names) {
  Gathering all;
  for (const std::string& row : rows) read_row(row, all);
  std::size_t looked_up = 0;
  for (const std::string& name : names) {
    const std::size_t mark = name.find('@');
    constexpr std::size_t most_poses = 32;
    if (mark == std::string::npos || ++looked_up > most_poses * max_blocks_in_world) continue;
    const auto base = all_blocks().find(name.substr(mark + 1));
    const AddedBlock kind{name.substr(0, mark), base ? all_blocks()[*base].title : ""};
    if (can_be_added(kind)) std::ignore = all.add(kind, {}, {});
  }
  return all.finish();
}

}  // namespace parlor::voxel
