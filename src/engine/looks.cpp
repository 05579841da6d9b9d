#include "engine/looks.hpp"

#include <algorithm>
#include <utility>

#include "engine/errors.hpp"
#include "engine/image_size.hpp"

namespace parlor {

Expected<void> Looks::add_image(const std::string& name, Buffer content) {
  if (images.contains(name)) return {};
  const auto size = image_size(text_of(content));
  if (!size) return std::unexpected(text_of(content).contains("<svg") ? errors::svg_image() : size.error());
  if (std::max(size->x, size->y) > max_image_side || content.size() > max_image_bytes)
    return std::unexpected(errors::image_past_limit({.side = max_image_side, .kb = max_image_bytes >> 10U}));
  std::size_t bytes = content.size();
  std::int64_t pixels = std::int64_t{size->x} * size->y;
  for (const auto& [other, image] : images) {
    const TilePos sides = image_size(text_of(image)).value();
    bytes += image.size();
    pixels += std::int64_t{sides.x} * sides.y;
  }
  if (bytes > max_total_bytes || pixels > max_total_pixels) {
    return std::unexpected(
        errors::images_past_limit({.mb = max_total_bytes >> 20U, .megapixels = max_total_pixels >> 20U}));
  }
  images.emplace(name, std::move(content));
  return {};
}

bool is_colour(std::string_view text) {
  return text.size() == 7 && text[0] == '#' &&
         text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

bool is_short_line(std::string_view text, std::size_t max_characters) {
  const auto begins_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  return !text.empty() && std::ranges::none_of(text, is_control) &&
         std::cmp_less_equal(std::ranges::count_if(text, begins_character), max_characters);
}

}  // namespace parlor
