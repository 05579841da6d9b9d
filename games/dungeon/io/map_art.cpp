#include "dungeon/io/map_art.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/mapped.hpp"
#include "dungeon/errors.hpp"
#include "dungeon/io/layer_roles.hpp"
#include "engine/folder.hpp"
#include "engine/image_size.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::size_t max_pictures = 8192;
constexpr std::size_t max_frames = 8192;
constexpr std::size_t max_ornaments = 4096;
constexpr std::size_t max_tile_layers = 16;
constexpr std::size_t max_image_bytes = std::size_t{16} << 20U;

constexpr std::array<std::string_view, 12> blend_modes{
    "add",         "multiply",   "screen",     "overlay",    "darken",     "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"};

/// Nothing if the image has no such tile. Like Tiled, it goes by the image and not by what the tileset says
/// of it.
std::optional<TileRect> part_of_sheet(const tiled::Tileset& set, std::int64_t number, TilePos image) {
  if (std::min(set.tile_width, set.tile_height) <= 0 || std::min(set.margin, set.spacing) < 0)
    return std::nullopt;
  const TilePos pitch{set.tile_width + set.spacing, set.tile_height + set.spacing};
  const int columns = (image.x - set.margin + set.spacing) / pitch.x;
  const int rows = (image.y - set.margin + set.spacing) / pitch.y;
  if (columns <= 0 || number / columns >= rows) return std::nullopt;
  const TilePos corner{set.margin + static_cast<int>(number % columns) * pitch.x,
                       set.margin + static_cast<int>(number / columns) * pitch.y};
  return TileRect{corner, corner + TilePos{set.tile_width - 1, set.tile_height - 1}};
}

/// For a tile that has an image of its own.
std::optional<TileRect> part_of_image(const tiled::Tile& tile, TilePos image) {
  const TileRect whole{{0, 0}, image - TilePos{1, 1}};
  const TileRect part = tile.is_whole_image ? whole : tile.part.clipped_to(whole);
  return part.width() > 0 && part.height() > 0 ? std::optional(part) : std::nullopt;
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
  for (const tiled::Layer& group : map_.groups) {
    if (group.style.visible && !group.style.blend.empty())
      warn_once({group.place()}, errors::blend_not_drawn(in_quotes(group.style.blend)));
  }
  check_background(area);
}

void MapArt::check_background(const TileRect& area) {
  if (!map_.has_background) return;
  for (const TilePos cell : area) {
    const auto covers = [at = cell - area.min](const SceneryLayer& layer) {
      return layer.image || (layer.tiles.contains(at) && layer.tiles[at] != PictureId::none);
    };
    if (std::ranges::none_of(scenery.layers, covers)) return warn_once({}, errors::background_not_drawn());
  }
}

Vec2 MapArt::in_cells(Vec2 pixels) const {
  return {pixels.x / static_cast<float>(map_.tile_width), pixels.y / static_cast<float>(map_.tile_height)};
}

SceneryLayer& MapArt::add_layer(const tiled::Layer& layer, Vec2 offset) {
  const tiled::LayerStyle& style = layer.style;
  const bool blends = std::ranges::count(blend_modes, style.blend) > 0;
  if (!blends && !style.blend.empty())
    warn_once({layer.place()}, errors::blend_not_drawn(in_quotes(style.blend)));
  if (style.has_parallax) warn_once({layer.place()}, errors::parallax_not_drawn());
  return scenery.layers.emplace_back(SceneryLayer{.order = layer.order,
                                                  .offset = offset,
                                                  .opacity = style.opacity,
                                                  .tint = style.tint,
                                                  .blend = blends ? style.blend : ""});
}

void MapArt::add_tiles(const tiled::TileLayer& layer, const TileRect& area, const Theme& theme) {
  const PictureId stand_in = is_walls(layer)                          ? theme.walls.front()
                             : normalize_name(layer.name) == "ground" ? theme.floors.front()
                                                                      : PictureId::none;
  Grid<PictureId>& tiles = add_layer(layer, in_cells(layer.style.offset)).tiles;
  tiles = {area.width(), area.height()};
  std::set<std::uint32_t> used;
  bool is_cut_off = false;
  layer.each_tile([&](TilePos cell, tiled::Gid gid) {
    is_cut_off = is_cut_off || !area.contains(cell);
    if (!area.contains(cell)) return;
    const PictureId own = picture(gid, {});
    tiles[cell - area.min] = own != PictureId::none ? own : stand_in;
    if (own != PictureId::none) used.insert(tiled::without_flags(std::to_underlying(own)));
  });
  if (is_cut_off) warn_once({layer.place()}, errors::tiles_outside_map());
  for (const std::uint32_t id : used) check_overhang(layer, scenery.pictures[id - MapPicture::first_id]);
}

/// Warns where it matters that a tile is drawn outside its own cell.
void MapArt::check_overhang(const tiled::TileLayer& layer, const MapPicture& picture) {
  const Vec2 foot = picture.shift + in_cells(layer.style.offset);
  const float overhang =
      std::max({-foot.x, foot.x + picture.size.x - 1, foot.y, picture.size.y - foot.y - 1});
  if (is_walls(layer) && overhang >= 0.25F) warn_once({layer.place()}, errors::walls_overhang());
  const bool overlaps = std::max(picture.size.x, picture.size.y) > 1;
  if (overlaps && !map_.render_order.empty() && map_.render_order != "right-down")
    warn_once({}, errors::render_order_ignored());
}

