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

struct WebClient {
  std::span<const Asset> assets;
  std::string_view build;  ///< A hash of all the assets, which the page carries too.
};

/// Written by web/bundle.mjs, and linked into the program alone: no library may call it.
WebClient embedded_web_client();

}  // namespace parlor
