// The web client. The build defines these: see web/bundle.mjs.

#pragma once

#include <span>
#include <string_view>

namespace parlor {

struct Asset {
  std::string_view path;
  std::string_view type;
  std::string_view content;
  std::string_view gzipped;  ///< Empty if that would be no smaller.
};

std::span<const Asset> embedded_assets();
/// A hash of them all, which the page carries too.
std::string_view embedded_build();

}  // namespace parlor
