#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "dungeon/io/content_file.hpp"
#include "dungeon/io/map_choice.hpp"
#include "dungeon/io/map_kind.hpp"
#include "dungeon/tests/staging.hpp"
#include "engine/zip.hpp"

namespace parlor::dungeon {

using Texts = std::map<std::string, std::string>;

inline Buffer zip_of(const Texts& texts) {
  std::map<std::string, Buffer> files;
  for (const auto& [path, text] : texts) files[path].assign(text.begin(), text.end());
  return write_zip(files);
}

/// As much of a PNG as the host reads.
inline std::string png_of(int width, int height) {
  std::string file = "\x89PNG........IHDR";
  for (const int side : {width, height})
    file += {0, 0, static_cast<char>(side / 256), static_cast<char>(side % 256)};
  return file + "IEND";
}

/// A row of five cells, each of ten pixels.
inline std::string tmx(const std::string& inside) {
  return R"(<map orientation="orthogonal" width="5" height="1" tilewidth="10" tileheight="10">)" + inside +
         "</map>";
}

/// With the hero in the first cell and an ogre in the last.
inline std::string playable(const std::string& inside = "") {
  return tmx(inside + R"(<layer name="Walls"/>
      <objectgroup name="UtilsObjects"><object name="SpawnPoint"/></objectgroup>
      <objectgroup name="BossMobs"><object type="Ogre" x="40"/></objectgroup>)");
}

inline std::string tileset_of(const std::string& image, int first = 1, const std::string& tiles = "") {
  return R"(<tileset name="set" tilewidth="10" tileheight="10" firstgid=")" + std::to_string(first) +
         R"("><image source=")" + image + R"("/>)" + tiles + "</tileset>";
}

inline std::string tile_layer(const std::string& attributes, const std::string& gids) {
  return "<layer " + attributes + R"(><data encoding="csv">)" + gids + "</data></layer>";
}

inline nlohmann::json facts_of(Bytes upload) {
  return map_file_kind(default_content()).inspect(text_of(upload)).value();
}

inline std::vector<std::string> warnings_of(const Texts& files) {
  return facts_of(zip_of(files))["warnings"];
}

inline PlayableMap map_of(const Texts& files) {
  return playable_map(zip_of(files), default_content()).value();
}

}  // namespace parlor::dungeon
