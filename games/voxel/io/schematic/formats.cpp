#include "voxel/io/schematic/formats.hpp"

#include <algorithm>

#include "engine/errors.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/world_name.hpp"

namespace parlor::voxel {

namespace {

/// Bedrock's tags are little-endian, so they are known by one key and its length.
bool is_bedrock_structure(std::string_view content) {
  using namespace std::string_view_literals;
  return content.starts_with("\x0A\0\0"sv) && content.contains("\x0E\0format_version"sv);
}

std::string name_in_metadata(const nbt::Compound& root) {
  const auto metadata = root.find("Metadata", nbt::Type::compound);
  const auto tag = metadata ? metadata->compound().find("Name", nbt::Type::string) : std::nullopt;
  const std::string name = tag ? tag->string() : "";
  const auto is_blank = [](unsigned char byte) { return byte <= ' ' || byte == 0x7F; };
  return std::ranges::all_of(name, is_blank) ? "" : sanitized_name(name);
}

Schematic read_by_format(const nbt::Compound& root) {
  if (root.find("Regions")) return read_litematic(root);
  if (root.find("Blocks", nbt::Type::bytes)) throw Exception(errors::mcedit_schematic());
  if (root.find("Width") || root.find("Palette") || root.find("Blocks")) return read_sponge(root);
  if (root.find("size") && root.find("blocks")) throw Exception(errors::structure_file());
  throw Exception(errors::not_a_schematic());
}

}  // namespace

bool Schematic::State::is_air() const {
  std::string_view id = std::string_view(minecraft).substr(0, minecraft.find('['));
  if (id.starts_with("minecraft:")) id.remove_prefix(id.find(':') + 1);
  return id == "air" || id == "cave_air" || id == "void_air";
}

void Schematic::set_size(const std::array<std::int64_t, 3>& sides) {
  const auto [x, y, z] = sides;
  if (std::ranges::min(sides) < 1) throw Exception(errors::bad_size());
  if (std::ranges::max(sides) > max_side || x * y * z > max_volume)
    throw Exception(
        errors::schematic_too_large({.x = x, .y = y, .z = z, .volume = max_volume, .side = max_side}));
  size = {static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)};
}

std::uint16_t Schematic::add(State state) {
  if (palette.size() == max_states) throw Exception(errors::too_many_states(max_states));
  if (std::max(state.minecraft.size(), state.own.size()) > max_state_bytes)
    throw Exception(errors::state_too_long(max_state_bytes));
  palette.push_back(std::move(state));
  return static_cast<std::uint16_t>(palette.size() - 1);
}

Schematic read_schematic(Bytes file) {
  if (file.empty()) throw Exception(errors::empty_file());
  if (file.size() > Schematic::max_file_bytes)
    throw Exception(errors::file_too_large(Schematic::max_file_bytes >> 20U));
  if (text_of(file).starts_with("PK")) throw Exception(errors::zipped_schematic());
  if (is_bedrock_structure(text_of(file))) throw Exception(errors::bedrock_structure());
  const bool is_packed = text_of(file).starts_with(nbt::gzip_magic);
  const Buffer unpacked = is_packed ? nbt::gunzip(file) : Buffer();
  const Bytes content = is_packed ? unpacked : file;
  if (content.empty() || content[0] != static_cast<std::uint8_t>(nbt::Type::compound))
    throw Exception(errors::not_a_schematic());

  nbt::Compound root = nbt::Tag::root(content);
  // Version 3 of Sponge's format is one level down.
  if (const auto inner = root.find("Schematic", nbt::Type::compound)) root = inner->compound();
  Schematic schematic = read_by_format(root);
  schematic.name = name_in_metadata(root);
  schematic.is_gzipped_sponge = is_packed && !root.find("Regions");
  return schematic;
}

}  // namespace parlor::voxel
