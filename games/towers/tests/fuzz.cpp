#include <nlohmann/json.hpp>

#include "core/segment.hpp"
#include "fuzz/targets.hpp"
#include "towers/client/tables.hpp"
#include "towers/io/map_file.hpp"

namespace parlor::fuzz {

bool show_towers_views(Messages views) {
  towers::Timeline timeline;
  towers::Builder builder;
  for (const Buffer& view : views) {
    if (!timeline.receive(view)) return false;
    if (timeline.is_fresh()) write_match_info(timeline.match_info(), builder);
    write_frame(timeline.match_info(), timeline.play(Millis(100)), builder);
  }
  return !views.empty();
}

bool show_towers_segment(Bytes segment) {
  towers::Timeline timeline;
  if (!timeline.open_segment(segment)) return false;
  towers::Builder builder;
  write_match_info(timeline.match_info(), builder);
  const std::vector<Record> records = split_segment(segment).value();
  for (const Record& record : records)
    write_frame(timeline.match_info(), timeline.seek(record.tick - 0.5, false), builder);
  return true;
}

Target tower_map_target() {
  const auto feed = [kind = towers::map_file_kind()](Bytes input) {
    return kind.inspect(text_of(input)).has_value();
  };
  const auto seeds = [] {
    std::vector<Buffer> maps;
    for (const std::string_view text :
         {"0 0 0 8\n3 4 0 0\n0 2 3 7\n", "\xEF\xBB\xBFMy map\r\n\r\n0;6;0\r\n9;7;0\r\n"})
      maps.emplace_back(text.begin(), text.end());
    return maps;
  };
  return {"towermap", feed, seeds};
}

}  // namespace parlor::fuzz
