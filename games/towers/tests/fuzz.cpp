#include <nlohmann/json.hpp>

#include "fuzz/targets.hpp"
#include "towers/client/client.hpp"
#include "towers/io/map_file.hpp"

namespace parlor::fuzz {

bool show_towers_views(Messages views) {
  towers::TowersClient client;
  return feed_views(client, views);
}

bool show_towers_segment(Bytes segment) {
  towers::TowersClient client;
  return feed_segment(client, segment, towers::codec_version);
}

Target tower_map_target() {
  const auto feed = [kind = towers::map_file_kind()](Bytes input) {
    return kind.inspect(text_of(input)).has_value();
  };
  const auto seeds = [] {
    std::vector<Buffer> maps;
    for (const std::string_view text :
         {"0 0 0 8\n3 4 0 0\n0 2 3 7\n", "\xEF\xBB\xBFMy map\r\n\r\n0;6;0\r\n9;7;0\r\n",
          "3 14 3 7\n3 1 19 20\nland: ash\nwave: 2 orc every 9 from 2\n"})
      maps.emplace_back(text.begin(), text.end());
    return maps;
  };
  return {"towermap", feed, seeds};
}

}  // namespace parlor::fuzz
