#include "dungeon/files/map_art.hpp"

namespace parlor::dungeon {

namespace {

bool is_image(std::string_view content) {
  constexpr std::array<std::string_view, 5> signatures{"\x89PNG", "\xFF\xD8\xFF", "GIF8", "BM", "RIFF"};
  return std::ranges::any_of(signatures, [&](std::string_view start) { return content.starts_with(start); });
}

}  // namespace

PictureId MapArt::picture(tiled::Gid gid) {
  const tiled::Gid bare = tiled::without_flags(gid);
  auto known = pictures_.find(bare);
  if (known == pictures_.end()) {
    if (pictures_.size() == most_pictures) return PictureId::none;
    known = pictures_.emplace(bare, cut_out(bare)).first;
    if (pictures_.size() == most_pictures)
      warnings_.push_back({"", "it uses 8192 different tiles or more, so the rest get stand-ins"});
  }
  return known->second == PictureId::none
             ? PictureId::none
             : static_cast<PictureId>(std::to_underlying(known->second) | (gid & tiled::flip_flags));
}

PictureId MapArt::cut_out(tiled::Gid gid) {
  constexpr std::int64_t farthest_pixel = 1 << 16;
  const tiled::Tileset* set = map_.tileset_of(gid);
  if (set == nullptr) return PictureId::none;
  const tiled::Tile* tile = map_.tile_of(gid);
  const bool stands_alone = tile != nullptr && !tile->image.empty();
  const auto source = image(stands_alone ? tile->image : set->image);
  if (!source || (!stands_alone && set->columns <= 0)) return PictureId::none;

  TileRect part = stands_alone ? tile->part : TileRect{};
  if (!stands_alone) {
    const std::int64_t place = gid - set->first;
    const auto edge = [&](std::int64_t tiles, int size) {
      return static_cast<int>(
          std::clamp<std::int64_t>(set->margin + tiles * (size + set->spacing), 0, farthest_pixel));
    };
    part.min = {edge(place % set->columns, set->tile_width), edge(place / set->columns, set->tile_height)};
    part.max = part.min + TilePos{set->tile_width - 1, set->tile_height - 1};
  }
  scenery.pictures.push_back({*source, part,
                              static_cast<float>(part.width()) / static_cast<float>(map_.tile_width),
                              static_cast<float>(part.height()) / static_cast<float>(map_.tile_height)});
  return static_cast<PictureId>(MapPicture::first_id + scenery.pictures.size() - 1);
}

std::optional<int> MapArt::image(const std::string& path) {
  const auto [entry, is_new] = images_.try_emplace(path);
  if (!is_new || path.empty()) return entry->second;
  const auto content = images_.size() <= tiled::limits::linked_files ? files_(path) : std::nullopt;
  if (!content) {
    warnings_.push_back({path, "is missing, so stand-ins are drawn"});
  } else if (!is_image(*content)) {
    warnings_.push_back({path, "is not a PNG, JPEG, GIF, BMP or WebP image, so stand-ins are drawn"});
  } else if (image_bytes_ + content->size() > most_image_bytes) {
    warnings_.push_back({path, "takes the map's images past 16 MB, so stand-ins are drawn"});
  } else {
    image_bytes_ += content->size();
    entry->second = static_cast<int>(scenery.images.size());
    scenery.images.emplace_back(content->begin(), content->end());
  }
  return entry->second;
}

}  // namespace parlor::dungeon
