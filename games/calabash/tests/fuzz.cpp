#include "calabash/client/frame.hpp"
#include "calabash/client/playback.hpp"
#include "calabash/client/session.hpp"
#include "core/segment.hpp"
#include "fuzz/targets.hpp"

namespace parlor::fuzz {

bool show_calabash_views(Messages views) {
  std::optional<calabash::Session> session;
  flatbuffers::FlatBufferBuilder builder;
  Millis now{};
  for (const Buffer& view : views) {
    if (view.empty()) return false;
    now += Millis(33);
    const Buffer content(view.begin(), view.end() - 1);
    if (calabash::MessageKind{view.back()} == calabash::MessageKind::view) {
      if (!session || !session->receive(content, now)) return false;
    } else {
      auto match_info = calabash::MatchInfo::read(content);
      if (!match_info) return false;
      session.emplace(std::move(*match_info), now);
    }
    if (const auto showing = session->advance(now, {1, 0}))
      write_frame(*showing, session->match_info(), builder);
  }
  return session.has_value();
}

bool show_calabash_segment(Bytes segment) {
  calabash::Playback playback;
  if (!playback.open(segment)) return false;
  flatbuffers::FlatBufferBuilder builder;
  const std::vector<Record> records = split_segment(segment).value();
  for (const Record& record : records)
    write_frame(playback.show(static_cast<float>(record.tick) - 0.5F, false), playback.match_info(), builder);
  return true;
}

}  // namespace parlor::fuzz
