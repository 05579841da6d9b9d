#include "dungeon/io/map_art.hpp"

#include "dungeon/errors.hpp"
#include "engine/names.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::size_t max_pictures = 8192;
constexpr std::size_t max_frames = 8192;
constexpr std::size_t max_ornaments = 4096;
constexpr std::size_t max_tile_layers = 16;
constexpr std::size_t max_image_bytes = std::size_t{16} << 20U;

bool is_image(std::string_view content) {
  constexpr std::array<std::string_view, 5> signatures{"\x89PNG", "\xFF\xD8\xFF", "GIF8", "BM", "RIFF"};
  return std::ranges::any_of(signatures, [&](std::string_view start) { return content.starts_with(start); });
}

/// An older tileset gives neither its columns nor its image's width, so that is read from a PNG's header.
int columns_of(const tiled::Tileset& set, Bytes image) {
  constexpr std::size_t width_at = 16;
  const int pitch = set.tile_width + set.spacing;
  if (set.columns > 0) return set.columns;
  if (pitch <= 0 || image.size() < width_at + 4 || !text_of(image).starts_with("\x89PNG")) return 0;
  const int width = image[width_at + 2] * 256 + image[width_at + 3];
  return (width - set.margin + set.spacing) / pitch;
}

Vec2 vector_of(TilePos place) { return {static_cast<float>(place.x), static_cast<float>(place.y)}; }

}  // namespace

void MapArt::build(const TileRect& area, const Theme& theme,
                   const std::vector<const tiled::ObjectLayer*>& ornamental) {
  const Vec2 origin = vector_of(area.min);
  scenery.cell_pixels = {map_.tile_width, map_.tile_height};
  const std::size_t cells = static_cast<std::size_t>(area.width()) * area.height();
  const std::size_t most = std::min(max_tile_layers, tiled::limits::cells / cells);
  for (const tiled::TileLayer& layer : map_.tile_layers) {
    if (!layer.style.visible) continue;
    if (scenery.layers.size() < most) {
      add_tiles(layer, area, theme);
    } else {
      warn_once({layer.place()}, errors::layers_not_drawn(most));
    }
  }
  for (const tiled::ImageLayer& layer : map_.image_layers) {
    const auto number = layer.style.visible ? image(layer.image) : std::nullopt;
    if (!number) continue;
    SceneryLayer& drawn = add_layer(layer, in_cells(layer.style.offset) - origin);
    drawn.image = number;
    drawn.repeats_across = layer.repeats_across;
    drawn.repeats_down = layer.repeats_down;
  }
  for (const tiled::ObjectLayer* layer : ornamental) {
    if (layer->style.visible) add_ornaments(*layer, origin);
  }
  std::ranges::sort(scenery.layers, {}, &SceneryLayer::order);
}

Vec2 MapArt::in_cells(Vec2 pixels) const {
  return {pixels.x / static_cast<float>(map_.tile_width), pixels.y / static_cast<float>(map_.tile_height)};
}

SceneryLayer& MapArt::add_layer(const tiled::Layer& layer, Vec2 offset) {
  return scenery.layers.emplace_back(SceneryLayer{
      .order = layer.order, .offset = offset, .opacity = layer.style.opacity, .tint = layer.style.tint});
}

void MapArt::add_tiles(const tiled::TileLayer& layer, const TileRect& area, const Theme& theme) {
  const PictureId stand_in = normalize_name(layer.name) == "walls"    ? theme.walls.front()
                             : normalize_name(layer.name) == "ground" ? theme.floors.front()
                                                                      : PictureId::none;
  Grid<PictureId>& tiles = add_layer(layer, in_cells(layer.style.offset)).tiles;
  tiles = {area.width(), area.height()};
  layer.each_tile([&](TilePos cell, tiled::Gid gid) {
    if (!area.contains(cell)) return;
    const PictureId own = picture(gid, {});
    tiles[cell - area.min] = own != PictureId::none ? own : stand_in;
  });
}

void MapArt::add_ornaments(const tiled::ObjectLayer& layer, Vec2 origin) {
  std::vector<Ornament> ornaments;
  for (const tiled::Object& object : layer.objects) {
    const PictureId own = object.visible ? picture(object) : PictureId::none;
    if (own == PictureId::none) continue;
    if (++ornaments_ > max_ornaments) {
      warn_once({layer.place()}, errors::objects_not_drawn(max_ornaments));
      break;
    }
    ornaments.push_back({own, in_cells(object.centre) - origin, object.turns});
  }
  if (ornaments.empty()) return;
  std::ranges::stable_sort(ornaments, {}, [&](const Ornament& one) {
    return one.centre.y +
           scenery.pictures[tiled::without_flags(std::to_underlying(one.picture)) - MapPicture::first_id]
                   .size.y /
               2;
  });
  add_layer(layer, {}).ornaments = std::move(ornaments);
}

