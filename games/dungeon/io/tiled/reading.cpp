#include "dungeon/io/tiled/reading.hpp"

#include "dungeon/errors.hpp"
#include "engine/errors.hpp"
#include "engine/quote.hpp"

namespace parlor::dungeon::tiled {

bool Reading::part(const ErrorPlace& place, const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const Node::exception&) {
    map.damage.push_back(errors::bad_structure().at(place));
  } catch (const Damage& damage) {
    map.damage.push_back(damage.error().at(place));
  }
  if (map.damage.size() >= limits::findings) throw LimitExceeded(errors::reading_stopped());
  return false;
}

const Node& Reading::linked(const std::string& path) {
  const auto [entry, is_new] = linked_.try_emplace(path);
  if (!is_new) return entry->second;
  if (linked_.size() > limits::linked_files)
    throw LimitExceeded(errors::too_many_linked_files(limits::linked_files));
  std::optional<std::string> content;
  try {
    content = files_(path);
    if (!content) map.warnings.push_back(errors::linked_file_missing().at({places::file(path)}));
  } catch (const Damage& damage) {
    map.warnings.push_back(errors::stand_ins_used(damage.error()).at({places::file(path)}));
  }
  if (!content) return entry->second;
  linked_bytes_ += content->size();
  if (linked_bytes_ > limits::file_bytes)
    throw LimitExceeded(errors::linked_files_too_large(limits::file_bytes >> 20U));
  part({places::file(path)}, [&] { entry->second = parse_document(*content); });
  return entry->second;
}

void Reading::add_classes(const std::string& path) {
  try {
    const Node file = parse_document(files_(path).value_or(""));
    for (const Node& type : member(file, "propertyTypes"))
      add_properties(classes_[text_in(type, "name")], type, "members");
  } catch (const Damage& damage) {
    map.warnings.push_back(errors::classes_not_read(damage.error()).at({places::file(path)}));
  }
}

void Reading::add_class_defaults(Properties& properties, const std::string& type) const {
  if (const auto found = classes_.find(type); found != classes_.end())
    properties.insert(found->second.begin(), found->second.end());
}

Image Reading::image_in(const Node& holder, const std::string& owner) {
  Image image;
  if (const std::string source = text_in(holder, "image"); source.starts_with("data:")) {
    const ErrorMessage place = places::embedded_image({.number = map.embedded.size() + 1, .file = owner});
    const Buffer content = decode_base64(std::string_view(source).substr(source.find(',') + 1));
    image.path = place.text();
    map.embedded[image.path] = {std::string(text_of(content)), place};
  } else if (!source.empty()) {
    image.path = path_beside(owner, source);
  }
  image.clear = colour_in(holder, "transparentcolor");
  return image;
}

Tile Reading::read_tile(const Node& node, const Tileset& tileset, const std::string& path) {
  const Node& frames = member(node, "animation");
  tiles_ += 1 + frames.size();
  if (tiles_ > limits::objects) throw LimitExceeded(errors::too_many_tiles(limits::objects));
  const TilePos corner{whole_in(node, "x"), whole_in(node, "y")};
  const TilePos size{whole_in(node, "width", whole_in(node, "imagewidth", tileset.tile_width)),
                     whole_in(node, "height", whole_in(node, "imageheight", tileset.tile_height))};
  Tile tile{.type = type_in(node),
            .image = image_in(node, path),
            .part = {corner, corner + size - TilePos{1, 1}},
            .is_whole_image = !node.contains("width")};
  add_properties(tile.properties, node);
  for (const Node& frame : frames)
    tile.frames.push_back({gid_in(frame, "tileid"), whole_in(frame, "duration")});
  return tile;
}

void Reading::add_tileset(const Node& entry, const std::string& owner, Gid first) {
  const std::string source = text_in(entry, "source");
  const std::string path = source.empty() ? owner : path_beside(owner, source);
  const Node& node = source.empty() ? entry : linked(path);
  if (!source.empty()) first_gids_.emplace(path, first);

  const ErrorMessage place =
      source.empty() ? places::tileset(in_quotes(text_in(node, "name"))) : places::file(path);
  Tileset tileset{first, place};
  part({place}, [&] {
    tileset = {.first = first,
               .place = place,
               .is_read = node.is_object(),
               .image = image_in(node, path),
               .tile_width = whole_in(node, "tilewidth"),
               .tile_height = whole_in(node, "tileheight"),
               .margin = whole_in(node, "margin"),
               .spacing = whole_in(node, "spacing"),
               .columns = whole_in(node, "columns"),
               .offset = point_in(member(node, "tileoffset"), "x", "y"),
               .fits_grid = text_in(node, "tilerendersize") == "grid",
               .keeps_aspect = text_in(node, "fillmode") == "preserve-aspect-fit",
               .alignment = text_in(node, "objectalignment")};
    if (const int pitch = tileset.tile_width + tileset.spacing; tileset.columns <= 0 && pitch > 0)
      tileset.columns = (whole_in(node, "imagewidth") - tileset.margin + tileset.spacing) / pitch;
  });
  const Node& listed = member(node, "tiles");
  const Node keyed = listed.is_array() ? Node() : list_keyed_tiles(node);
  for (const Node& tile : listed.is_array() ? listed : keyed) {
    part({place, places::tile(text_in(tile, "id"))},
         [&] { tileset.tiles[gid_in(tile, "id")] = read_tile(tile, tileset, path); });
  }
  map.tilesets.insert(std::ranges::upper_bound(map.tilesets, first, {}, &Tileset::first), std::move(tileset));
}

Gid Reading::gid_from_template(const Node& pattern, const std::string& path) {
  constexpr Gid gids_apart = 1 << 18;
  const Gid gid = gid_in(member(pattern, "object"), "gid");
  const Node& tileset = member(pattern, "tileset");
  if (gid == 0 || text_in(tileset, "source").empty()) return 0;
  const std::string source = path_beside(path, text_in(tileset, "source"));
  if (!first_gids_.contains(source))
    add_tileset(tileset, path, (map.tilesets.empty() ? 0 : map.tilesets.back().first) + gids_apart);
  return gid - gid_in(tileset, "firstgid") + first_gids_.at(source);
}

}  // namespace parlor::dungeon::tiled
