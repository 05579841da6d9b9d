// Tiled's two syntaxes as one tree: XML is given the shape that the same file has in JSON.

#pragma once

#include <nlohmann/json.hpp>

#include "core/bytes.hpp"
#include "dungeon/io/tiled/map.hpp"
#include "engine/folder.hpp"

namespace parlor::dungeon::tiled {

using Node = nlohmann::json;

/// A map is past a limit, so no more of it is read.
struct LimitExceeded : Exception {
  using Exception::Exception;
};

// All of these throw `Damage` at what they cannot read.

Node parse_document(std::string_view content);

/// A missing member is null.
const Node& member(const Node& node, std::string_view key);
/// Any plain value, as it would be written in XML.
std::string text_in(const Node& node, std::string_view key);
double number_in(const Node& node, std::string_view key, double fallback = 0);
int whole_in(const Node& node, std::string_view key, int fallback = 0);
bool flag_in(const Node& node, std::string_view key, bool fallback);
Gid gid_in(const Node& node, std::string_view key);
Vec2 point_in(const Node& node, std::string_view x, std::string_view y);
std::optional<Colour> colour_in(const Node& node, std::string_view key);
/// Tiled 1.9 alone calls it "class".
std::string type_in(const Node& node);
/// Existing properties are not overwritten.
void add_properties(Properties& properties, const Node& owner, std::string_view key = "properties");
/// Before Tiled 1.2, JSON keyed a tileset's tiles by id, and kept their properties apart. This lists them.
Node list_keyed_tiles(const Node& tileset);
/// Of a polygon or a polyline, from its position. None for any other object.
std::vector<Vec2> outline_of(const Node& object);

Buffer decode_base64(std::string_view text);
/// The `data` of a layer or a chunk, which must have a tile for each cell of `area`.
std::vector<Gid> decode_tiles(const Node& data, const Node& layer, const TileRect& area);

}  // namespace parlor::dungeon::tiled
