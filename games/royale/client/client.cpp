#include "royale/client/client.hpp"

#include "royale/client/frame.hpp"
#include "royale/shared/join_codec.hpp"

namespace parlor::royale {

Bytes RoyaleClient::match_info() {
  write_scenery(session ? session->match_info() : replay_.level().match_info,
                session ? session->terrain().map() : replay_.level().map, builder_);
  return finished_bytes(builder_);
}

Client::Received RoyaleClient::receive(Bytes message, Millis now) {
  if (message.empty()) return Received::malformed;
  const Bytes content = message.first(message.size() - 1);
  if (MessageKind{message.back()} == MessageKind::view)
    return session && session->receive(content, now) ? Received::update : Received::malformed;
  if (MessageKind{message.back()} == MessageKind::kill_cam)
    return session && session->receive_kill_cam(content) ? Received::update : Received::malformed;
  auto info = decode_join(content);
  if (!info) return Received::malformed;
  kill_cam.play(false);
  session.emplace(std::move(*info));
  return Received::match_info;
}

Bytes RoyaleClient::frame(Millis now) {
  if (!session || !session->started()) return {};
  session->advance(now, controls);
  FrameEvents events = session->take_frame_events();
  if (!kill_cam.write_frame(*session, events, now, builder_)) write_frame(*session, events, builder_);
  return finished_bytes(builder_);
}

Bytes RoyaleClient::replay_frame(double tick, bool jumped) {
  const auto reached = replay_.seek(tick, jumped);
  if (!reached) return {};
  replay_.write_frame(*reached, camera, builder_);
  return finished_bytes(builder_);
}

}  // namespace parlor::royale
