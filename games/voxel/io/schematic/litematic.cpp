// Litematica's .litematic: regions, each with a position, a size and a palette of its own. A negative size
// reaches back from the position, but cells always run from the lowest corner. They are packed into longs
// from the lowest bit, and one may straddle two longs.

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <utility>

#include "voxel/errors.hpp"
#include "voxel/io/schematic/formats.hpp"

namespace parlor::voxel {

namespace {

using Triple = std::array<std::int64_t, 3>;

Triple triple_of(const nbt::Tag& tag) {
  const nbt::Compound all = tag.compound();
  const Triple triple{all["x"].integer(), all["y"].integer(), all["z"].integer()};
  if (!std::ranges::all_of(triple, [](std::int64_t one) { return std::in_range<std::int32_t>(one); }))
    throw Exception(errors::bad_size());
  return triple;
}

struct LitematicRegion {
  explicit LitematicRegion(const nbt::Compound& tags)
      : corner(triple_of(tags["Position"])),
        size(triple_of(tags["Size"])),
        palette(tags["BlockStatePalette"]),
        cells(tags["BlockStates"]) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (size[axis] == 0) throw Exception(errors::bad_size());
      if (size[axis] < 0) corner[axis] += size[axis] + 1;
      size[axis] = std::abs(size[axis]);
    }
  }

  Triple corner;
  Triple size;
  nbt::Tag palette;
  nbt::Tag cells;
};

std::string litematic_state(const nbt::Compound& entry) {
  std::string state = entry["Name"].string();
  const auto tag = entry.find("Properties");
  const nbt::Compound properties = tag ? tag->compound() : nbt::Compound();
  for (char mark = '['; const auto& [key, value] : properties.members)
    state.append(1, std::exchange(mark, ',')).append(key).append("=").append(value.string());
  return properties.members.empty() ? state : state + "]";
}

/// Lays regions over each other. Air leaves what an earlier region has put there.
class RegionMerger {
 public:
  explicit RegionMerger(Schematic& schematic)
      : schematic_(schematic), whole_{{}, schematic.size - BlockPos{1, 1, 1}} {
    schematic.cells.assign(whole_.volume(), place_of("minecraft:air"));
  }

  void add(const LitematicRegion& region, const BlockBox& box) {
    std::vector<std::uint16_t> places;
    for (const nbt::Tag& entry : region.palette.items())
      places.push_back(place_of(litematic_state(entry.compound())));
    if (places.empty()) throw Exception(errors::bad_palette());
    const std::size_t bits = std::max<std::size_t>(2, std::bit_width(places.size() - 1));
    const std::vector<std::uint64_t> words = region.cells.longs();
    if (words.size() < (bits * box.volume() + 63) / 64) throw Exception(errors::blocks_do_not_fit_size());
    box.for_each([&, bit = std::size_t{0}](BlockPos at) mutable {
      std::uint64_t number = words[bit / 64] >> (bit % 64);
      if (bit % 64 + bits > 64) number |= words[bit / 64 + 1] << (64 - bit % 64);
      number &= (std::uint64_t{1} << bits) - 1;
      bit += bits;
      if (number >= places.size()) throw Exception(errors::block_not_in_palette());
      if (places[number] == 0) return;
      schematic_.cells[whole_.index_of(at)] = places[number];
      ++schematic_.non_air_blocks;
    });
  }

 private:
  /// Every kind of air has the first place.
  std::uint16_t place_of(const std::string& state) {
    if (!places_.empty() && Schematic::State{state}.is_air()) return 0;
    const auto [entry, is_new] = places_.try_emplace(state);
    if (is_new) entry->second = schematic_.add({state});
    return entry->second;
  }

  Schematic& schematic_;
  BlockBox whole_;
  std::map<std::string, std::uint16_t> places_;
};

}  // namespace

Schematic read_litematic(const nbt::Compound& root) {
  std::vector<LitematicRegion> regions;
  const nbt::Compound named = root["Regions"].compound();
  regions.reserve(named.members.size());
  for (const auto& [name, tag] : named.members) regions.emplace_back(tag.compound());
  if (regions.empty()) throw Exception(errors::schematic_without_regions());

  Triple low = regions[0].corner;
  Triple high = low;
  for (const LitematicRegion& region : regions) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], region.corner[axis]);
      high[axis] = std::max(high[axis], region.corner[axis] + region.size[axis]);
    }
  }
  Schematic schematic;
  schematic.set_size({high[0] - low[0], high[1] - low[1], high[2] - low[2]});
  std::int64_t cells = 0;
  for (const LitematicRegion& region : regions) cells += region.size[0] * region.size[1] * region.size[2];
  if (cells > Schematic::max_volume) throw Exception(errors::regions_too_large(Schematic::max_volume));

  RegionMerger merger(schematic);
  for (const LitematicRegion& region : regions) {
    BlockBox box;
    for (int axis = 0; axis < 3; ++axis) {
      box.min[axis] = static_cast<int>(region.corner[axis] - low[axis]);
      box.max[axis] = box.min[axis] + static_cast<int>(region.size[axis]) - 1;
    }
    merger.add(region, box);
  }
  return schematic;
}

}  // namespace parlor::voxel
