#include "dungeon/io/sheet_image.hpp"

#include <png.h>

#include <new>

#include "dungeon/sim/sheet.hpp"

namespace parlor::dungeon {

const Buffer& sheet_png() {
  static const Buffer file = [] {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = Sheet::columns * Sheet::tile,
                    .height = static_cast<png_uint_32>(sheet().rows() * Sheet::tile),
                    .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    Buffer png(size);
    if (png_image_write_to_memory(&image, png.data(), &size, 0, sheet().rgba.data(), 0, nullptr) == 0)
      throw std::bad_alloc();
    png.resize(size);
    return png;
  }();
  return file;
}

}  // namespace parlor::dungeon
