// Sponge's .schem, versions 1 to 3: a palette from block states to numbers, and a varint for each cell.
//
// A block of ours that Minecraft lacks is written as a state that it has. Its own name goes in
// Metadata.Parlor, which other programs ignore: a list of such blocks, and for each cell a varint that is
// zero or counts from 1 in that list.

#include <algorithm>
#include <map>

#include "voxel/errors.hpp"
#include "voxel/io/schematic/formats.hpp"

namespace parlor::voxel {

namespace {

constexpr int newest_sponge_version = 3;
/// That of Minecraft 1.20.4, whose names data/minecraft.toml writes.
constexpr int written_data_version = 3700;

std::size_t take_varint(Bytes& rest) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 35 && !rest.empty(); shift += 7) {
    const std::uint8_t byte = rest[0];
    rest = rest.subspan(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  throw Exception(errors::blocks_do_not_fit_size());
}

void put_varint(Buffer& out, std::size_t value) {
  for (; value >= 0x80; value >>= 7U) out.push_back(static_cast<std::uint8_t>(value | 0x80U));
  out.push_back(static_cast<std::uint8_t>(value));
}

/// A short is unsigned here.
std::int64_t sponge_side(const nbt::Tag& tag) {
  return tag.type() == nbt::Type::i16 ? static_cast<std::uint16_t>(tag.integer()) : tag.integer();
}

void read_sponge_cells(const nbt::Compound& palette, Bytes data, Schematic& schematic) {
  struct Entry {
    std::uint16_t place = 0;
    bool is_known = false;
    bool is_air = false;
  };
  std::vector<Entry> by_number;
  for (const auto& [state, tag] : palette.members) {
    const auto number = static_cast<std::uint64_t>(tag.integer());
    if (number > Schematic::max_states) throw Exception(errors::bad_palette());
    by_number.resize(std::max<std::size_t>(by_number.size(), number + 1));
    if (by_number[number].is_known) throw Exception(errors::bad_palette());
    const std::uint16_t place = schematic.add({std::string(state)});
    by_number[number] = {place, true, schematic.palette[place].is_air()};
  }
  const std::size_t volume = schematic.size.x * schematic.size.y * schematic.size.z;
  if (data.size() < volume) throw Exception(errors::blocks_do_not_fit_size());
  schematic.cells.resize(volume);
  for (std::uint16_t& cell : schematic.cells) {
    const std::size_t number = take_varint(data);
    if (number >= by_number.size() || !by_number[number].is_known)
      throw Exception(errors::block_not_in_palette());
    cell = by_number[number].place;
    schematic.non_air_blocks += by_number[number].is_air ? 0 : 1;
  }
  if (!data.empty()) throw Exception(errors::blocks_do_not_fit_size());
}

/// Another program may have changed the blocks and kept the metadata, so a cell gets its own name only if it
/// still has the state that we wrote.
void read_own_names(const nbt::Compound& ours, Schematic& schematic) {
  const std::size_t first = schematic.palette.size();
  for (const nbt::Tag& item : ours["Blocks"].items()) {
    const nbt::Compound entry = item.compound();
    schematic.add({entry["State"].string(), entry["Name"].string()});
  }
  Bytes data = ours["Data"].bytes();
  for (std::uint16_t& cell : schematic.cells) {
    const std::size_t number = data.empty() ? 0 : take_varint(data);
    const std::size_t place = first + number - 1;
    if (number > 0 && place < schematic.palette.size() &&
        schematic.palette[place].minecraft == schematic.palette[cell].minecraft)
      cell = static_cast<std::uint16_t>(place);
  }
}

}  // namespace

Schematic read_sponge(const nbt::Compound& root) {
  const std::int64_t version = root["Version"].integer();
  if (version < 1 || version > newest_sponge_version)
    throw Exception(errors::unknown_schem_version({.version = version, .newest = newest_sponge_version}));
  Schematic schematic;
  schematic.set_size({sponge_side(root["Width"]), sponge_side(root["Height"]), sponge_side(root["Length"])});
  if (version < 3) {
    read_sponge_cells(root["Palette"].compound(), root["BlockData"].bytes(), schematic);
  } else if (const auto tag = root.find("Blocks")) {
    const nbt::Compound blocks = tag->compound();
    read_sponge_cells(blocks["Palette"].compound(), blocks["Data"].bytes(), schematic);
  } else {
    schematic.cells.assign(schematic.size.x * schematic.size.y * schematic.size.z,
                           schematic.add({"minecraft:air"}));
  }
  const auto metadata = root.find("Metadata", nbt::Type::compound);
  if (const auto ours = metadata ? metadata->compound().find("Parlor", nbt::Type::compound) : std::nullopt)
    read_own_names(ours->compound(), schematic);
  return schematic;
}

Buffer write_sponge(const Schematic& schematic) {
  std::map<std::string_view, int> numbers;
  nbt::Members palette;
  std::vector<nbt::Value> own_blocks;
  std::vector<std::pair<int, std::size_t>> written;
  for (const auto& [state, own] : schematic.palette) {
    const auto [entry, is_new] = numbers.try_emplace(state, static_cast<int>(numbers.size()));
    if (is_new) palette.emplace_back(state, nbt::i32(entry->second));
    if (!own.empty())
      own_blocks.push_back(nbt::compound({{"Name", nbt::string(own)}, {"State", nbt::string(state)}}));
    written.emplace_back(entry->second, own.empty() ? 0 : own_blocks.size());
  }
  Buffer data;
  Buffer own_data;
  for (const std::uint16_t cell : schematic.cells) {
    put_varint(data, written[cell].first);
    if (!own_blocks.empty()) put_varint(own_data, written[cell].second);
  }
  nbt::Members metadata;
  if (!schematic.name.empty()) metadata.emplace_back("Name", nbt::string(schematic.name));
  if (!own_blocks.empty())
    metadata.emplace_back("Parlor",
                          nbt::compound({{"Blocks", nbt::list(own_blocks)}, {"Data", nbt::bytes(own_data)}}));
  const nbt::Value root = nbt::compound({{"Version", nbt::i32(2)},
                                         {"DataVersion", nbt::i32(written_data_version)},
                                         {"Metadata", nbt::compound(metadata)},
                                         {"Width", nbt::i16(schematic.size.x)},
                                         {"Height", nbt::i16(schematic.size.y)},
                                         {"Length", nbt::i16(schematic.size.z)},
                                         {"Offset", nbt::ints({0, 0, 0})},
                                         {"PaletteMax", nbt::i32(static_cast<int>(palette.size()))},
                                         {"Palette", nbt::compound(palette)},
                                         {"BlockData", nbt::bytes(data)},
                                         {"BlockEntities", nbt::list({})}});
  return nbt::gzip(nbt::document("Schematic", root));
}

}  // namespace parlor::voxel
