#include "royale/client/client.hpp"

namespace parlor::royale {

Client::Received Client::receive(Bytes message, Millis now) {
  if (message.empty()) return Received::malformed;
  const Bytes content = message.first(message.size() - 1);
  if (MessageKind{message.back()} == MessageKind::view) {
    return session_ && session_->receive(content, now) ? Received::view : Received::malformed;
  }
  auto briefing = decode_briefing(content);
  if (!briefing) return Received::malformed;
  session_.emplace(std::move(*briefing));
  return Received::briefing;
}

}  // namespace parlor::royale
