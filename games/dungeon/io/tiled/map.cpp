#include "dungeon/io/tiled/map.hpp"

#include <cmath>
#include "core/angle.hpp"
#include "dungeon/errors.hpp"
#include "dungeon/io/tiled/reading.hpp"
#include "engine/errors.hpp"
#include "engine/folder.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"

namespace parlor::dungeon::tiled {

namespace {

/// Where an object's position is within it, as shares of its width and height.
Vec2 anchor_of(const Tileset* tileset) {
  if (tileset == nullptr) return {0, 1};
  const std::string_view word = tileset->alignment;
  if (word.empty() || word == "unspecified") return {0, 1};
  const auto share = [&](std::string_view low, std::string_view high) {
    return word.contains(low) ? 0 : word.contains(high) ? 1 : 0.5F;
  };
  return {share("left", "right"), share("top", "bottom")};
}

/// Combines a layer's style with that of its group.
LayerStyle style_within(const LayerStyle& outer, const Node& layer) {
  const Colour tint = colour_in(layer, "tintcolor").value_or(LayerStyle().tint);
  const auto part = [](Colour colour, unsigned shift) { return (colour >> shift) & 0xFFU; };
  Colour product = 0;
  for (const unsigned shift : {0U, 8U, 16U})
    product |= part(outer.tint, shift) * part(tint, shift) / 255 << shift;
  const double opacity = std::clamp(number_in(layer, "opacity", 1), 0.0, 1.0) * part(tint, 24) / 255;
  // Before Tiled 0.15, an image layer was moved by its x and y.
  const bool has_old_offset =
      text_in(layer, "type") == "imagelayer" && !layer.contains("offsetx") && !layer.contains("offsety");
  const std::string blend = text_in(layer, "mode").substr(0, 40);
  return {.visible = outer.visible && flag_in(layer, "visible", true),
          .offset = outer.offset +
                    (has_old_offset ? point_in(layer, "x", "y") : point_in(layer, "offsetx", "offsety")),
          .opacity = outer.opacity * static_cast<float>(opacity),
          .tint = product | 0xFF00'0000U,
          .has_parallax = outer.has_parallax || number_in(layer, "parallaxx", 1) != 1 ||
                          number_in(layer, "parallaxy", 1) != 1,
          .blend = blend == "normal" ? "" : blend};
}

/// Of the box round the points, of which there is at least one.
Vec2 middle_of(const std::vector<Vec2>& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
  return {(left.x + right.x) / 2, (top.y + bottom.y) / 2};
}

/// The nearest number of whole cells. Exactly half a cell counts as none.
int whole_cells(float pixels, int cell_size) {
  constexpr float farthest = 1 << 20;
  const float cells = std::min(std::ceil(std::abs(pixels) / static_cast<float>(cell_size) - 0.5F), farthest);
  return static_cast<int>(std::copysign(cells, pixels));
}

class Reader {
 public:
  Reader(std::string path, Rules rules, Reading& reading)
      : path_(std::move(path)), rules_(rules), reading_(reading), map_(reading.map) {}

  void read(const Node& top, const std::vector<std::string>& class_files) {
    const std::string orientation = text_in(top, "orientation");
    if (orientation.empty()) throw Damage(errors::not_a_map());
    if (normalize_name(orientation) != "orthogonal")
      throw Damage(errors::not_orthogonal(in_quotes(orientation.substr(0, 40))));
    map_ = {flag_in(top, "infinite", false), whole_in(top, "width"),      whole_in(top, "height"),
            whole_in(top, "tilewidth"),      whole_in(top, "tileheight"), text_in(top, "renderorder"),
            top.contains("backgroundcolor")};
    add_properties(map_.properties, top);
    if (map_.tile_width <= 0 || map_.tile_height <= 0) throw Damage(errors::no_tile_size());
    if (member(top, "tilesets").size() > limits::linked_files)
      throw LimitExceeded(errors::too_many_tilesets(limits::linked_files));
    for (const Node& tileset : member(top, "tilesets"))
      reading_.part({places::some_tileset()},
                    [&] { reading_.add_tileset(tileset, path_, gid_in(tileset, "firstgid")); });
    for (const std::string& file : class_files) reading_.add_classes(file);
    read_layers(top, {});
  }

 private:
  void read_layers(const Node& group, const LayerStyle& outer) {
    for (const Node& node : member(group, "layers")) {
      if (++layers_ > limits::layers) throw LimitExceeded(errors::too_many_layers(limits::layers));
      Layer layer{text_in(node, "name"), layers_, outer};
      const ErrorPlace place{layer.place()};
      reading_.part(place, [&] { layer.style = style_within(outer, node); });
      reading_.part(place, [&] { read_layer(node, layer); });
    }
  }

