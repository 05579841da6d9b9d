// The part of a view that lasts for a whole floor, and what the rest of the view shares with it.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

using Builder = flatbuffers::FlatBufferBuilder;
template <class Table>
using Offsets = std::vector<flatbuffers::Offset<Table>>;

inline std::int16_t narrow(int number) { return static_cast<std::int16_t>(number); }
inline std::uint32_t id_of(PictureId picture) { return std::to_underlying(picture); }
std::vector<fb::Blow> on_the_wire(const std::vector<Blow>& blows);

inline fb::Spot spot(TilePos cell) { return {narrow(cell.x), narrow(cell.y)}; }

using NamedAmounts = std::vector<std::pair<std::string, int>>;
/// It leaves out those that are zero.
flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<fb::Trait>>> write_amounts(
    Builder& builder, const NamedAmounts& amounts);

enum class Images : std::uint8_t { follow, included };

flatbuffers::Offset<fb::FloorInfo> write_floor_info(Builder& builder, const World& world, Images images);
/// `piece` is a part of the map's image with that number.
flatbuffers::Offset<fb::ImagePiece> write_piece(Builder& builder, const Scenery& scenery, std::size_t number,
                                                Bytes piece);

}  // namespace parlor::dungeon
