// The map maker's kit: a tileset and a template map for Tiled.

#pragma once

#include "dungeon/sim/level.hpp"

namespace parlor::dungeon {

constexpr std::string_view tileset_file = "undefined-behaviour.tsx";
constexpr std::string_view sheet_file = "undefined-behaviour.png";
constexpr std::string_view content_file = "content.toml";

/// Whether a map has the name of one of the kit's own.
bool is_kit_template(std::string_view path);
bool is_kit_example(std::string_view path);

std::string tileset_xml(const Content& content);
/// A level that is drawn with the game's own tiles, as TMX. `folder` leads to the tileset.
std::string level_xml(const Level& level, const Content& content, std::string_view folder = "");

/// A zip of the map and its tileset.
Buffer level_zip(const Level& level, const Content& content, const std::string& name);
Buffer kit_zip();

}  // namespace parlor::dungeon
