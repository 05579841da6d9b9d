#pragma once

#include <nlohmann/json.hpp>

#include "dungeon/io/content_file.hpp"
#include "dungeon/io/level_import.hpp"
#include "dungeon/io/map_kind.hpp"
#include "dungeon/tests/staging.hpp"
#include "engine/zip.hpp"

namespace parlor::dungeon {

inline Buffer zip_of(const std::map<std::string, std::string>& texts) {
  std::map<std::string, Buffer> files;
  for (const auto& [path, text] : texts) files[path].assign(text.begin(), text.end());
  return write_zip(files);
}

/// A row of five cells, each of ten pixels.
inline std::string tmx(const std::string& inside) {
  return R"(<map orientation="orthogonal" width="5" height="1" tilewidth="10" tileheight="10">)" + inside +
         "</map>";
}

inline nlohmann::json facts_of(Bytes upload) {
  return map_file_kind(default_content()).inspect(text_of(upload)).value();
}

}  // namespace parlor::dungeon
