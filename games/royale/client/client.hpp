#pragma once

#include <optional>

#include "royale/client/session.hpp"

namespace parlor::royale {

/// Takes every message from the host. Each match info (a new match, or a reconnection) starts a new session.
class Client {
 public:
  enum class Received : std::uint8_t { malformed, match_info, view };

  Received receive(Bytes message, Millis now);
  /// Null until the first match info.
  Session* session() { return session_ ? &*session_ : nullptr; }

 private:
  std::optional<Session> session_;
};

}  // namespace parlor::royale
