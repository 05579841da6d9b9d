#include "engine/image_size.hpp"

#include <cstdlib>
#include <optional>

#include "engine/errors.hpp"

namespace parlor {

namespace {

/// Numbers in a file's header. Bytes past its end read as zero.
struct ImageHeader {
  std::string_view file;

  [[nodiscard]] bool has(std::size_t at, std::string_view text) const {
    return at <= file.size() && file.substr(at).starts_with(text);
  }
  [[nodiscard]] std::uint32_t byte(std::size_t at) const {
    return at < file.size() ? static_cast<std::uint8_t>(file[at]) : 0;
  }
  [[nodiscard]] std::int64_t big(std::size_t at, std::size_t width) const {
    return width == 0 ? 0 : big(at, width - 1) * 256 + byte(at + width - 1);
  }
  [[nodiscard]] std::int64_t little(std::size_t at, std::size_t width) const {
    return width == 0 ? 0 : byte(at) + little(at + 1, width - 1) * 256;
  }
};

/// Zero for a file that is damaged.
struct StatedSize {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

StatedSize jpeg_size(const ImageHeader& header) {
  for (std::size_t at = 2; at < header.file.size();) {
    const std::uint32_t marker = header.byte(at + 1);
    if (header.byte(at) != 0xFF || marker == 0xFF) {
      ++at;
      continue;
    }
    // The size is in a start-of-frame segment. Three markers in that range stand for other things.
    if (marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC)
      return {header.big(at + 7, 2), header.big(at + 5, 2)};
    at += 2 + header.big(at + 2, 2);
  }
  return {};
}

StatedSize webp_size(const ImageHeader& header) {
  constexpr std::int64_t side = 1 << 14;
  if (header.little(4, 4) + 8 > std::ssize(header.file)) return {};
  if (header.has(12, "VP8X")) return {header.little(24, 3) + 1, header.little(27, 3) + 1};
  if (header.has(12, "VP8L"))
    return {header.little(21, 4) % side + 1, header.little(21, 4) / side % side + 1};
  return {header.little(26, 2) % side, header.little(28, 2) % side};
}

StatedSize bmp_size(const ImageHeader& header) {
  constexpr int oldest_header_bytes = 12;
  if (header.little(14, 4) == oldest_header_bytes) return {header.little(18, 2), header.little(20, 2)};
  // A negative height means that the top row comes first.
  return {header.little(18, 4), std::abs(std::int64_t{static_cast<std::int32_t>(header.little(22, 4))})};
}

std::optional<StatedSize> stated_size(const ImageHeader& header) {
  if (header.has(0, "\x89PNG"))
    return header.file.contains("IEND") ? StatedSize{header.big(16, 4), header.big(20, 4)} : StatedSize{};
  if (header.has(0, "\xFF\xD8\xFF")) return jpeg_size(header);
  if (header.has(0, "GIF8")) return StatedSize{header.little(6, 2), header.little(8, 2)};
  if (header.has(0, "BM")) return bmp_size(header);
  if (header.has(0, "RIFF") && header.has(8, "WEBP")) return webp_size(header);
  return std::nullopt;
}

}  // namespace

Expected<TilePos> image_size(std::string_view file) {
  constexpr int longest_image_side = 65'535;
  const auto size = stated_size({file});
  if (!size) return std::unexpected(errors::unknown_image_format());
  const auto [width, height] = *size;
  if (std::min(width, height) < 1 || std::max(width, height) > longest_image_side)
    return std::unexpected(errors::damaged_image());
  return TilePos{static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace parlor
