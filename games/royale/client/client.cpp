#include "royale/client/client.hpp"

namespace parlor::royale {

Client::Received Client::receive(Bytes message, Millis now) {
  if (message.empty()) return Received::malformed;
  const Bytes content = message.first(message.size() - 1);
  if (MessageKind{message.back()} == MessageKind::view) {
    return session_ && session_->receive(content, now) ? Received::view : Received::malformed;
  }
  auto match_info = decode_match_info(content);
  if (!match_info) return Received::malformed;
  session_.emplace(std::move(*match_info));
  return Received::match_info;
}

}  // namespace parlor::royale