  void read_layer(const Node& node, const Layer& layer) {
    const std::string type = normalize_name(text_in(node, "type"));
    if (type == "group") {
      map_.groups.push_back(layer);
      read_layers(node, layer.style);
    } else if (type == "tilelayer") {
      read_tiles(node, map_.tile_layers.emplace_back(TileLayer{layer}));
      if (rules_ == Rules::current) apply_offset(map_.tile_layers.back());
    } else if (type == "objectgroup") {
      read_objects(
          node, map_.object_layers.emplace_back(ObjectLayer{layer, text_in(node, "draworder") != "index"}));
    } else if (type == "imagelayer") {
      map_.image_layers.push_back({layer, reading_.image_in(node, path_), flag_in(node, "repeatx", false),
                                   flag_in(node, "repeaty", false)});
    } else {
      throw Damage(errors::unknown_layer_type(in_quotes(type)));
    }
  }

  void read_tiles(const Node& node, TileLayer& layer) {
    const auto read = [&](const Node& chunk, const ErrorPlace& place) {
      if (!reading_.part(place, [&] { layer.chunks.push_back(read_chunk(chunk, node)); }))
        layer.whole = false;
    };
    if (!map_.infinite) return read(node, {layer.place()});
    for (const Node& chunk : member(node, "chunks"))
      read(chunk, {layer.place(), places::chunk({.x = text_in(chunk, "x"), .y = text_in(chunk, "y")})});
  }

  void apply_offset(TileLayer& layer) const {
    Vec2& offset = layer.style.offset;
    const TilePos shift{whole_cells(offset.x, map_.tile_width), whole_cells(offset.y, map_.tile_height)};
    for (Chunk& chunk : layer.chunks) chunk.area = {chunk.area.min + shift, chunk.area.max + shift};
    offset.x -= static_cast<float>(shift.x) * static_cast<float>(map_.tile_width);
    offset.y -= static_cast<float>(shift.y) * static_cast<float>(map_.tile_height);
  }

  Chunk read_chunk(const Node& chunk, const Node& layer) {
    const TilePos corner{whole_in(chunk, "x"), whole_in(chunk, "y")};
    const TilePos size{whole_in(chunk, "width", map_.width), whole_in(chunk, "height", map_.height)};
    if (size.x < 0 || size.y < 0) throw Damage(errors::negative_size());
    cells_ += static_cast<std::size_t>(size.x) * size.y;
    if (cells_ > limits::cells) throw LimitExceeded(errors::too_many_cells(limits::cells));
    const TileRect area{corner, corner + size - TilePos{1, 1}};
    return {area, decode_tiles(member(chunk, "data"), layer, area)};
  }

  void read_objects(const Node& node, ObjectLayer& layer) {
    ErrorPlace place{layer.place(), {}};
    for (int number = 0; const Node& entry : member(node, "objects")) {
      if (++objects_ > limits::objects) throw LimitExceeded(errors::too_many_objects(limits::objects));
      const std::string id = text_in(entry, "id").substr(0, 20);
      Object object{.id = id == "0" ? "" : id, .number = ++number};
      place.back() = object.place();
      if (reading_.part(place, [&] { read_object(entry, layer.style.offset, object); })) {
        layer.objects.push_back(std::move(object));
      } else {
        layer.whole = false;
      }
    }
  }

  void read_object(const Node& own, Vec2 offset, Object& object) {
    static const Node no_template;
    const std::string reference = text_in(own, "template");
    const std::string template_path = reference.empty() ? "" : path_beside(path_, reference);
    const Node& pattern = reference.empty() ? no_template : reading_.linked(template_path);
    const Node& inherited = member(pattern, "object");
    const auto source = [&](std::string_view key) -> const Node& {
      return text_in(own, key).empty() ? inherited : own;
    };

    object.name = text_in(source("name"), "name");
    object.type = type_in(type_in(own).empty() ? inherited : own);
    object.gid = gid_in(own, "gid");
    object.visible = flag_in(source("visible"), "visible", true);
    object.opacity = static_cast<float>(std::clamp(number_in(source("opacity"), "opacity", 1), 0.0, 1.0));
    if (object.gid == 0) object.gid = reading_.gid_from_template(pattern, template_path);
    add_properties(object.properties, own);
    add_properties(object.properties, inherited);
    if (const Tile* tile = map_.tile_of(object.gid)) {
      object.properties.insert(tile->properties.begin(), tile->properties.end());
      if (object.type.empty()) object.type = tile->type;
    }
    reading_.add_class_defaults(object.properties, object.type);
    std::vector<Vec2> outline = outline_of(own);
    if (outline.empty()) outline = outline_of(inherited);
    property_bytes_ += outline.size() * sizeof(Vec2);
    count_properties(object);

    const bool is_tile = object.gid != 0;
    const TilePos usual = is_tile ? map_.size_of(object.gid) : TilePos{};
    object.size = {static_cast<float>(number_in(source("width"), "width", usual.x)),
                   static_cast<float>(number_in(source("height"), "height", usual.y))};
    const Vec2 anchor = is_tile ? anchor_of(map_.tileset_of(object.gid)) : Vec2{};
    const Vec2 arm = !outline.empty() && rules_ == Rules::current
                         ? middle_of(outline)
                         : Vec2{(0.5F - anchor.x) * object.size.x, (0.5F - anchor.y) * object.size.y};
    object.turns = static_cast<float>(std::fmod(number_in(source("rotation"), "rotation"), 360) / 360);
    const Vec2 turn = Angle::from_units(static_cast<int>(object.turns * 65536)).direction();
    object.anchor = offset + point_in(own, "x", "y");
    object.centre = object.anchor + Vec2{arm.x * turn.x - arm.y * turn.y, arm.x * turn.y + arm.y * turn.x};
    object.cell = cell_at(object.centre);
  }

