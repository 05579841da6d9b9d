#include "dungeon/tiled/map.hpp"

#include <fmt/format.h>

#include "core/angle.hpp"
#include "dungeon/rules/names.hpp"
#include "dungeon/tiled/document.hpp"
#include "game/folder.hpp"

namespace parlor::dungeon::tiled {

namespace {

using Fault = std::runtime_error;

/// Tiled 1.9 alone calls it "class".
std::string type_in(const Node& node) {
  const std::string type = text_in(node, "type");
  return type.empty() ? text_in(node, "class") : type;
}

Gid gid_in(const Node& node, std::string_view key) {
  return static_cast<Gid>(static_cast<std::int64_t>(number_in(node, key)));
}

/// Those that are there already win.
void add_properties(Properties& properties, const Node& owner) {
  for (const Node& property : member(owner, "properties"))
    properties.emplace(plain(text_in(property, "name")), text_in(property, "value"));
}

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

class Reader {
 public:
  Reader(std::string path, const Files& files) : path_(std::move(path)), files_(files) {}

  [[nodiscard]] const std::string& place() const { return place_; }

  Map read() {
    const auto content = files_(path_);
    if (!content)
      throw Fault(fmt::format("it cannot be read, or is larger than {} MB", limits::file_bytes >> 20U));
    const Node top = parse_document(*content);
    const std::string orientation = text_in(top, "orientation");
    if (orientation.empty()) throw Fault("it is not a Tiled map");
    if (plain(orientation) != "orthogonal")
      throw Fault(fmt::format("its orientation is {:?}; only orthogonal maps can be read",
                              orientation.substr(0, 40)));
    map_ = {flag_in(top, "infinite", false), whole_in(top, "width"), whole_in(top, "height"),
            whole_in(top, "tilewidth"), whole_in(top, "tileheight")};
    if (map_.tile_width <= 0 || map_.tile_height <= 0) throw Fault("its tiles have no size");
    if (member(top, "tilesets").size() > limits::linked_files)
      throw Fault(fmt::format("it has more than {} tilesets", limits::linked_files));
    for (const Node& tileset : member(top, "tilesets"))
      add_tileset(tileset, path_, gid_in(tileset, "firstgid"));
    read_layers(top, {}, true);
    return std::move(map_);
  }

 private:
  /// A tileset or a template. One that is missing gives a warning, and reads as empty.
  const Node& linked(const std::string& path) {
    const auto [entry, is_new] = linked_.try_emplace(path);
    if (!is_new) return entry->second;
    if (linked_.size() > limits::linked_files)
      throw Fault(fmt::format("the map refers to more than {} files", limits::linked_files));
    const std::string outer = std::exchange(place_, path);
    if (const auto content = files_(path)) {
      linked_bytes_ += content->size();
      if (linked_bytes_ > limits::file_bytes)
        throw Fault(fmt::format("tilesets and templates have at most {} MB", limits::file_bytes >> 20U));
      entry->second = parse_document(*content);
    } else {
      map_.warnings.push_back({path, "is missing, so stand-ins are used"});
    }
    place_ = outer;
    return entry->second;
  }

