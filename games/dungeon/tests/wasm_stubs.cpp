// The pinned views hold the sprite sheet as libpng encodes it. WebAssembly has no libpng, so there the file
// is read from standard input, as `dungeon-sheet` writes it.

#include <cstdio>

#include "dungeon/io/sheet_image.hpp"

const parlor::Buffer& parlor::dungeon::sheet_png() {
  static Buffer file;
  for (int byte = std::getchar(); byte != EOF; byte = std::getchar())
    file.push_back(static_cast<std::uint8_t>(byte));
  return file;
}