  void count_properties(const Object& object) {
    for (const auto& [name, value] : object.properties)
      property_bytes_ += name.size() + value.size() + sizeof(Properties::value_type);
    property_bytes_ += object.name.size() + object.type.size();
    if (property_bytes_ > limits::file_bytes)
      throw LimitExceeded(errors::properties_too_large(limits::file_bytes >> 20U));
  }

  [[nodiscard]] TilePos cell_at(Vec2 pixel) const {
    constexpr float farthest = 1 << 22;
    const auto along = [&](float place, int size) {
      return floor_to_int(std::clamp(place / static_cast<float>(size), -farthest, farthest));
    };
    return {along(pixel.x, map_.tile_width), along(pixel.y, map_.tile_height)};
  }

  std::string path_;
  Rules rules_;
  Reading& reading_;
  Map& map_;

  // What has been used of each limit.
  std::size_t property_bytes_ = 0;
  std::size_t layers_ = 0;
  std::size_t cells_ = 0;
  std::size_t objects_ = 0;
};

}  // namespace

ErrorMessage Layer::place() const {
  constexpr std::size_t longest = 80;
  return places::layer(in_quotes(std::string_view(name).substr(0, longest)));
}

ErrorMessage Object::place() const { return id.empty() ? places::object_number(number) : places::object(id); }

const Tileset* Map::tileset_of(Gid gid) const {
  const auto after = std::ranges::upper_bound(tilesets, without_flags(gid), {}, &Tileset::first);
  return without_flags(gid) == 0 || after == tilesets.begin() ? nullptr : &*std::prev(after);
}

const Tile* Map::tile_of(Gid gid) const {
  const Tileset* tileset = tileset_of(gid);
  if (tileset == nullptr) return nullptr;
  const auto found = tileset->tiles.find(without_flags(gid) - tileset->first);
  return found == tileset->tiles.end() ? nullptr : &found->second;
}

TilePos Map::size_of(Gid gid) const {
  const Tileset* tileset = tileset_of(gid);
  if (tileset == nullptr || tileset->tile_width <= 0 || tileset->fits_grid) return {tile_width, tile_height};
  if (const Tile* tile = tile_of(gid); tile != nullptr && !tile->image.path.empty())
    return {tile->part.width(), tile->part.height()};
  return {tileset->tile_width, tileset->tile_height};
}

ErrorMessage Map::place_of(const Image& image) const {
  const auto inside = embedded.find(image.path);
  return inside != embedded.end() ? inside->second.place : places::file(image.path);
}

std::string path_beside(const std::string& file, std::string reference) {
  constexpr std::size_t longest_path = 1024;
  if (reference.size() > longest_path) throw Damage(errors::path_too_long(longest_path));
  std::ranges::replace(reference, '\\', '/');
  // A path such as "C:/Art/tiles.png" is absolute, whatever system reads it.
  const std::string_view home = reference.find(":/") == 1 ? "" : folder_of(file);
  return utf8_of((path_from_utf8(home) / path_from_utf8(reference)).lexically_normal());
}

std::expected<Map, Errors> read_map(const std::string& path, const Files& files,
                                    const std::vector<std::string>& class_files, Rules rules) {
  Reading reading(files);
  try {
    const bool is_map = reading.part({}, [&] {
      Reader(path, rules, reading).read(parse_document(files(path).value_or("")), class_files);
    });
    if (is_map) return std::move(reading.map);
  } catch (const LimitExceeded& exceeded) {
    reading.map.damage.push_back(exceeded.error());
  }
  return std::unexpected(std::move(reading.map.damage));
}

}  // namespace parlor::dungeon::tiled
