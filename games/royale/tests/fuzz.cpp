#include "core/segment.hpp"
#include "fuzz/targets.hpp"
#include "royale/client/client.hpp"
#include "royale/client/frame.hpp"
#include "royale/client/replay_frame.hpp"
#include "royale/client/scenery.hpp"

namespace parlor::fuzz {

bool show_royale_views(Messages views) {
  royale::Client client;
  flatbuffers::FlatBufferBuilder builder;
  Millis now{};
  for (const Buffer& view : views) {
    now += Millis(33);
    const auto received = client.receive(view, now);
    if (received == royale::Client::Received::malformed) return false;
    royale::Session& session = *client.session();
    if (received == royale::Client::Received::match_info)
      write_scenery(session.match_info(), session.terrain().map(), builder);
    if (!session.started()) continue;
    session.advance(now, {{1, 0}, {0, 1}, true});
    write_frame(session, session.take_frame_events(), builder);
  }
  return client.session() != nullptr;
}

bool show_royale_segment(Bytes segment) {
  royale::Playback playback;
  if (!playback.load({segment.begin(), segment.end()})) return false;
  flatbuffers::FlatBufferBuilder builder;
  write_scenery(playback.stage().match_info, playback.stage().map, builder);
  royale::ReplayFrames frames;
  const std::vector<Record> records = split_segment(segment).value();
  for (int following = 0; const Record& record : records) {
    const auto reached = playback.seek(static_cast<float>(record.tick) - 0.5F);
    if (!reached) return false;
    frames.write(playback, *reached, {.following = royale::Somebody(following++ % 4)}, builder);
  }
  return true;
}

}  // namespace parlor::fuzz
