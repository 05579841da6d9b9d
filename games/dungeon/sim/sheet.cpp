// Paints the sprite sheet from data/sprites.txt, where a sprite is rows of palette letters. Its heading can
// mirror it, stand it on the tile's floor, lay it over an earlier sprite or recolour one. Any sprite that is
// not "flat" gets an outline of one pixel.

#include "dungeon/sim/sheet.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <iterator>
#include <map>
#include <sstream>

#include "core/grid.hpp"
#include "dungeon/data/sprites_txt.hpp"

namespace parlor::dungeon {

namespace {

/// A letter of the palette for each pixel.
using Sprite = Grid<char>;
constexpr char transparent = '.';
constexpr char ink = '#';

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

Sprite outlined(const Sprite& bare) {
  Sprite sprite = bare;
  for (const TilePos pixel : bare.bounds()) {
    for (const TilePos step : {TilePos{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      if (bare[pixel] == transparent && bare.contains(pixel + step) && bare[pixel + step] != transparent)
        sprite[pixel] = ink;
    }
  }
  return sprite;
}

Sprite drawn(const std::vector<std::string>& heading, std::vector<std::string> rows) {
  const auto says = [&](std::string_view word) {
    return std::find(heading.begin() + 1, heading.end(), word) != heading.end();
  };
  const int height = static_cast<int>(rows.size());
  const int top = says("stands") ? Sheet::tile - 1 - height : (Sheet::tile - height) / 2;
  Sprite sprite(Sheet::tile, Sheet::tile, transparent);
  for (int y = 0; y < height; ++y) {
    std::string& row = rows[y];
    if (says("mirror")) row += std::string(row.rbegin(), row.rend());
    const int width = static_cast<int>(row.size());
    assert(width <= Sheet::tile && top >= 0 && "a sprite is larger than a tile");
    for (int x = 0; x < width; ++x) sprite[{(Sheet::tile - width) / 2 + x, top + y}] = row[x];
  }
  return says("flat") ? sprite : outlined(sprite);
}

Sprite recoloured(Sprite sprite, std::string_view from, std::string_view to) {
  for (const TilePos pixel : sprite.bounds()) {
    if (const auto at = from.find(sprite[pixel]); at != std::string_view::npos) sprite[pixel] = to.at(at);
  }
  return sprite;
}

Sprite laid_over(Sprite under, const Sprite& over) {
  for (const TilePos pixel : under.bounds()) {
    if (over[pixel] != transparent) under[pixel] = over[pixel];
  }
  return under;
}

using Palette = std::map<char, std::uint32_t>;

Buffer paint(const Sheet& layout, const std::map<std::string, Sprite>& sprites, const Palette& palette) {
  constexpr int width = Sheet::columns * Sheet::tile;
  const int height = layout.rows() * Sheet::tile;
  Buffer rgba(static_cast<std::size_t>(width) * height * 4);
  for (int place = 0; const std::string& name : layout.names) {
    const Sprite& sprite = sprites.at(name);
    const TilePos corner{place % Sheet::columns * Sheet::tile, place / Sheet::columns * Sheet::tile};
    ++place;
    for (const TilePos pixel : sprite.bounds()) {
      if (sprite[pixel] == transparent) continue;
      const std::uint32_t colour = palette.at(sprite[pixel]) << 8U | 0xFFU;
      const int at = 4 * ((corner.y + pixel.y) * width + corner.x + pixel.x);
      for (int part = 0; part < 4; ++part)
        rgba[at + part] = static_cast<std::uint8_t>(colour >> (24 - 8 * part));
    }
  }
  return rgba;
}

Sheet read_sheet() {
  Sheet result;
  Palette palette;
  std::map<std::string, Sprite> sprites;
  std::istringstream text{std::string(sprites_txt)};
  for (std::string line; std::getline(text, line);) {
    const auto heading = words_of(line);
    if (heading.empty() || heading[0] == "//") continue;
    if (heading[0] == "colours") {
      for (std::size_t i = 1; i < heading.size(); ++i)
        palette[heading[i][0]] = static_cast<std::uint32_t>(std::stoul(heading[i].substr(2), nullptr, 16));
      continue;
    }
    Sprite& sprite = sprites[result.names.emplace_back(heading[0])];
    if (heading.size() == 5 && heading[1] == "=") {
      sprite = recoloured(sprites.at(heading[2]), heading[3], heading[4]);
      continue;
    }
    std::vector<std::string> rows;
    while (std::getline(text, line) && !line.empty()) rows.push_back(line);
    sprite = drawn(heading, std::move(rows));
    if (heading.size() > 2 && heading[1] == "on") sprite = laid_over(sprites.at(heading[2]), sprite);
  }
  result.rgba = paint(result, sprites, palette);
  return result;
}

}  // namespace

const Sheet& sheet() {
  static const Sheet painted = read_sheet();
  return painted;
}

PictureId sprite_named(std::string_view name) {
  const auto& names = sheet().names;
  return sprite_at(std::ranges::find(names, name) - names.begin());
}

}  // namespace parlor::dungeon