  void add_tileset(const Node& entry, const std::string& owner, Gid first) {
    const std::string source = text_in(entry, "source");
    const std::string path = source.empty() ? owner : path_beside(owner, source);
    const Node& node = source.empty() ? entry : linked(path);
    if (!source.empty()) first_gids_.emplace(path, first);
    const auto image_in = [&](const Node& holder) {
      return text_in(holder, "image").empty() ? "" : path_beside(path, text_in(holder, "image"));
    };

    Tileset tileset{first,
                    image_in(node),
                    whole_in(node, "tilewidth"),
                    whole_in(node, "tileheight"),
                    whole_in(node, "margin"),
                    whole_in(node, "spacing"),
                    whole_in(node, "columns"),
                    text_in(node, "objectalignment")};
    if (const int pitch = tileset.tile_width + tileset.spacing; tileset.columns <= 0 && pitch > 0)
      tileset.columns = (whole_in(node, "imagewidth") - tileset.margin + tileset.spacing) / pitch;
    for (const Node& one : member(node, "tiles")) {
      if (++tiles_ > limits::objects)
        throw Fault(fmt::format("tilesets describe at most {} tiles", limits::objects));
      const TilePos corner{whole_in(one, "x"), whole_in(one, "y")};
      const TilePos size{whole_in(one, "width", whole_in(one, "imagewidth", tileset.tile_width)),
                         whole_in(one, "height", whole_in(one, "imageheight", tileset.tile_height))};
      Tile& tile = tileset.tiles[gid_in(one, "id")] = {
          .type = type_in(one), .image = image_in(one), .part = {corner, corner + size - TilePos{1, 1}}};
      add_properties(tile.properties, one);
    }
    map_.tilesets.insert(std::ranges::upper_bound(map_.tilesets, first, {}, &Tileset::first),
                         std::move(tileset));
  }

  void read_layers(const Node& group, Vec2 outer_offset, bool outer_visible) {
    for (const Node& layer : member(group, "layers")) {
      const std::string name = text_in(layer, "name");
      const std::string type = plain(text_in(layer, "type"));
      place_ = fmt::format("layer {:?}", name);
      if (++layers_ > limits::layers) throw Fault(fmt::format("a map has at most {} layers", limits::layers));
      const Vec2 offset = outer_offset + point_in(layer, "offsetx", "offsety");
      const bool visible = outer_visible && flag_in(layer, "visible", true);
      if (type == "group") read_layers(layer, offset, visible);
      if (type == "tilelayer") map_.tile_layers.push_back({name, visible, read_chunks(layer)});
      if (type == "group" || type == "tilelayer" || type == "imagelayer") continue;
      if (type != "objectgroup") throw Fault(fmt::format("{:?} is not a type of layer", type));
      auto& objects = map_.object_layers.emplace_back(ObjectLayer{name}).objects;
      for (const Node& object : member(layer, "objects")) objects.push_back(read_object(object, offset));
    }
  }

  std::vector<Chunk> read_chunks(const Node& layer) {
    if (!map_.infinite) return {read_chunk(layer, layer)};
    std::vector<Chunk> chunks;
    for (const Node& chunk : member(layer, "chunks")) chunks.push_back(read_chunk(chunk, layer));
    return chunks;
  }

  Chunk read_chunk(const Node& chunk, const Node& layer) {
    const TilePos corner{whole_in(chunk, "x"), whole_in(chunk, "y")};
    const TilePos size{whole_in(chunk, "width", map_.width), whole_in(chunk, "height", map_.height)};
    if (size.x < 0 || size.y < 0) throw Fault("its size is negative");
    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    cells_ += count;
    if (cells_ > limits::cells)
      throw Fault(fmt::format("a map's layers have at most {} cells in all", limits::cells));
    return {{corner, corner + size - TilePos{1, 1}}, decode_tiles(member(chunk, "data"), layer, count)};
  }

  /// A template numbers tiles by a tileset of its own, which the map need not list.
  Gid gid_from_template(const Node& pattern, const std::string& path) {
    constexpr Gid gids_apart = 1 << 18;
    const Gid gid = gid_in(member(pattern, "object"), "gid");
    const Node& tileset = member(pattern, "tileset");
    if (gid == 0 || text_in(tileset, "source").empty()) return 0;
    const std::string source = path_beside(path, text_in(tileset, "source"));
    if (!first_gids_.contains(source))
      add_tileset(tileset, path, (map_.tilesets.empty() ? 0 : map_.tilesets.back().first) + gids_apart);
    return gid - gid_in(tileset, "firstgid") + first_gids_.at(source);
  }

