// `dungeon-sheet` writes the sprite sheet's PNG to standard output. See wasm_stubs.cpp.

#include <cstdio>

#include "dungeon/io/sheet_image.hpp"

int main() {  // NOLINT(bugprone-exception-escape): it throws only when out of memory.
  const parlor::Buffer& png = parlor::dungeon::sheet_png();
  return std::fwrite(png.data(), 1, png.size(), stdout) == png.size() ? 0 : 1;
}
