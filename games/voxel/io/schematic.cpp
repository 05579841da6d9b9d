#include "voxel/io/schematic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "voxel/errors.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/schematic/formats.hpp"
#include "voxel/io/schematic/minecraft_blocks.hpp"

namespace parlor::voxel {

namespace {

/// Counts blocks by name, for a remark.
class NameTally {
 public:
  void add(std::string_view name, std::int64_t count) {
    constexpr std::size_t longest = 48;
    std::string shown(name.substr(0, longest));
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte <= ' ' || byte > '~'; }, '?');
    counts_[shown] += count;
    total_ += count;
  }

  [[nodiscard]] std::int64_t total() const { return total_; }

  /// The commonest, such as "hopper (3), loom (1)".
  [[nodiscard]] std::string kinds() const {
    constexpr std::size_t most = 8;
    std::multimap<std::int64_t, std::string_view, std::greater<>> by_count;
    for (const auto& [name, count] : counts_) by_count.emplace(count, name);
    std::string text;
    for (std::size_t listed = 0; const auto& [count, name] : by_count) {
      if (listed == most) return text + ", …";
      text += fmt::format("{}{} ({})", listed++ > 0 ? ", " : "", name, count);
    }
    return text;
  }

 private:
  std::map<std::string, std::int64_t> counts_;
  std::int64_t total_ = 0;
};

/// A pack's block is named for its base after an "@". Any other name is its own base.
std::string_view base_name_of(std::string_view name) { return name.substr(name.find('@') + 1); }

struct MappedPalette {
  std::vector<BlockId> blocks;
  Errors remarks;
};

MappedPalette map_palette(const Schematic& schematic, const Blocks& blocks) {
  std::vector<std::int64_t> counts(schematic.palette.size());
  for (const std::uint16_t cell : schematic.cells) ++counts[cell];
  std::map<std::string_view, BlockId> by_name;
  for (std::size_t id = 0; id < blocks.all.size(); ++id)
    by_name[blocks.all[id].name] = static_cast<BlockId>(id);

  MappedPalette palette{std::vector<BlockId>(counts.size())};
  NameTally replaced;
  NameTally left_out;
  for (std::size_t place = 0; place < counts.size(); ++place) {
    const Schematic::State& state = schematic.palette[place];
    if (counts[place] == 0 || state.is_air()) continue;
    if (const auto own = by_name.find(state.own); own != by_name.end()) {
      palette.blocks[place] = own->second;
      continue;
    }
    const auto base = by_name.find(base_name_of(state.own));
    const auto [block, is_stand_in] =
        base != by_name.end() ? minecraft::Mapped{base->second} : minecraft::block_of(state.minecraft);
    palette.blocks[place] = block;
    if (!state.own.empty()) {
      replaced.add(state.own.substr(0, state.own.find_first_of("@[")), counts[place]);
    } else if (is_stand_in) {
      (block == BlockId::air ? left_out : replaced).add(minecraft::name_in(state.minecraft), counts[place]);
    }
  }
  if (replaced.total() > 0)
    palette.remarks.push_back(
        errors::blocks_replaced({.count = replaced.total(), .kinds = replaced.kinds()}));
  if (left_out.total() > 0)
    palette.remarks.push_back(
        errors::blocks_left_out({.count = left_out.total(), .kinds = left_out.kinds()}));
  return palette;
}

Schematic::State written_state(BlockId id, const Blocks& blocks) {
  const std::string& name = blocks[id].name;
  const BlockId base = all_blocks().has(id) ? id : all_blocks().find(base_name_of(name)).value();
  const std::string& state = minecraft::state_of(base);
  return {state, minecraft::block_of(state).block == id ? "" : name};
}

}  // namespace

Expected<ImportedClip> read_clip(Bytes file, const Blocks& blocks, const Rules& rules) {
  return attempt([&]() -> Expected<ImportedClip> {
    const Schematic schematic = read_schematic(file);
    Clipboard clip{schematic.size};
    if (const auto refusal = paste_refusal(clip.size, rules)) return std::unexpected(*refusal);
    MappedPalette palette = map_palette(schematic, blocks);
    clip.blocks.reserve(schematic.cells.size());
    for (const std::uint16_t cell : schematic.cells) clip.blocks.push_back(palette.blocks[cell]);
    return ImportedClip{std::move(clip), std::move(palette.remarks)};
  });
}

Buffer write_schem(const Clipboard& clip, const Blocks& blocks, std::string_view name) {
  Schematic schematic{.name = std::string(name), .size = clip.size};
  std::vector<std::optional<std::uint16_t>> places(blocks.all.size());
  schematic.cells.reserve(clip.blocks.size());
  for (const BlockId block : clip.blocks) {
    auto& place = places[index(block)];
    if (!place) place = schematic.add(written_state(block, blocks));
    schematic.cells.push_back(*place);
  }
  return write_sponge(schematic);
}

std::optional<Error> paste_refusal(BlockPos size, const Rules& rules) {
  if (rules.allows({{1, 1, 1}, size})) return std::nullopt;
  return errors::too_large_to_paste(
      {.x = size.x, .y = size.y, .z = size.z, .volume = rules.box_volume, .side = rules.box_side});
}

Errors remarks_on(const Schematic& schematic) { return map_palette(schematic, all_blocks()).remarks; }

}  // namespace parlor::voxel
