// Orthogonal maps from the Tiled editor, in any form that it writes. Nothing here knows the game.

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/grid.hpp"
#include "core/vec2.hpp"
#include "engine/error.hpp"

namespace parlor::dungeon::tiled {

namespace limits {
constexpr std::size_t file_bytes = std::size_t{16} << 20U;
/// Of all the tile layers together.
constexpr std::size_t cells = std::size_t{8} << 20U;
constexpr std::size_t layers = 256;
constexpr std::size_t objects = 100'000;
constexpr std::size_t linked_files = 512;
constexpr int nesting = 64;
/// The most problems reported, and likewise warnings.
constexpr std::size_t findings = 200;
}  // namespace limits

/// A tile's number among all of a map's tilesets. Zero is no tile.
using Gid = std::uint32_t;
/// Across, down and diagonal. A fourth turns hexagons, and means nothing here.
constexpr Gid flip_flags = 0xE000'0000;
constexpr Gid without_flags(Gid gid) { return gid & 0x0FFF'FFFFU; }

/// By their `normalize_name` names.
using Properties = std::map<std::string, std::string, std::less<>>;

/// 0xAARRGGBB.
using Colour = std::uint32_t;

struct Image {
  std::string path;  ///< Empty for none.
  std::optional<Colour> clear;  ///< The colour that is drawn as nothing.

  friend auto operator<=>(const Image&, const Image&) = default;
};

struct Frame {
  Gid tile = 0;  ///< Within the same tileset.
  int milliseconds = 0;
};

struct Tile {
  std::string type;
  Properties properties;
  Image image;  ///< If the tileset is a collection of images.
  TileRect part;  ///< Of that image.
  bool is_whole_image = true;  ///< If so, the image's own size counts for more than `part`.
  std::vector<Frame> frames;
};

struct Tileset {
  Gid first = 1;
  ErrorMessage place;
  bool is_read = false;  ///< False if it is missing or damaged, which has been reported.
  Image image;
  int tile_width = 0;
  int tile_height = 0;
  int margin = 0;
  int spacing = 0;
  int columns = 0;
  Vec2 offset;  ///< In pixels, at which its tiles are drawn.
  bool fits_grid = false;  ///< Its tiles are drawn at the size of a cell.
  bool keeps_aspect = false;  ///< A tile that is drawn at another size keeps its proportions.
  std::string alignment;  ///< Of its tile objects, such as "topleft".
  std::map<Gid, Tile> tiles;
};

struct Chunk {
  TileRect area;
  std::vector<Gid> gids;
};

/// Combined with that of the enclosing groups.
struct LayerStyle {
  bool visible = true;
  Vec2 offset;  ///< In pixels.
  float opacity = 1;
  Colour tint = 0xFFFF'FFFF;
  bool has_parallax = false;
  std::string blend;  ///< Its own blend mode, such as "multiply". Empty for the normal one.
};

struct Layer {
  std::string name;
  std::size_t order = 0;  ///< Among layers of every kind, lowest first.
  LayerStyle style;
  bool whole = true;  ///< None of it was left out as damaged.

  [[nodiscard]] ErrorMessage place() const;
};

struct ImageLayer : Layer {
  Image image;
  bool repeats_across = false;
  bool repeats_down = false;
};

struct TileLayer : Layer {
  std::vector<Chunk> chunks;

  /// Calls `visit(cell, gid)` for each cell that has a tile.
  void each_tile(const auto& visit) const {
    for (const auto& [area, gids] : chunks) {
      for (std::size_t at = 0; const TilePos cell : area) {
        if (const Gid gid = gids[at++]; without_flags(gid) != 0) visit(cell, gid);
      }
    }
  }
};

struct Object {
  std::string id;  ///< Empty if the file gives it none.
  int number = 0;  ///< In its layer, from 1.
  std::string name;
  std::string type;
  Gid gid = 0;
  bool visible = true;
  float opacity = 1;
  Vec2 anchor;  ///< Its x and y. In pixels, as are the next two.
  Vec2 centre;
  Vec2 size;
  float turns = 0;
  TilePos cell;  ///< The one that its centre is in.
  Properties properties;  ///< With those of its template, its tile and its class.

  [[nodiscard]] ErrorMessage place() const;
};

struct ObjectLayer : Layer {
  bool draws_top_down = true;  ///< Otherwise, in the order of `objects`.
  std::vector<Object> objects;
};

/// An image whose bytes are in a map's or a tileset's own file.
struct EmbeddedImage {
  std::string content;
  ErrorMessage place;
};

/// Layers are in the order of the document, with groups flattened. The whole cells of a tile layer's offset
/// are applied to its chunks, so each tile is in the cell where it is drawn.
struct Map {
  bool infinite = false;
  int width = 0;
  int height = 0;
  int tile_width = 0;
  int tile_height = 0;
  std::string render_order;  ///< Such as "right-down", or empty.
  bool has_background = false;
  Properties properties;
  std::vector<Tileset> tilesets;
  std::vector<TileLayer> tile_layers;
  std::vector<ObjectLayer> object_layers;
  std::vector<ImageLayer> image_layers;
  std::vector<Layer> groups;
  std::map<std::string, EmbeddedImage> embedded;  ///< By a made-up path.
  Errors damage;  ///< Each part that could not be read, and is left out.
  Errors warnings;

  [[nodiscard]] const Tileset* tileset_of(Gid gid) const;
  [[nodiscard]] const Tile* tile_of(Gid gid) const;
  /// In pixels, as the tile is drawn.
  [[nodiscard]] TilePos size_of(Gid gid) const;
  [[nodiscard]] ErrorMessage place_of(const Image& image) const;
};

/// The content at a path, which is in UTF-8, with "/". Nothing if there is none. It may throw `Damage`.
using Files = std::function<std::optional<std::string>(const std::string& path)>;

/// Version 0.1 left tiles in their own cells whatever their layer's offset, and put a polygon at its first
/// point.
enum class Rules : bool { current, version_0_1 };

/// The path of what a file refers to.
std::string path_beside(const std::string& file, std::string reference);
/// It fails only if the whole is unreadable, or past a limit. Otherwise, see `Map::damage`. `class_files` are
/// the paths of a project or of object types, which give classes their default properties.
std::expected<Map, Errors> read_map(const std::string& path, const Files& files,
                                    const std::vector<std::string>& class_files, Rules rules);

}  // namespace parlor::dungeon::tiled
