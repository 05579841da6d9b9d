// Tiled's two syntaxes as one tree: XML is given the shape that the same file has in JSON.

#pragma once

#include <nlohmann/json.hpp>

#include "dungeon/tiled/map.hpp"

namespace parlor::dungeon::tiled {

using Node = nlohmann::json;

// All of these throw `std::runtime_error` at what they cannot read.

Node parse_document(std::string_view content);

/// A missing member is null.
const Node& member(const Node& node, std::string_view key);
/// Any plain value, as it would be written in XML.
std::string text_in(const Node& node, std::string_view key);
double number_in(const Node& node, std::string_view key, double fallback = 0);
int whole_in(const Node& node, std::string_view key, int fallback = 0);
bool flag_in(const Node& node, std::string_view key, bool fallback);

/// The `data` of a layer or a chunk, which must have exactly `count` tiles.
std::vector<Gid> decode_tiles(const Node& data, const Node& layer, std::size_t count);

}  // namespace parlor::dungeon::tiled
