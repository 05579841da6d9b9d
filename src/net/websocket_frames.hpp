// A server's side of WebSocket framing (RFC 6455, section 5), with no extensions and no socket. Beast does
// the handshake. Its streams are not used for frames because each touches several kilobytes of state for a
// message of a few bytes, which was a tenth of a full host's time.

#pragma once

#include <cstdint>
#include <span>

#include "core/bytes.hpp"

namespace parlor {

enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

constexpr std::size_t max_frame_header_bytes = 10;

/// The header of a whole message of this size. Returns how much of `out` it fills.
std::size_t write_frame_header(Opcode opcode, std::size_t size,
                               std::span<std::uint8_t, max_frame_header_bytes> out);

/// Turns a client's bytes into its messages, however they are cut up.
class FrameReader {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    /// A whole message or a control frame. The payload is aligned as a FlatBuffer needs.
    virtual void on_frame(Opcode opcode, Bytes payload) = 0;
    /// Told as soon as a header shows it. The rest of that message is skipped.
    virtual void on_oversized() = 0;
    /// Nothing more is read after this.
    virtual void on_protocol_error() = 0;
  };

  explicit FrameReader(std::size_t max_message_bytes) : max_message_bytes_(max_message_bytes) {}

  void feed(Bytes bytes, Listener& listener);

 private:
  struct Header;

  /// Returns how many of the bytes it has used, which is none if they are less than a frame.
  std::size_t read_frame(Bytes bytes, Listener& listener);
  [[nodiscard]] bool is_allowed(const Header& header) const;

  std::size_t max_message_bytes_;
  std::uint64_t bytes_to_skip_ = 0;
  Opcode fragmented_ = Opcode::continuation;  ///< The kind of the message that is under way, if one is.
  bool is_oversized_ = false;  ///< That message is.
  Buffer unread_;  ///< The start of a frame.
  Buffer message_;  ///< The fragments so far.
};

}  // namespace parlor