void MapArt::add_ornaments(const tiled::ObjectLayer& layer, Vec2 origin) {
  auto objects = mapped(layer.objects, [](const tiled::Object& object) { return &object; });
  if (layer.draws_top_down)
    std::ranges::stable_sort(objects, {}, [](const tiled::Object* one) { return one->anchor.y; });
  std::vector<Ornament> ornaments;
  for (const tiled::Object* next : objects) {
    const tiled::Object& object = *next;
    const PictureId own = object.visible ? picture(object) : PictureId::none;
    if (own == PictureId::none) continue;
    if (++ornaments_ > max_ornaments) {
      warn_once({layer.place()}, errors::objects_not_drawn(max_ornaments));
      break;
    }
    ornaments.push_back({own, in_cells(object.centre) - origin, object.turns, object.opacity});
  }
  if (!ornaments.empty()) add_layer(layer, {}).ornaments = std::move(ornaments);
}

PictureId MapArt::picture(const tiled::Object& object) { return picture(object.gid, object.size); }

PictureId MapArt::picture(tiled::Gid gid, Vec2 size) {
  const PictureId bare = still(tiled::without_flags(gid), size);
  if (bare == PictureId::none) return bare;
  if (animated_.insert(bare).second) animate(bare, gid, size);
  return static_cast<PictureId>(std::to_underlying(bare) | (gid & tiled::flip_flags));
}

PictureId MapArt::still(tiled::Gid gid, Vec2 size) {
  if (gid == 0) return PictureId::none;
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
  const auto absent = [&](const tiled::Tileset* set) {
    if (set == nullptr || set->is_read) absent_[set].insert(gid);
    return PictureId::none;
  };
  const tiled::Tileset* set = map_.tileset_of(gid);
  const tiled::Tile* tile = map_.tile_of(gid);
  const bool stands_alone = tile != nullptr && !tile->image.path.empty();
  if (set == nullptr || (!stands_alone && set->image.path.empty())) return absent(set);
  const auto source = image(stands_alone ? tile->image : set->image);
  if (!source) return PictureId::none;
  const TilePos image_pixels = image_sizes_[*source];
  const auto part =
      stands_alone ? part_of_image(*tile, image_pixels) : part_of_sheet(*set, gid - set->first, image_pixels);
  if (!part) return absent(set);

  const bool is_object = size.x > 0 && size.y > 0;
  const Vec2 natural = vector_of({part->width(), part->height()});
  const Vec2 box = is_object        ? size
                   : set->fits_grid ? vector_of({map_.tile_width, map_.tile_height})
                                    : natural;
  Vec2 scale{box.x / natural.x, box.y / natural.y};
  if (set->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  const Vec2 cells = in_cells(set->keeps_aspect ? natural * scale.x : box);
  // A tile's box stands on the bottom left of its cell, and an object's is centred on its cell.
  const Vec2 frame = is_object ? Vec2{1, 1} : in_cells(box);
  const Vec2 centring{(frame.x - cells.x) / 2, (cells.y - frame.y) / 2};
  scenery.pictures.push_back(
      {*source, *part, cells, centring + in_cells({set->offset.x * scale.x, set->offset.y * scale.y})});
  return static_cast<PictureId>(MapPicture::first_id + scenery.pictures.size() - 1);
}

void MapArt::warn_of_absent_tiles() {
  constexpr std::ptrdiff_t max_named = 8;
  for (const auto& [set, gids] : absent_) {
    const auto end = std::next(gids.begin(), std::min(std::ssize(gids), max_named));
    const std::string list =
        fmt::format("{}{}", fmt::join(gids.begin(), end, ", "), end == gids.end() ? "" : "...");
    set != nullptr ? warn_once({set->place}, errors::tiles_not_in_tileset(list))
                   : warn_once({}, errors::tiles_without_tileset(list));
  }
}

Expected<std::string> MapArt::read_image(const std::string& path) {
  if (const auto inside = map_.embedded.find(path); inside != map_.embedded.end())
    return inside->second.content;
  if (images_.size() > tiled::limits::linked_files)
    return std::unexpected(
        errors::stand_ins_used(errors::too_many_linked_files(tiled::limits::linked_files)));
  try {
    if (auto content = files_(path)) return std::move(*content);
    return std::unexpected(errors::image_missing());
  } catch (const Damage& damage) {
    return std::unexpected(errors::stand_ins_used(damage.error()));
  }
}

std::optional<int> MapArt::image(const tiled::Image& source) {
  const auto [entry, is_new] = images_.try_emplace(source);
  if (!is_new || source.path.empty()) return entry->second;
  const ErrorPlace place{map_.place_of(source)};
  const auto content = read_image(source.path);
  const Expected<TilePos> size = content ? image_size(*content) : std::unexpected(content.error());
  if (!size) {
    warn_once(place, content ? errors::image_stood_in(size.error()) : size.error());
  } else if (image_bytes_ + content->size() > max_image_bytes) {
    warn_once(place, errors::images_too_large(max_image_bytes >> 20U));
  } else {
    image_bytes_ += content->size();
    if (image_bytes_ > Scenery::most_recorded_bytes)
      warn_once(place, errors::images_too_large_for_replays(Scenery::most_recorded_bytes >> 20U));
    entry->second = static_cast<int>(scenery.images.size());
    scenery.images.push_back({{content->begin(), content->end()}, source.clear});
    image_sizes_.push_back(*size);
  }
  return entry->second;
}

void MapArt::warn_once(const ErrorPlace& place, const Error& warning) {
  const Error placed = warning.at(place);
  if (warned_.size() < tiled::limits::findings && warned_.insert(placed.text()).second)
    warnings_.push_back(placed);
}

}  // namespace parlor::dungeon