PictureId MapArt::picture(const tiled::Object& object) { return picture(object.gid, object.size); }

PictureId MapArt::picture(tiled::Gid gid, Vec2 size) {
  const PictureId bare = still(tiled::without_flags(gid), size);
  if (bare == PictureId::none) return bare;
  if (animated_.insert(bare).second) animate(bare, gid, size);
  return static_cast<PictureId>(std::to_underlying(bare) | (gid & tiled::flip_flags));
}

PictureId MapArt::still(tiled::Gid gid, Vec2 size) {
  const Cut cut{gid, size.x, size.y};
  if (const auto known = pictures_.find(cut); known != pictures_.end()) return known->second;
  if (pictures_.size() == max_pictures) return PictureId::none;
  if (pictures_.size() + 1 == max_pictures) warn_once({}, errors::tiles_not_drawn(max_pictures));
  return pictures_[cut] = cut_out(gid, size);
}

void MapArt::animate(PictureId picture, tiled::Gid gid, Vec2 size) {
  const tiled::Tile* tile = map_.tile_of(gid);
  if (tile == nullptr || tile->frames.empty()) return;
  frames_ += tile->frames.size();
  if (frames_ > max_frames) return warn_once({}, errors::frames_not_played(max_frames));
  Animation animation{picture};
  for (const auto& [number, milliseconds] : tile->frames) {
    const PictureId frame = still(map_.tileset_of(gid)->first + number, size);
    if (frame != PictureId::none && milliseconds > 0) animation.frames.push_back({frame, milliseconds});
  }
  if (!animation.frames.empty()) scenery.animations.push_back(std::move(animation));
}

PictureId MapArt::cut_out(tiled::Gid gid, Vec2 size) {
  constexpr std::int64_t farthest_pixel = 1 << 16;
  const tiled::Tileset* set = map_.tileset_of(gid);
  if (set == nullptr) return PictureId::none;
  const tiled::Tile* tile = map_.tile_of(gid);
  const bool stands_alone = tile != nullptr && !tile->image.path.empty();
  const auto source = image(stands_alone ? tile->image : set->image);
  if (!source) return PictureId::none;

  TileRect part = stands_alone ? tile->part : TileRect{};
  if (!stands_alone) {
    const int columns = columns_of(*set, scenery.images[*source].bytes);
    if (columns <= 0) {
      warn_once({map_.place_of(set->image)}, errors::no_tileset_columns());
      return PictureId::none;
    }
    const std::int64_t place = gid - set->first;
    const auto edge = [&](std::int64_t tiles, int length) {
      return static_cast<int>(
          std::clamp<std::int64_t>(set->margin + tiles * (length + set->spacing), 0, farthest_pixel));
    };
    part.min = {edge(place % columns, set->tile_width), edge(place / columns, set->tile_height)};
    part.max = part.min + TilePos{set->tile_width - 1, set->tile_height - 1};
  }
  // A tile stands on the bottom left of its cell, and an object is in the cell of its centre.
  const bool is_object = size.x > 0 && size.y > 0;
  const Vec2 cells = in_cells(is_object ? size : vector_of(map_.size_of(gid)));
  const Vec2 centring = is_object ? Vec2{(1 - cells.x) / 2, (cells.y - 1) / 2} : Vec2{};
  scenery.pictures.push_back({*source, part, cells, centring + in_cells(set->offset)});
  return static_cast<PictureId>(MapPicture::first_id + scenery.pictures.size() - 1);
}

std::optional<int> MapArt::image(const tiled::Image& source) {
  const std::string& path = source.path;
  const auto [entry, is_new] = images_.try_emplace(source);
  if (!is_new || path.empty()) return entry->second;
  std::optional<std::string> content;
  if (const auto inside = map_.embedded.find(path); inside != map_.embedded.end()) {
    content = inside->second.content;
  } else if (images_.size() <= tiled::limits::linked_files) {
    content = files_(path);
  }
  const ErrorPlace place{map_.place_of(source)};
  if (!content) {
    warn_once(place, errors::image_missing());
  } else if (!is_image(*content)) {
    warn_once(place, errors::not_an_image());
  } else if (image_bytes_ + content->size() > max_image_bytes) {
    warn_once(place, errors::images_too_large(max_image_bytes >> 20U));
  } else {
    image_bytes_ += content->size();
    if (image_bytes_ > Scenery::most_recorded_bytes)
      warn_once(place, errors::images_too_large_for_replays(Scenery::most_recorded_bytes >> 20U));
    entry->second = static_cast<int>(scenery.images.size());
    scenery.images.push_back({{content->begin(), content->end()}, source.clear});
  }
  return entry->second;
}

void MapArt::warn_once(const ErrorPlace& place, const Error& warning) {
  const Error placed = warning.at(place);
  if (warned_.size() < tiled::limits::findings && warned_.insert(placed.text()).second)
    warnings_.push_back(placed);
}

}  // namespace parlor::dungeon
