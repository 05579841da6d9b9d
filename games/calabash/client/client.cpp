#include "calabash/client/client.hpp"

namespace parlor::calabash {

Client::Received CalabashClient::receive(Bytes message, Millis now) {
  if (message.empty()) return Received::malformed;
  const Bytes content = message.first(message.size() - 1);
  if (MessageKind{message.back()} == MessageKind::view)
    return session && session->receive(content, now) ? Received::update : Received::malformed;
  auto info = MatchInfo::read({content.begin(), content.end()});
  if (!info) return Received::malformed;
  session.emplace(std::move(*info), now);
  return Received::match_info;
}

Bytes CalabashClient::frame(Millis now) {
  const auto state = session ? session->advance(now, walk) : std::nullopt;
  if (!state) return {};
  write_frame(*state, session->match_info(), builder_);
  return finished_bytes(builder_);
}

Bytes CalabashClient::replay_frame(double tick, bool jumped) {
  const auto state = replay_.show(tick, jumped);
  if (!state) return {};
  write_frame(*state, replay_.match_info(), builder_);
  return finished_bytes(builder_);
}

}  // namespace parlor::calabash