  Object read_object(const Node& own, Vec2 offset) {
    static const Node no_template;
    if (++objects_ > limits::objects)
      throw Fault(fmt::format("a map has at most {} objects", limits::objects));
    const std::string reference = text_in(own, "template");
    const std::string template_path = reference.empty() ? "" : path_beside(path_, reference);
    const Node& pattern = reference.empty() ? no_template : linked(template_path);
    const Node& inherited = member(pattern, "object");
    const auto source = [&](std::string_view key) -> const Node& {
      return text_in(own, key).empty() ? inherited : own;
    };

    Object object{whole_in(own, "id"), text_in(source("name"), "name"),
                  type_in(type_in(own).empty() ? inherited : own), gid_in(own, "gid")};
    if (object.gid == 0) object.gid = gid_from_template(pattern, template_path);
    add_properties(object.properties, own);
    add_properties(object.properties, inherited);
    if (const Tile* tile = map_.tile_of(object.gid)) {
      object.properties.insert(tile->properties.begin(), tile->properties.end());
      if (object.type.empty()) object.type = tile->type;
    }
    for (const auto& [name, value] : object.properties)
      property_bytes_ += name.size() + value.size() + sizeof(Properties::value_type);
    property_bytes_ += object.name.size() + object.type.size();
    if (property_bytes_ > limits::file_bytes)
      throw Fault(fmt::format("objects have at most {} MB of properties", limits::file_bytes >> 20U));

    const bool is_tile = object.gid != 0;
    const Vec2 size{
        static_cast<float>(number_in(source("width"), "width", is_tile ? map_.tile_width : 0)),
        static_cast<float>(number_in(source("height"), "height", is_tile ? map_.tile_height : 0))};
    const Vec2 anchor = is_tile ? anchor_of(map_.tileset_of(object.gid)) : Vec2{};
    const Vec2 arm{(0.5F - anchor.x) * size.x, (0.5F - anchor.y) * size.y};
    const double turns = std::fmod(number_in(source("rotation"), "rotation"), 360) / 360;
    const Vec2 turn = Angle::from_units(static_cast<int>(turns * 65536)).direction();
    object.cell = cell_at(offset + point_in(own, "x", "y") +
                          Vec2{arm.x * turn.x - arm.y * turn.y, arm.x * turn.y + arm.y * turn.x});
    return object;
  }

  static Vec2 point_in(const Node& node, std::string_view x, std::string_view y) {
    return {static_cast<float>(number_in(node, x)), static_cast<float>(number_in(node, y))};
  }

  [[nodiscard]] TilePos cell_at(Vec2 pixel) const {
    constexpr float farthest = 1 << 22;
    const auto along = [&](float place, int size) {
      return floor_to_int(std::clamp(place / static_cast<float>(size), -farthest, farthest));
    };
    return {along(pixel.x, map_.tile_width), along(pixel.y, map_.tile_height)};
  }

  std::string path_;
  const Files& files_;
  Map map_;
  std::string place_;
  std::map<std::string, Node> linked_;
  std::map<std::string, Gid> first_gids_;

  // What has been used of each limit.
  std::size_t linked_bytes_ = 0;
  std::size_t property_bytes_ = 0;
  std::size_t tiles_ = 0;
  std::size_t layers_ = 0;
  std::size_t cells_ = 0;
  std::size_t objects_ = 0;
};

}  // namespace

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

std::string path_beside(const std::string& file, std::string reference) {
  constexpr std::size_t longest_path = 1024;
  if (reference.size() > longest_path) throw Fault(fmt::format("a path has at most {} bytes", longest_path));
  std::ranges::replace(reference, '\\', '/');
  return utf8_of((path_from_utf8(file).parent_path() / path_from_utf8(reference)).lexically_normal());
}

OrProblem<Map> read_map(const std::string& path, const Files& files) {
  Reader reader(path, files);
  try {
    return reader.read();
  } catch (const Node::exception&) {
    return problem("it is not laid out as Tiled writes it", reader.place());
  } catch (const Fault& fault) {
    return problem(fault.what(), reader.place());
  }
}

}  // namespace parlor::dungeon::tiled
